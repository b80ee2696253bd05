"""Next week, proposed and mailed at the household's own hour."""

from collections.abc import Collection
from datetime import date
from zoneinfo import ZoneInfo

from django.core import signing
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from planner.actions import jobs, mail
from planner.actions.households import lock_and_reload
from planner.actions.planning import approval
from planner.actions.progress import check_ins
from planner.actions.week import weeks
from planner.core.errors import Refused
from planner.core.weekly_schedule import last_moment
from planner.models import Account, Household, Job, PlanSession, Rhythm, Subscription, WeighIn
from planner.queries.weekly_mail import round_at, starts_of
from planner.queries.weeks import SIX_DAYS, approved_weeks, open_weeks, problems_of, week_of

PROPOSE = "rhythm.propose"
_SALT = "weekplate.unsubscribe"


@transaction.atomic
def set_rhythm(
    household: Household, weekday: int, hour: int, recipients: Collection[int], language: str
) -> None:
    """With no recipients, nothing is proposed."""
    lock_and_reload(household)
    subscriptions = Subscription.objects.filter(account__household=household)
    when = {"weekday": weekday, "hour": hour}
    # Saving the same time again must not skip a mail that is about to go.
    if not (subscriptions.exists() and Rhythm.objects.filter(household=household, **when).exists()):
        Rhythm.objects.update_or_create(household=household, defaults=when | {"counts_from": timezone.now()})
    subscriptions.exclude(account__in=recipients).delete()
    for account in household.accounts.filter(pk__in=recipients):
        Subscription.objects.get_or_create(account=account, defaults={"language": language})


def start_due_weeks() -> None:
    """Run every minute, by any number of workers. After downtime, only the latest moment is made up for."""
    now = timezone.now()
    wanted = Rhythm.objects.filter(household__accounts__subscription__isnull=False).distinct()
    for rhythm in wanted.select_related("household"):
        household = rhythm.household
        moment = last_moment(now, ZoneInfo(household.time_zone), rhythm.weekday, rhythm.hour)
        if moment <= rhythm.counts_from:
            continue
        _moment, start, outcome = round_at(rhythm, moment, starts_of(household))
        with transaction.atomic():
            claimed = Rhythm.objects.filter(pk=rhythm.pk, counts_from=rhythm.counts_from).update(
                counts_from=now, last_week=start or rhythm.last_week, last_round_at=now, last_outcome=outcome
            )
            if (
                claimed
                and WeighIn.objects.filter(member__household=household, date__lt=moment.date()).exists()
            ):
                jobs.enqueue(check_ins.MAIL, {}, household)
            if claimed and start:
                jobs.enqueue(PROPOSE, {"week_start": start.isoformat()}, household)


@jobs.handler(PROPOSE, attempts=10)
def propose_and_mail(job: Job) -> None:
    household, start = job.household, date.fromisoformat(job.payload["week_start"])
    assert household is not None
    subscriptions = Subscription.objects.filter(account__household=household).select_related("account")
    readers = {each.account: each.account.language or each.language for each in subscriptions.order_by("pk")}
    rhythm = Rhythm.objects.filter(household=household)
    if not readers or approved_weeks(household, start, start + SIX_DAYS).exists():
        rhythm.update(last_outcome=Rhythm.Outcome.PLANNED if readers else "")
        return
    with translation.override(next(iter(readers.values()))):
        session = _proposal(household, start)
    with jobs.finishing(job):
        rhythm.update(last_outcome=Rhythm.Outcome.MAILED)
        for account, language in readers.items():
            with translation.override(language):
                approval.email_plan(session, account, unsubscribe_link(account))


def _proposal(household: Household, start: date) -> PlanSession:
    """One that is already open is mailed in place of a rival, which also makes a second attempt harmless."""
    session = next((session for session in open_weeks(household) if session.starts_on == start), None)
    if session is None:
        return weeks.propose_week(household, start)
    if problems_of(session, week_of(session)):
        weeks.mend_week(session)
    return session


def unsubscribe_link(account: Account) -> str:
    return mail.link_to("unsubscribe", signing.Signer(salt=_SALT).sign(str(account.pk)))


def subscriber_of(token: str) -> int:
    """The id of the account that a link unsubscribes. Such a link never expires."""
    try:
        return int(signing.Signer(salt=_SALT).unsign(token))
    except signing.BadSignature:
        message = _("This link was altered or cut short. Copy all of it from the email, or sign in instead.")
        raise Refused(message, "link_altered") from None


def unsubscribe(account_id: int) -> None:
    Subscription.objects.filter(account=account_id).delete()
