"""The mail of a site without a mail server, for its owner."""

import email
import email.policy
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True)
class Letter:
    to: str
    subject: str
    sent_at: datetime
    text: str


def latest_letters(count: int = 30) -> list[Letter]:
    return [_read(path) for path in sorted(settings.OUTBOX_DIR.glob("*.eml"), reverse=True)[:count]]


def _read(path: Path) -> Letter:
    message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
    body = message.get_body(("plain",))
    return Letter(
        message["To"], message["Subject"], message["Date"].datetime, body.get_content() if body else ""
    )
