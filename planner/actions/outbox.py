"""Where mail goes on a site without a mail server."""

import secrets
from collections.abc import Collection, Sequence
from email.parser import BytesHeaderParser

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

KEEP_MAILS = 500


class OutboxBackend(BaseEmailBackend):
    """One `.eml` file a message, which any mail program opens."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.OUTBOX_DIR
        folder.mkdir(mode=0o700, exist_ok=True)
        for message in email_messages:
            draft = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(4)}.part"
            draft.write_bytes(message.message().as_bytes())
            draft.rename(draft.with_suffix(".eml"))
        for old in sorted(folder.glob("*.eml"))[:-KEEP_MAILS]:
            old.unlink(missing_ok=True)
        return len(email_messages)


def drop_mail_to(addresses: Collection[str]) -> None:
    for path in settings.OUTBOX_DIR.glob("*.eml"):
        if str(BytesHeaderParser().parsebytes(path.read_bytes())["To"]).strip() in addresses:
            path.unlink(missing_ok=True)


def empty() -> None:
    for path in settings.OUTBOX_DIR.glob("*.eml"):
        path.unlink(missing_ok=True)
