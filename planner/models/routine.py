"""What reaches a household by itself: next week by mail, and its calendar."""

from django.db import models

from planner.models.accounts import Account
from planner.models.fields import EncryptedField
from planner.models.households import Household


class Rhythm(models.Model):
    """When, in the household's time zone, next week is proposed."""

    class Outcome(models.TextChoices):
        STARTED = "started"
        """The week is being proposed, or that has failed."""
        MAILED = "mailed"
        PLANNED = "planned"
        """The coming days were approved already."""
        REPEATED = "repeated"
        """That week had been mailed already."""

    household = models.OneToOneField(Household, models.CASCADE, related_name="rhythm")
    weekday = models.PositiveSmallIntegerField()
    hour = models.PositiveSmallIntegerField()
    counts_from = models.DateTimeField()
    """When it was last set or last came round. No earlier moment is due."""
    last_week = models.DateField(null=True)
    """The start of the last week that it proposed."""
    last_round_at = models.DateTimeField(null=True)
    last_outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    def __str__(self) -> str:
        return f"weekday {self.weekday} at {self.hour}"


class Subscription(models.Model):
    """This account gets the weekly mail."""

    account = models.OneToOneField(Account, models.CASCADE, related_name="subscription")
    language = models.CharField(max_length=5)
    """Of the browser that asked for it, for an account that has chosen none."""

    def __str__(self) -> str:
        return f"weekly mail to account {self.account_id}"


class CalendarFeed(models.Model):
    account = models.OneToOneField(Account, models.CASCADE, related_name="calendar_feed")
    digest = models.CharField(max_length=64, unique=True)
    token = EncryptedField()
    """Kept, so that the address can be added to a second device."""
    language = models.CharField(max_length=5)
    """Of the browser that asked for it, for an account that has chosen none."""
    versions = models.JSONField(default=dict)
    """By the id of an event: a digest of what the feed last said of it, and its `SEQUENCE`."""

    def __str__(self) -> str:
        return f"calendar of account {self.account_id}"
