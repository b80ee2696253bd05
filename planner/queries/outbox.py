"""The mail of a site without a mail server. An account reads only its own."""

import email
import email.policy
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from itertools import islice
from pathlib import Path

from django.conf import settings

from planner.models import Account
from planner.models.accounts import digest_of

NAME_FORMAT = "%Y%m%d-%H%M%S-%f"
"""A file's name begins with its time in UTC."""
RECIPIENT = "Weekplate-Recipient"
"""A digest of the address as it was given. `To` is encoded, so two addresses can look alike there."""


@dataclass(frozen=True)
class Letter:
    subject: str
    sent_at: datetime
    text: str


def latest_letters(account: Account, count: int = 30) -> list[Letter]:
    # Nothing proves that an address is its account's, so signing up with one must not open its earlier mail.
    since = account.created_at.strftime(NAME_FORMAT)
    return [_read(mail) for path, mail in islice(mail_to(account.email), count) if path.name >= since]


def mail_to(address: str) -> Iterator[tuple[Path, bytes]]:
    """The newest first."""
    for path in sorted(settings.OUTBOX_DIR.glob("*.eml"), reverse=True):
        with suppress(FileNotFoundError):  # cleared away since the folder was listed
            head = BytesHeaderParser().parsebytes(mail := path.read_bytes())
            if head.get(RECIPIENT, digest_of(str(head["To"]).strip())).strip() == digest_of(address):
                yield path, mail


def _read(mail: bytes) -> Letter:
    message = email.message_from_bytes(mail, policy=email.policy.default)
    body = message.get_body(("plain",))
    sent_at = message["Date"].datetime
    # Django writes UTC as "-0000", which is read as a time without a zone.
    sent_at = sent_at.replace(tzinfo=sent_at.tzinfo or UTC)
    return Letter(message["Subject"], sent_at, body.get_content() if body else "")
