from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from planner.core import limits
from planner.core.foods.line import Composition, Line, Settlement
from planner.core.formats.timing import estimate_times
from planner.core.vocabulary import MEAL_TYPES
from planner.models.fields import choices
from planner.models.households import Household

WEEK_MINUTES = 7 * 24 * 60


class Meal(models.Model):
    """A dish of one household's library. Save it through `actions.library.meals`, which derives the rest."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="meals")
    name = models.CharField(_("name"), max_length=200)
    meal_type = models.CharField(_("type"), max_length=10, choices=choices(MEAL_TYPES))
    effort = models.PositiveSmallIntegerField(
        _("effort"),
        validators=[MinValueValidator(1), MaxValueValidator(10)],
        help_text=_("From 1 (no cooking) to 10 (a whole afternoon)."),
    )
    servings = models.FloatField(
        _("servings"), default=1, validators=[MinValueValidator(0.25), MaxValueValidator(1000)]
    )
    ingredients = models.JSONField(_("ingredients"), default=list, blank=True)
    steps = models.JSONField(_("steps"), default=list, blank=True)
    description = models.TextField(_("description"), blank=True)
    notes = models.JSONField(_("notes"), default=list, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    cuisine = models.CharField(_("cuisine"), max_length=limits.TAG_CHARACTERS, blank=True)
    source = models.CharField(_("source"), max_length=limits.SOURCE_CHARACTERS, blank=True)
    """A book, a person or a site's name."""
    rating = models.PositiveSmallIntegerField(
        _("stars"), null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(5)]
    )
    """Usually brought from another app or a site."""
    url = models.CharField(
        _("link"), max_length=2000, blank=True, validators=[URLValidator(schemes=["http", "https"])]
    )
    active_minutes = models.PositiveIntegerField(
        _("hands-on minutes"), null=True, blank=True, validators=[MaxValueValidator(WEEK_MINUTES)]
    )
    total_minutes = models.PositiveIntegerField(
        _("total minutes"), null=True, blank=True, validators=[MaxValueValidator(WEEK_MINUTES)]
    )
    kind = models.CharField(_("symbol"), max_length=12, blank=True)
    keeps = models.BooleanField(_("keeps for three days"), default=False)
    freezes = models.BooleanField(_("freezes well"), default=False)
    kid_friendly = models.BooleanField(_("kid-friendly"), default=False)
    regions = models.JSONField(default=list, blank=True)
    """Where a starter dish is everyday home cooking."""
    sides = models.ManyToManyField(
        "self", symmetrical=False, blank=True, related_name="mains", verbose_name=_("usual sides")
    )
    pieces = models.FloatField(
        _("pieces in a serving"),
        null=True,
        blank=True,
        validators=[MinValueValidator(0.25), MaxValueValidator(100)],
    )
    piece_name = models.CharField(_("name of a piece"), max_length=60, blank=True)
    favourite = models.BooleanField(_("favourite"), default=False)
    every_week = models.BooleanField(_("may come back every week"), default=False)
    never_again = models.BooleanField(_("never again"), default=False)
    needs_review = models.BooleanField(_("type and effort were guessed"), default=False)
    servings_in_doubt = models.BooleanField(_("servings need checking"), default=False)
    """An import guessed them, or found a serving very large."""

    # What a person says in place of what would be derived
    given_red_meat = models.BooleanField(_("red meat"), null=True, blank=True)
    given_last_planned = models.DateField(_("last eaten"), null=True, blank=True)
    given_contents = models.JSONField(null=True, blank=True)
    """For a meal without ingredients, once someone has ticked them: {"contains": […], "diet": …}."""
    settled = models.JSONField(editable=False, blank=True, default=list)
    """`Settlement`s: foods that the title or steps name, and that someone has said are not in the dish."""

    # Derived
    original_name = models.CharField(max_length=200, editable=False, default="")
    """A starter's own title, while `name` is a translation of it."""
    search_text = models.TextField(editable=False, default="")
    stored_lines = models.JSONField(editable=False, default=list)
    stored_composition = models.JSONField(editable=False, default=dict)
    has_red_meat = models.BooleanField(_("red meat"), editable=False, default=False)
    needs_attention = models.BooleanField(_("needs attention"), editable=False, default=False)
    last_planned = models.DateField(_("last planned"), null=True, editable=False)
    version = models.PositiveIntegerField(editable=False, default=0)
    """Counts saves, so that a stale form is noticed."""
    starter_key = models.CharField(max_length=80, editable=False, default="")
    starter_digest = models.CharField(max_length=16, editable=False, default="")
    """Of the starter recipe as it was copied. While the meal still matches it, releases may update it."""

    class Meta:
        verbose_name = _("meal")
        verbose_name_plural = _("meals")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("meal", args=[self.pk])

    @property
    def prose(self) -> list[str]:
        """What a cook acts on, so that a food named in it counts."""
        return [*self.steps, *self.notes]

    @property
    def times(self) -> tuple[int | None, int | None]:
        return self.active_minutes, self.total_minutes

    @property
    def has_estimated_times(self) -> bool:
        """Known by their being just what the estimate gives."""
        estimate = estimate_times(self.steps, len(self.ingredients), self.effort)
        return not self.starter_key and self.times == estimate

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(Line.model_validate(line) for line in self.stored_lines)

    @property
    def settlements(self) -> tuple[Settlement, ...]:
        return tuple(Settlement.model_validate(each) for each in self.settled)

    @property
    def composition(self) -> Composition:
        return Composition.model_validate(self.stored_composition)


class MealPhoto(models.Model):
    """Apart from the meal, so that reading the library never loads a picture."""

    meal = models.OneToOneField(Meal, models.CASCADE, primary_key=True, related_name="photo")
    picture = models.BinaryField()
    thumbnail = models.BinaryField()
    digest = models.CharField(max_length=16)
    """Part of its address, so that a browser can keep it until it is replaced."""

    def __str__(self) -> str:
        return f"photo of meal {self.meal_id}"
