from django.db import models
from django.utils import timezone

from onboarding.core.answers import STAGES
from onboarding.core.progress import Progress
from planner.core.language.reading import Choice
from planner.models import Member, Message
from planner.models.fields import EncryptedField


class Conversation(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, related_name="conversation")
    stored_progress = EncryptedField(default=dict)
    offer_declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"conversation of member {self.member_id}"

    @property
    def progress(self) -> Progress:
        return Progress.model_validate(self.stored_progress)


class ChatMessage(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages")
    role = models.CharField(max_length=10, choices=Message.Role)
    source = models.CharField(max_length=10, choices=Message.Source, blank=True)
    stage = models.CharField(max_length=20, choices=[(stage, stage) for stage in STAGES])
    """The stage that handled it. It is not encrypted, so that messages can be counted by stage."""
    content = EncryptedField()
    details = EncryptedField(default=dict)
    """The `turn` that it answers or opens, `step_complete`, `choices`, and a model's `raw` and `failure`."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.role} message in {self.stage}"

    @property
    def choices(self) -> list[Choice]:
        return [Choice.model_validate(each) for each in self.details.get("choices", [])]

    @property
    def paragraphs(self) -> list[str]:
        return str(self.content).split("\n\n")
