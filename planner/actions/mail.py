"""All mail is written at once, as text and HTML, and sent by a job."""

from datetime import timedelta
from email.utils import make_msgid
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.core.errors import TooMany
from planner.models import Household, Job
from planner.queries.health_checks import MAIL_JOB

SEND = MAIL_JOB
MOST_AN_HOUR = 30
_REFUSED_FOR_GOOD = 500


def link_to(route: str, *args: object) -> str:
    """Links are built on SITE_URL, never on a request's Host header."""
    return f"{settings.SITE_URL}{reverse(route, args=args)}"


def send_mail(
    to: str,
    subject: str,
    template: str,
    context: dict[str, Any],
    household: Household,
    headers: dict[str, str] | None = None,
) -> Job:
    """`template` names a pair of files: `mail/NAME.txt` and `mail/NAME.html`."""
    if (
        household.jobs.filter(name=SEND, created_at__gt=timezone.now() - timedelta(hours=1)).count()
        >= MOST_AN_HOUR
    ):
        raise TooMany(
            _("A household can send %(limit)s emails an hour. Try again later.") % {"limit": MOST_AN_HOUR}
        )
    context = context | {"subject": subject}
    # The id is fixed here, so that a mail that is sent twice is seen as one.
    message_id = make_msgid(domain=urlsplit(settings.SITE_URL).hostname)
    payload = {
        "to": to,
        "subject": " ".join(subject.split()),
        "text": render_to_string(f"mail/{template}.txt", context).strip() + "\n",
        "html": render_to_string(f"mail/{template}.html", context),
        "headers": {"Message-ID": message_id} | (headers or {}),
    }
    return jobs.enqueue(SEND, payload, household)


@jobs.handler(SEND, attempts=30)
def deliver(job: Job) -> None:
    mail = job.payload
    message = EmailMultiAlternatives(mail["subject"], mail["text"], to=[mail["to"]], headers=mail["headers"])
    message.attach_alternative(mail["html"], "text/html")
    try:
        message.send()
    except (SMTPResponseException, SMTPRecipientsRefused) as error:
        if isinstance(error, SMTPResponseException):
            code = error.smtp_code
        else:
            code = min(code for code, _text in error.recipients.values())
        if code >= _REFUSED_FOR_GOOD:
            raise jobs.PermanentFailure(f"the mail server answered {code}") from error
        raise


def sent_note(to: str) -> str:
    if settings.EMAIL_URL:
        return _("The email is on its way to %(address)s.") % {"address": to}
    return _("This site has no mail server, so the email is in your outbox, under More.")
