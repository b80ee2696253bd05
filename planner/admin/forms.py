from copy import copy
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from planner.actions.library.meals import prepare
from planner.core import limits
from planner.core.errors import Refused, Stale
from planner.core.formats.pasted import read_boxes
from planner.core.i18n import listed
from planner.core.symbols import KIND_LABELS
from planner.core.tags import tidy_tags
from planner.forms.base import CommaListField, NumberField
from planner.forms.foods import SUITS, AllergensField, LinesField, OtherFoodsField, ticked
from planner.models import Household, Meal
from planner.models.fields import choices
from planner.queries.foods import book_of
from planner.queries.meals import sides_for, sides_of

_PASTED_TOO = ("url", "source", "cuisine", "rating", "active_minutes", "total_minutes")


class SidesWidget(forms.MultiWidget):
    """A menu for each side, which a phone shows better than forty boxes to tick."""

    def __init__(self, sides: QuerySet[Meal]) -> None:
        options = [("", _("No side")), *sides.order_by(Lower("name")).values_list("pk", "name")]
        labels = [_("Side %(number)s") % {"number": number + 1} for number in range(limits.SIDES)]
        super().__init__([forms.Select({"aria-label": label}, options) for label in labels])

    def decompress(self, value: Any) -> list[Any]:
        return []

    def value_from_datadict(self, *args: Any, **kwargs: Any) -> list[Any]:
        return list(filter(None, super().value_from_datadict(*args, **kwargs)))


class TagsField(CommaListField):
    def clean(self, value: Any) -> list[str]:
        return tidy_tags([super().clean(value)])

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or []) != tidy_tags([data or ""])


