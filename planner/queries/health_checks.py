"""How the worker, the queue and mail are doing. It is read from the database, never from the broker."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from planner.models import Account, Job

HEARTBEAT = "worker-heartbeat"
MAIL_JOB = "mail.send"
PATIENCE = timedelta(seconds=60)
MAIL_MEMORY = timedelta(hours=1)


@dataclass(frozen=True)
class Vitals:
    heartbeat_age: timedelta | None
    running: int
    queued: int
    longest_wait: timedelta
    """Of a job that no worker has tried yet."""
    stuck_mails: int

    @property
    def worker(self) -> str:
        # A worker whose threads are all busy does not get to the sweeper, but it renews its leases.
        beating = self.heartbeat_age is not None and self.heartbeat_age < PATIENCE
        return "ok" if beating or self.running else "silent"

    @property
    def queue(self) -> str:
        return "ok" if self.longest_wait < PATIENCE else "late"

    @property
    def mail(self) -> str:
        if self.stuck_mails:
            return "failing"
        return "ok" if settings.EMAIL_URL else "outbox"


def vitals() -> Vitals:
    now = timezone.now()
    lately_failed = Q(state=Job.State.FAILED, finished_at__gt=now - MAIL_MEMORY)
    jobs = Job.objects.filter(state__in=[*Job.PENDING, Job.State.FAILED]).aggregate(
        running=Count("pk", filter=Q(state=Job.State.RUNNING, due_at__gt=now)),
        queued=Count("pk", filter=Q(state=Job.State.QUEUED)),
        oldest=Min("created_at", filter=Q(state=Job.State.QUEUED, error="")),
        stuck_mails=Count(
            "pk", filter=Q(name=MAIL_JOB) & ~Q(error="") & (Q(state__in=Job.PENDING) | lately_failed)
        ),
    )
    heartbeat: datetime | None = cache.get(HEARTBEAT)
    longest_wait = now - (jobs.pop("oldest") or now)
    return Vitals(heartbeat_age=now - heartbeat if heartbeat else None, longest_wait=longest_wait, **jobs)


def failed_mail(account: Account) -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.FAILED, name=MAIL_JOB, household=account.household)


def failures_open_to(account: Account) -> QuerySet[Job]:
    """The failed jobs that this account may see and retry: all for the owner, else its household's mail."""
    return Job.objects.filter(state=Job.State.FAILED) if account.is_site_owner else failed_mail(account)
