from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from planner.core.translations.locales import Locale, locale_for
from planner.core.vocabulary import REGIONS, STYLES, WEEKDAYS
from planner.core.week.rules import Rules
from planner.core.week.styles import rules_of
from planner.models.fields import choices


class Household(models.Model):
    class Units(models.TextChoices):
        METRIC = "metric", _("Metric (g, kg, cm)")
        IMPERIAL = "imperial", _("Imperial (oz, lb, ft)")

    class Language(models.TextChoices):
        ENGLISH = "en", "English"
        SPANISH = "es", "Español"

    name = models.CharField(_("name"), max_length=100)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    first_day = models.PositiveSmallIntegerField(
        _("first day of the week"), default=0, choices=[(i, _(day)) for i, day in enumerate(WEEKDAYS)]
    )
    units = models.CharField(_("units"), max_length=10, choices=Units, default=Units.METRIC)
    region = models.CharField(_("region"), max_length=2, choices=choices(REGIONS), default="GB")
    language = models.CharField(
        _("language of the starter recipes"), max_length=2, choices=Language, default=Language.ENGLISH
    )
    weekly_budget = models.FloatField(
        _("weekly budget"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
    )
    aisle_order = models.JSONField(default=list, blank=True)
    """Keys of `AISLES` as the household walks its shop. Those left out follow in the usual order."""
    style = models.CharField(max_length=10, choices=choices(STYLES), default="variety")
    """The style that its rules were last set from."""
    style_asked = models.BooleanField(default=False)
    """It has chosen a style, or declined to."""
    stored_rules = models.JSONField(default=dict)
    hide_starters = models.BooleanField(_("hide the starter dishes"), default=False)
    starter_edition = models.PositiveSmallIntegerField(default=1)
    """The newest edition of the starter library that it has taken or declined."""
    data_version = models.CharField(max_length=16, default="")
    """The food data and starter library from which its meals were last derived."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.model_validate(self.stored_rules)

    @property
    def style_rules(self) -> Rules:
        """What its style gives in its region. Standing dishes are its own in any style."""
        return rules_of(self.style, self.region).replace(standing=self.rules.standing)  # type: ignore[arg-type]

    @property
    def follows_style(self) -> bool:
        """The weeknight limit is asked for beside the style, so it is no departure from it."""
        return self.rules == self.style_rules.replace(weeknight_minutes=self.rules.weeknight_minutes)

    @property
    def food_names(self) -> str:
        """For `Food.label_for`: American shops have American names, whatever the kitchen's scales say."""
        return self.Units.IMPERIAL if self.region == "US" else self.units

    @property
    def locale(self) -> Locale:
        """The version in which it reads the starter recipes."""
        return locale_for(self.language, self.region, self.units)

    def today(self) -> date:
        return self.date_at(timezone.now())

    def date_at(self, moment: datetime) -> date:
        return timezone.localdate(moment, ZoneInfo(self.time_zone))
