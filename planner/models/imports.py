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


class MealOrigin(models.Model):
    """The recipe that a meal was imported from, which is still recognised after the meal is edited."""

    meal = models.OneToOneField(Meal, models.CASCADE, primary_key=True, related_name="origin")
    fingerprint = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.fingerprint
