"""What one adult weighed and ate, and their check-ins. Only the owner and the date can be read in a dump."""

import uuid

from django.db import models

from planner.core.progress.diary import Eaten
from planner.core.progress.trend import Weight
from planner.models.fields import EncryptedField
from planner.models.members import Member


class WeighIn(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="weigh_ins")
    date = models.DateField()
    weight_kg = EncryptedField()
    confirmed = models.BooleanField(default=False)
    """It was queried, and the person said that it is right."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "date"], name="one_weigh_in_a_day")]

    def __str__(self) -> str:
        return f"weigh-in on {self.date}"

    @property
    def weight(self) -> Weight:
        return Weight(self.date, self.weight_kg, self.confirmed)


class DiaryEntry(models.Model):
    """Only what differed from the approved plan has a row."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="diary_entries")
    uid = models.UUIDField(default=uuid.uuid4)
    """A form brings its own, so that a second tap adds nothing."""
    date = models.DateField()
    stored_eaten = EncryptedField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "uid"], name="one_diary_entry_a_uid")]
        indexes = [models.Index(fields=["member", "date"], name="diary_by_day")]

    def __str__(self) -> str:
        return f"diary entry on {self.date}"

    @property
    def eaten(self) -> Eaten:
        return Eaten.model_validate(self.stored_eaten)


class CheckIn(models.Model):
    """One that was answered. The open one is worked out whenever it is shown."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="check_ins")
    date = models.DateField()
    before_kcal = EncryptedField()
    proposed_kcal = EncryptedField()
    approved = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "date"], name="one_check_in_a_day")]

    def __str__(self) -> str:
        return f"check-in on {self.date}"
