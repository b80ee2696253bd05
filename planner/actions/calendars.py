"""The private address of an account's calendar."""

import secrets

from planner.models import Account, CalendarFeed
from planner.models.accounts import digest_of


def issue_feed(account: Account, language: str) -> str:
    """Any earlier address stops working."""
    token = secrets.token_urlsafe(32)
    fields = {"token": token, "digest": digest_of(token), "language": language}
    CalendarFeed.objects.update_or_create(account=account, defaults=fields)
    return token


def revoke_feed(account: Account) -> None:
    CalendarFeed.objects.filter(account=account).delete()
