"""What happened to the meals of approved weeks."""

from django.db import models
from django.utils import timezone

from planner.models.households import Household
from planner.models.meals import Meal
from planner.models.plans import PlanSession


class MealEvent(models.Model):
    """One row for each change to an approved week. Undo deletes it."""

    class Kind(models.TextChoices):
        COOKED = "cooked"
        SKIPPED = "skipped"
        POSTPONED = "postponed"
        MOVED = "moved"
        EDITED = "edited"
        """Who is in, extra for the freezer, or another dish."""
        UPDATED = "updated"
        """The week was brought up to date. It stands under its day's dinner."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="meal_events")
    kind = models.CharField(max_length=10, choices=Kind)
    date = models.DateField()
    meal_type = models.CharField(max_length=10)
    meal = models.ForeignKey(Meal, models.SET_NULL, null=True, related_name="events")
    """The dish that the meal had until then."""
    session = models.ForeignKey(PlanSession, models.CASCADE, null=True, related_name="events")
    """None for one from an archive, whose week was replaced before the export."""
    revision = models.PositiveIntegerField()
    """The one that it added."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["household", "date"])]

    def __str__(self) -> str:
        return f"{self.kind} on {self.date}"
