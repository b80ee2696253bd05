"""A person's training log."""

from uuid import uuid4

from django.db import models
from django.utils.functional import cached_property

from planner.core.workout.log import ExerciseDetails, SetFigures
from planner.models.fields import EncryptedField
from planner.models.members import Member


class LoggedExercise(models.Model):
    """An exercise in one person's log. Even its name is private: pelvic-floor work tells of a pregnancy."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="exercises")
    uid = models.UUIDField(default=uuid4)
    """Sets refer to this, which stays the same through an export and an import."""
    stored_details = EncryptedField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["member", "uid"], name="one_exercise_for_a_uid")]

    def __str__(self) -> str:
        return str(self.uid)

    @property
    def details(self) -> ExerciseDetails:
        return ExerciseDetails.model_validate(self.stored_details)


class LoggedSet(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="sets")
    uid = models.UUIDField(default=uuid4)
    """Made on the phone, so that a set which arrives twice is stored once."""
    date = models.DateField()
    exercise_uid = models.UUIDField()
    stored_figures = EncryptedField(null=True)
    """None once it is taken back. The row stays, so that a late copy cannot bring it back."""

    class Meta:
        ordering = ["date", "id"]
        constraints = [models.UniqueConstraint(fields=["member", "uid"], name="one_set_for_a_uid")]
        indexes = [
            models.Index(fields=["member", "date"]),
            models.Index(fields=["member", "exercise_uid", "date"]),
        ]

    def __str__(self) -> str:
        return f"A set on {self.date}"

    @cached_property
    def figures(self) -> SetFigures:
        return SetFigures.model_validate(self.stored_figures)


class TrainingDay(models.Model):
    """A date that has a note, or another date's workout."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="training_days")
    date = models.DateField()
    moved_from = models.DateField(null=True)
    note = EncryptedField(default=str)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "date"], name="one_training_day_a_date")]

    def __str__(self) -> str:
        return str(self.date)
