"""The private address of an account's calendar, and the versions of its events."""

import secrets
from collections.abc import Iterable
from uuid import UUID

from django.utils import timezone

from planner.models import Account, CalendarFeed
from planner.models.accounts import digest_of
from planner.queries.calendars import CalendarEvent
from planner.queries.etags import etag


def issue_feed(account: Account, language: str) -> str:
    """Any earlier address stops working."""
    token = secrets.token_urlsafe(32)
    fields = {"token": token, "digest": digest_of(token), "language": language}
    CalendarFeed.objects.update_or_create(account=account, defaults=fields)
    return token


def revoke_feed(account: Account) -> None:
    CalendarFeed.objects.filter(account=account).delete()


def number_events(feed: CalendarFeed, events: Iterable[CalendarEvent]) -> dict[UUID, int]:
    """Each event's `SEQUENCE`, which must rise for a calendar to take a change, whatever caused it.

    It counts seconds since the household was made, so it also rises for an event that left and came back.
    """
    age = int((timezone.now() - feed.account.household.created_at).total_seconds())
    fresh = max(age, 0, *(sequence + 1 for _digest, sequence in feed.versions.values()))
    versions = {}
    for event in events:
        known, digest = feed.versions.get(str(event.uid)), etag(event)
        versions[str(event.uid)] = known if known and known[0] == digest else [digest, fresh]
    if versions != feed.versions:
        CalendarFeed.objects.filter(pk=feed.pk).update(versions=versions)
    return {UUID(uid): sequence for uid, (_digest, sequence) in versions.items()}
