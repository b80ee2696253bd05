"""Proposals of every kind, with their revisions and conversation."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from planner.core.language.reading import Choice
from planner.models.accounts import Account
from planner.models.fields import EncryptedField
from planner.models.households import Household
from planner.models.meals import Meal
from planner.models.members import Member


class PlanSession(models.Model):
    class Kind(models.TextChoices):
        WEEK = "week"
        DAY = "day"
        WORKOUT = "workout"
        DIET = "diet"

    class State(models.TextChoices):
        WORKING = "working"
        PROPOSED = "proposed"
        APPROVED = "approved"
        FAILED = "failed"
        DISCARDED = "discarded"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    household = models.ForeignKey(Household, models.CASCADE, related_name="plans")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WORKING)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="plans")
    """Whose it is. A week is the whole household's."""
    starts_on = models.DateField()
    revision = models.PositiveIntegerField(default=0)
    """The number of the current revision; 0 before the first."""
    notes = EncryptedField(default=dict)
    """What the kind keeps beside its revisions, such as a week's snapshot of the library."""
    frozen_recipes = EncryptedField(null=True)
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="replacements")
    created_at = models.DateTimeField(default=timezone.now)
    generation_ms = models.PositiveIntegerField(null=True)
    approved_at = models.DateTimeField(null=True)
    """It stays when a later plan replaces this one, which is then discarded."""
    approved_by = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["household", "kind", "state", "starts_on"]),
            # It holds all that the site's figures need, since the rows themselves are large.
            models.Index(
                fields=["created_at", "kind", "generation_ms", "approved_at", "replaces", "id"],
                name="plan_figures",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} from {self.starts_on}"

    def get_absolute_url(self) -> str:
        return reverse("plan", args=[self.pk])

    @property
    def is_approved(self) -> bool:
        return self.state == self.State.APPROVED

    @property
    def is_proposed(self) -> bool:
        return self.state == self.State.PROPOSED


class Revision(models.Model):
    """Never changed once written."""

    session = models.ForeignKey(PlanSession, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    document = EncryptedField()
    undoes_to = models.PositiveIntegerField(null=True)
    """The revision that undo brings back."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="one_revision_a_number")]
        indexes = [
            models.Index(
                fields=["session", "undoes_to"], condition=models.Q(undoes_to__isnull=False), name="changes"
            )
        ]

    def __str__(self) -> str:
        return f"revision {self.number}"


class Message(models.Model):
    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"

    class Source(models.TextChoices):
        BUILT_IN = "built_in"
        MODEL = "model"
        FALLBACK = "fallback"
        """The model failed, and the built-in reader answered."""

    session = models.ForeignKey(PlanSession, models.CASCADE, related_name="messages")
    role = models.CharField(max_length=10, choices=Role)
    source = models.CharField(max_length=10, choices=Source, blank=True)
    content = EncryptedField()
    details = EncryptedField(default=dict)
    """`operations`, `errors`, `choices`, a model's `raw` reply and the `failure` of its call, if any."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["created_at", "role", "session"], name="message_figures")]

    def __str__(self) -> str:
        return f"{self.role} message"

    @property
    def choices(self) -> list[Choice]:
        return [Choice.model_validate(each) for each in self.details.get("choices", [])]


class PlannedDate(models.Model):
    """The database itself keeps a date to one approved week."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="planned_dates")
    session = models.ForeignKey(PlanSession, models.CASCADE, related_name="dates")
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["household", "date"], name="one_week_a_date")]

    def __str__(self) -> str:
        return str(self.date)


class PlannedMeal(models.Model):
    """A dish on a date of an approved week, which is what recency reads."""

    planned_date = models.ForeignKey(PlannedDate, models.CASCADE, related_name="meals")
    meal = models.ForeignKey(Meal, models.CASCADE, related_name="plannings")

    def __str__(self) -> str:
        return f"meal {self.meal_id} on planned date {self.planned_date_id}"