class MealForm(forms.ModelForm[Meal]):
    household: Household
    """Set by the admin, which makes a class for each request."""
    original_id: str | None = None
    """Of the meal whose address it was posted to."""

    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)
    servings = NumberField(label=_("Servings"), required=False)
    pieces = NumberField(label=_("Pieces in a serving"), required=False)
    ingredients = LinesField(
        label=_("Ingredients"), required=False, help_text=_("Paste them one a line, in English or Spanish.")
    )
    steps = LinesField(label=_("Steps"), required=False, help_text=_("One a line."))
    notes = LinesField(label=_("Notes"), required=False, widget=forms.Textarea({"rows": 3}))
    tags = TagsField(label=_("Tags"), required=False, help_text=_("With commas between them."))
    kind = forms.ChoiceField(
        label=_("Symbol"), required=False, choices=[("", _("Choose it from the name")), *choices(KIND_LABELS)]
    )
    suits = forms.ChoiceField(
        label=_("Who can eat it"), required=False, choices=[("", _("Not said")), *SUITS]
    )
    contains = AllergensField(_("It contains"))
    other_foods = OtherFoodsField()
    usual_sides = forms.ModelMultipleChoiceField(
        Meal.objects.none(),
        label=_("Usual sides"),
        required=False,
        help_text=_("Planned with it, and portioned for each person."),
        error_messages={"invalid_choice": _("That side is no longer in your library. Choose another.")},
    )

    class Meta:
        model = Meal
        fields = [
            "name", "meal_type", "effort", "servings", "ingredients", "steps", "url", "active_minutes",
            "total_minutes", "kind", "keeps", "freezes", "kid_friendly", "pieces", "piece_name", "favourite",
            "every_week", "never_again", "given_red_meat", "given_last_planned", "description", "notes",
            "tags", "cuisine", "source", "rating",
        ]  # fmt: skip
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "given_last_planned": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            "given_red_meat": forms.Select(
                choices=[("", _("Go by the ingredients")), (True, _("Yes")), (False, _("No"))]
            ),
        }
        help_texts = {
            "source": _("A book, a person or a site."),
            "rating": _("From 1 to 5."),
            "piece_name": _("Singular and plural, such as pancake/pancakes."),
            "total_minutes": _("Left empty, the times are estimated from the steps."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.household = self.household
        self.saved = copy(self.instance)
        given = self.instance.given_contents or {}
        self.initial.update(ticked(given.get("contains", [])))
        seen = self.instance.version if self.instance.pk else None
        self.initial.update({"suits": given.get("diet", ""), "seen": seen})
        field = cast("forms.ModelMultipleChoiceField[Meal]", self.fields["usual_sides"])
        field.queryset = sides = sides_for(self.instance)
        field.widget = SidesWidget(sides)
        self.initial["usual_sides"] = sides_of(self.instance) if self.instance.pk else []

    def _read_pasted(self, given: dict[str, Any]) -> None:
        """What was pasted is read as an import reads it. Boxes that nobody touched stay as they are."""
        stated = None
        if {"ingredients", "steps"} & set(self.changed_data) and {"ingredients", "steps"} <= given.keys():
            found = read_boxes(given.get("name", ""), given["ingredients"], given["steps"])
            given.update(ingredients=list(found.ingredients), steps=list(found.steps))
            stated = found.servings
            for name in _PASTED_TOO:  # An error has taken its field out.
                if name in given and given[name] in (None, ""):
                    given[name] = getattr(found, name)
            if {"notes", "tags", "description"} <= given.keys():
                other_link = [found.url] if found.url not in ("", given.get("url")) else []
                given["notes"] = list(dict.fromkeys([*given["notes"], *found.notes, *other_link]))
                given["tags"] = tidy_tags([*given["tags"], *found.tags])
                given["description"] = "\n".join(filter(None, [given["description"], found.description]))
        if "servings" in given:
            is_typed = given["servings"] is not None and ("servings" in self.changed_data or not stated)
            given["servings"] = float(given["servings"] if is_typed else stated or 1)

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        self._read_pasted(given)
        contains = given.get("contains", []) + given.get("other_foods", [])
        if contains and not given.get("suits"):
            self.add_error("suits", _("Choose who can eat it, to confirm that the ticks are complete."))
        self.instance.given_contents = (
            {"contains": contains, "diet": given["suits"]} if given.get("suits") else None
        )

    def full_clean(self) -> None:
        """The admin cannot show what saving refuses, so the action's checks are run here first."""
        super().full_clean()
        if self.is_bound and not self.errors:
            try:
                prepare(self.instance, book_of(self.household))
                self._check_fresh()
            except Refused as refusal:
                self.add_error(None, forms.ValidationError(refusal.message, refusal.code))

    def _check_fresh(self) -> None:
        seen = None if "_saveasnew" in self.data else self.cleaned_data["seen"]
        if seen is not None and self.instance.pk is None:
            self._told("")
            raise Stale(
                _(
                    "Someone deleted this meal while you were editing it. What you typed is kept below. "
                    "Save again to add it as a new meal."
                )
            )
        if seen in (None, self.instance.version):
            return
        differing = [str(self[name].label).lower() for name in self.changed_data]
        if differing:
            self._told(str(self.instance.version))
            raise Stale(
                _(
                    "Someone saved this meal while you were editing it. What you typed is kept below, and it "
                    "differs from theirs in %(fields)s. Save again to replace their version."
                )
                % {"fields": listed(differing)}
            )

    def twin(self) -> Meal | None:
        """The meal that this very form has just added, if Save was pressed twice."""
        newest = None if self.instance.pk else self.household.meals.order_by("id").last()
        if newest is None or newest.version != 1 or str(newest.pk) == self.original_id:
            return None
        names = [*self.Meta.fields, "given_contents"]
        return (
            newest if all(getattr(newest, name) == getattr(self.instance, name) for name in names) else None
        )

    def _told(self, version: str) -> None:
        """They now know, so saving once more goes through."""
        data = cast(QueryDict, self.data).copy()
        data["seen"] = version
        self.data = data

    @property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name != "seen"]


class GuessForm(forms.ModelForm[Meal]):
    """A row of the list of meals whose type and effort an import guessed."""

    class Meta:
        model = Meal
        fields = ["meal_type", "effort"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{field.label}: {self.instance.name}"
            field.help_text = ""
            # Only what this person changed is saved, so an old list undoes nobody's edit.
            field.show_hidden_initial = True
