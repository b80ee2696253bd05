"""The one way in which any plan is approved, on a page, through the API or from a mailed link."""

from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from planner.actions import mail
from planner.actions.planning import plans
from planner.actions.planning.kinds import KINDS
from planner.core.errors import Refused
from planner.models import Account, PlanSession
from planner.queries.plans import plans_of, rivals_of

LINK_LIFE = timedelta(days=7)
_SALT = "weekplate.approval"


def approve_plan(session: PlanSession, account: Account, seen: int | None = None) -> None:
    """Under the household's lock, so no other approval or new allergy slips in between check and write."""
    kind = KINDS[session.kind]
    with kind.approving(session, seen):
        _refuse_unless_proposed(session)
        kind.take_effect(session)
        rivals_of(session).update(state=PlanSession.State.DISCARDED)
        session.state = PlanSession.State.APPROVED
        session.approved_at, session.approved_by = timezone.now(), account
        session.save()


def email_plan(session: PlanSession, account: Account, unsubscribe_link: str = "") -> None:
    """Mail the plan with a link that approves this revision, in this account's name."""
    with plans.changing(session):
        _refuse_unless_proposed(session)
        kind = KINDS[session.kind]
        token = signing.dumps([session.pk.hex, session.revision, account.pk, seal_of(account)], salt=_SALT)
        context = {
            "title": kind.title(session),
            "outline": kind.outline(session),
            "approve_link": mail.link_to("approve-by-link", token),
            "plan_link": mail.link_to("plan", session.pk),
            "unsubscribe_link": unsubscribe_link,
        }
        headers = {
            "List-Unsubscribe": f"<{unsubscribe_link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
        subject = _("To approve: %(title)s") % {"title": context["title"]}
        mail.send_mail(
            account.email, subject, "plan", context, session.household, headers if unsubscribe_link else None
        )


def _refuse_unless_proposed(session: PlanSession) -> None:
    if not session.is_proposed:
        raise Refused(_("There is nothing to approve yet."), "not_proposed")


def seal_of(account: Account) -> str:
    return salted_hmac(_SALT, account.email, algorithm="sha256").hexdigest()[:12]


@dataclass(frozen=True)
class Link:
    session: PlanSession
    account: Account
    revision: int


def open_link(token: str) -> Link:
    """What a mailed link would approve, or a refusal that says why it cannot. It changes nothing."""
    try:
        session_id, revision, account_id, seal = signing.loads(token, salt=_SALT, max_age=LINK_LIFE)
    except signing.SignatureExpired:
        message = _(
            "This link has expired: links last seven days. Sign in to approve the plan or send a new one."
        )
        raise Refused(message, "link_expired") from None
    except signing.BadSignature:
        message = _("This link was altered or cut short. Copy all of it from the email, or sign in instead.")
        raise Refused(message, "link_altered") from None
    account = Account.objects.filter(pk=account_id).first()
    session = (
        plans_of(account).filter(pk=session_id).first() if account and seal_of(account) == seal else None
    )
    if account is None or session is None:
        message = _("This link is outdated: its plan or its recipient is gone. Sign in to see your plans.")
        raise Refused(message, "link_outdated")
    if session.approved_at:
        message = _("This link is used: the plan is already approved. Sign in to see it or change it.")
        raise Refused(message, "link_used")
    if not session.is_proposed or session.revision != revision:
        message = _(
            "This link is outdated: the plan has changed since the email. Sign in to see it as it is now."
        )
        raise Refused(message, "link_outdated")
    return Link(session, account, revision)
