"""Recipes on their way in."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from planner.models.accounts import Account
from planner.models.fields import EncryptedField
from planner.models.households import Household
from planner.models.jobs import Job
from planner.models.meals import Meal


class Import(models.Model):
    class Source(models.TextChoices):
        FILE = "file"
        TEXT = "text"
        LINK = "link"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    household = models.ForeignKey(Household, models.CASCADE, related_name="imports")
    account = models.ForeignKey(Account, models.CASCADE, related_name="imports")
    source = models.CharField(max_length=4, choices=Source)
    label = EncryptedField()
    """The file's name, the link, or the text, which is shown again if it was refused."""
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    """None while the upload is being stored."""
    later_job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    """The latest work that was asked for from its report."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"import of a {self.source}"

    def get_absolute_url(self) -> str:
        return reverse("import-report", args=[self.pk])


class UploadPart(models.Model):
    """An encrypted piece of the upload, here so that any worker can read it. It goes when the job ends."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"part {self.pk}"


class ImportBatch(models.Model):
    """What became of some recipes. It is written with their meals, so a rerun knows where to go on."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    outcomes = EncryptedField()

    def __str__(self) -> str:
        return f"batch {self.pk}"


class HeldRecipe(models.Model):
    """A recipe of which the library has another version. It waits for a person's choice."""

    class Choice(models.TextChoices):
        UPDATE = "update"
        KEEP_BOTH = "keep_both"
        LEAVE = "leave"

    upload = models.ForeignKey(Import, models.CASCADE, related_name="held")
    position = models.PositiveIntegerField()
    """Among the import's outcomes."""
    meal = models.ForeignKey(Meal, models.SET_NULL, null=True, related_name="+")
    recipe = models.JSONField()
    photo = models.BinaryField(default=b"")
    digest = models.CharField(max_length=32)
    outcome = models.JSONField(null=True)
    """Once it is settled."""

    def __str__(self) -> str:
        return f"held recipe {self.pk}"


class MealOrigin(models.Model):
    """The recipe that a meal was imported from, which is still recognised after the meal is edited."""

    meal = models.OneToOneField(Meal, models.CASCADE, primary_key=True, related_name="origin")
    fingerprint = models.CharField(max_length=32)
    digest = models.CharField(max_length=32, default="", db_index=True)
    """Of all that the file said, so that a change to a detail is noticed."""

    def __str__(self) -> str:
        return self.fingerprint
