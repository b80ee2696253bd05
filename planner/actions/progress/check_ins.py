"""Answering the weekly check-in, on the page, through the API or from a mailed link."""

from datetime import date

from django.core import signing
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from planner.actions import jobs, mail
from planner.actions.households import lock_and_reload
from planner.actions.members import record_adjustment
from planner.actions.planning.approval import LINK_LIFE, seal_of
from planner.actions.reloading import reload
from planner.core.errors import Refused, Stale
from planner.core.progress.check_in import ProposedTarget, with_target
from planner.models import Account, Job, Member, Subscription
from planner.queries.members import own_member
from planner.queries.progress import progress_of

MAIL = "check_ins.mail"
_SALT = "weekplate.check-in"


def open_check_in(member: Member) -> ProposedTarget:
    progress = progress_of(member)
    if not (progress.proposal and progress.proposal.is_change):
        raise Refused(progress.no_check_in or _("No new target is waiting for you."), "no_check_in")
    return progress.proposal


@transaction.atomic
def answer_check_in(member: Member, seen_kcal: int | None, approve: bool) -> None:
    """`seen_kcal` is the target that the person was shown. Either answer settles the week."""
    lock_and_reload(member.household)
    reload(member)
    proposal, today = open_check_in(member), member.household.today()
    if proposal.kcal != seen_kcal:
        raise Stale(_("The check-in has changed since you saw it. Look at it again."))
    member.check_ins.create(
        date=today, before_kcal=proposal.before_kcal, proposed_kcal=proposal.kcal, approved=approve
    )
    if approve:
        record_adjustment(member, with_target(member.health, proposal.kcal, today).profile.adjustment)


def link_token(member: Member, account: Account) -> str:
    """It holds no figure, since addresses end up in logs."""
    today = member.household.today().isoformat()
    return signing.dumps([member.pk, account.pk, seal_of(account), today], salt=_SALT)


def email_check_in(member: Member, account: Account) -> None:
    link = mail.link_to("check-in-by-link", link_token(member, account))
    context = {"proposal": open_check_in(member), "link": link}
    subject = _("Weekly check-in for %(name)s") % {"name": member.name}
    mail.send_mail(account.email, subject, "check_in", context, member.household)


@jobs.handler(MAIL, attempts=10)
def mail_check_ins(job: Job) -> None:
    """With the weekly mail, each reader gets their own check-in, if it proposes a change."""
    subscriptions = Subscription.objects.filter(account__household=job.household).select_related("account")
    with jobs.finishing(job):
        for each in subscriptions:
            member = own_member(each.account)
            if member and (proposal := progress_of(member).proposal) and proposal.is_change:
                with translation.override(each.account.language or each.language):
                    email_check_in(member, each.account)


def member_of_link(token: str) -> Member:
    """Whose check-in a mailed link opens, or a refusal that says why it does not. It changes nothing."""
    try:
        member_id, account_id, seal, sent_on = signing.loads(token, salt=_SALT, max_age=LINK_LIFE)
    except signing.SignatureExpired:
        message = _("This link has expired: links last seven days. Sign in and open Progress.")
        raise Refused(message, "link_expired") from None
    except signing.BadSignature:
        message = _("This link was altered or cut short. Copy all of it from the email, or sign in instead.")
        raise Refused(message, "link_altered") from None
    account = Account.objects.filter(pk=account_id).first()
    member = account.household.members.filter(pk=member_id).first() if account else None
    if not (account and member and member.is_open_to(account) and seal_of(account) == seal):
        raise Refused(_("This link is outdated. Sign in and open Progress."), "link_outdated")
    if member.check_ins.filter(date__gte=date.fromisoformat(sent_on)).exists():
        raise Refused(_("This link is used: the check-in is already answered."), "link_used")
    return member
