import uuid

from django.db import models
from django.utils import timezone

from planner.core import tracing
from planner.models.fields import EncryptedField
from planner.models.households import Household
from planner.models.plans import PlanSession


class Job(models.Model):
    """Background work. This row is the truth; a Celery message carries only its id."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (State.QUEUED, State.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=40)
    household = models.ForeignKey(Household, models.CASCADE, null=True, related_name="jobs")
    session = models.ForeignKey(PlanSession, models.CASCADE, null=True, related_name="jobs")
    """The plan that is working while this is pending."""
    language = models.CharField(max_length=5, default="en")
    request_id = models.CharField(max_length=16, default=tracing.request_id)
    """Of the request that led to it, for the logs."""
    payload = EncryptedField(default=dict)
    result = EncryptedField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    error = models.CharField(max_length=100, blank=True)
    """The class of the last exception. Its text could hold anything, so it is not kept."""
    attempts = models.PositiveSmallIntegerField(default=0)
    lease = models.UUIDField(null=True)
    due_at = models.DateTimeField(default=timezone.now)
    """When the sweeper steps in: the end of the lease, or the time to send the message again."""
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["state", "due_at"]),
            models.Index(fields=["finished_at", "name", "state", "created_at"], name="job_figures"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.state})"

    @property
    def is_pending(self) -> bool:
        return self.state in self.PENDING
