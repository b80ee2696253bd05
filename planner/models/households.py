from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from planner.core.vocabulary import WEEKDAYS
from planner.core.week.rules import Rules


class Household(models.Model):
    class Units(models.TextChoices):
        METRIC = "metric", _("Metric (g, kg, cm)")
        IMPERIAL = "imperial", _("Imperial (oz, lb, ft)")

    name = models.CharField(_("name"), max_length=100)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    first_day = models.PositiveSmallIntegerField(
        _("first day of the week"), default=0, choices=[(i, _(day)) for i, day in enumerate(WEEKDAYS)]
    )
    units = models.CharField(_("units"), max_length=10, choices=Units, default=Units.METRIC)
    stored_rules = models.JSONField(default=dict)
    hide_starters = models.BooleanField(_("hide the starter dishes"), default=False)
    data_version = models.CharField(max_length=16, default="")
    """The food data and starter library from which its meals were last derived."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.model_validate(self.stored_rules)

    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))
