from django.db import models
from django.utils import timezone

from planner.models.households import Household


class ModelCall(models.Model):
    """One question to one model, with its retries. Neither the prompt nor the reply is kept here."""

    PENDING, OK = "pending", "ok"

    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="model_calls")
    """None for the operator's own checks."""
    purpose = models.CharField(max_length=20)
    model = models.CharField(max_length=200)
    outcome = models.CharField(max_length=20, default=PENDING)
    """`pending`, `ok`, or the code of a `ModelError`."""
    requests = models.PositiveSmallIntegerField(default=0)
    prompt_tokens = models.PositiveIntegerField(null=True)
    completion_tokens = models.PositiveIntegerField(null=True)
    milliseconds = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["household", "created_at"])]

    def __str__(self) -> str:
        return f"{self.purpose} call ({self.outcome})"

    @staticmethod
    def of_today() -> models.Q:
        """By UTC, since a household could otherwise start a new day by changing its time zone."""
        return models.Q(created_at__gte=timezone.now().replace(hour=0, minute=0, second=0, microsecond=0))
