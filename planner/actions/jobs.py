"""Background work that survives a lost message, a repeated message and a killed worker.

A handler does its slow part outside any transaction, then writes inside `finishing(job)`.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from celery import current_app
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation

from planner.actions.households import lock
from planner.models import Household, Job, PlanSession

LEASE = timedelta(seconds=20)
RESEND_AFTER = timedelta(seconds=15)
KEEP_FINISHED = timedelta(days=30)
WAIT_SECONDS = 25
MOST_WAITERS = 16

log = logging.getLogger(__name__)
Work = Callable[[Job], None]


@dataclass(frozen=True)
class Handler:
    work: Work
    attempts: int


class LeaseLost(Exception):
    """Another worker has the job now, so this one's result is dropped."""


class PermanentFailure(Exception):
    """Raised from an error that another attempt would only repeat."""


_handlers: dict[str, Handler] = {}
# A frozen broker holds a sender for seconds, so no request ever talks to it.
_sender = ThreadPoolExecutor(1, thread_name_prefix="sender")
_waiters = threading.BoundedSemaphore(MOST_WAITERS)


def handler(name: str, attempts: int = 3) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        _handlers[name] = Handler(work, attempts)
        return work

    return register


def enqueue(
    name: str, payload: dict[str, Any], household: Household | None, session: PlanSession | None = None
) -> Job:
    job = Job.objects.create(
        name=name,
        payload=payload,
        household=household,
        session=session,
        language=(translation.get_language() or "en")[:2],
        due_at=timezone.now() + RESEND_AFTER,
    )
    _send_on_commit(job.pk)
    return job


def retry(job: Job) -> None:
    """Give a job whose attempts ran out a fresh set."""
    fresh = {"state": Job.State.QUEUED, "attempts": 0, "due_at": timezone.now() + RESEND_AFTER}
    if Job.objects.filter(pk=job.pk, state=Job.State.FAILED).update(finished_at=None, **fresh):
        _send_on_commit(job.pk)


def _send_on_commit(job_id: uuid.UUID) -> None:
    transaction.on_commit(lambda: _sender.submit(_send, job_id))


def _send(job_id: uuid.UUID) -> None:
    try:
        current_app.send_task("planner.run_job", [str(job_id)])
    except Exception as error:
        log.warning("Job %s was not sent (%s); the sweeper will send it", job_id, type(error).__name__)


def run(job_id: uuid.UUID | str) -> None:
    job = _claim(job_id)
    if job is None:
        return
    try:
        with _renewing(job), translation.override(job.language):
            _handlers[job.name].work(job)
            if job.is_pending:
                with finishing(job):
                    pass
    except LeaseLost:
        log.warning("Job %s lost its lease", job.pk)
    except PermanentFailure as failure:
        log.error("Job %s (%s) failed for good: %s", job.pk, job.name, failure)
        error_name = type(failure.__cause__).__name__
        _leased(job).update(state=Job.State.FAILED, error=error_name, finished_at=timezone.now())
    except Exception as error:
        log.exception("Job %s (%s) failed on attempt %s", job.pk, job.name, job.attempts)
        if not connection.in_atomic_block:
            # The error may have been the connection's, and then a new one saves waiting for the lease to end.
            connection.close_if_unusable_or_obsolete()
        _release(job, type(error).__name__)


@contextmanager
def finishing(job: Job) -> Iterator[None]:
    """One transaction for a job's writes and its `result`, entered only while the lease is still ours."""
    with transaction.atomic():
        # Deleting a household or a member locks the household and then its jobs.
        lock(job.household_id)
        if not _leased(job).update(state=Job.State.DONE, finished_at=timezone.now()):
            raise LeaseLost
        yield
        # The payload has served, and a mail's holds a working link.
        Job.objects.filter(pk=job.pk).update(result=job.result, payload={})
    job.state = Job.State.DONE


def report_progress(job: Job, progress: dict[str, Any]) -> None:
    """Show how far a long job has come. Inside a transaction, it also proves that the lease is ours."""
    job.result = progress
    if not _leased(job).update(result=progress, due_at=timezone.now() + LEASE):
        raise LeaseLost


def _leased(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, lease=job.lease, state=Job.State.RUNNING)


def _claim(job_id: uuid.UUID | str) -> Job | None:
    lease = uuid.uuid4()
    Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING, lease=lease, due_at=timezone.now() + LEASE, attempts=F("attempts") + 1
    )
    return Job.objects.select_related("household", "session").filter(pk=job_id, lease=lease).first()


@contextmanager
def _renewing(job: Job) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            try:
                _leased(job).update(due_at=timezone.now() + LEASE)
            except DatabaseError:
                log.warning("Job %s could not renew its lease", job.pk)
            finally:
                connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _release(job: Job, error: str, still: QuerySet[Job] | None = None) -> None:
    """Queue the job again after a pause, or fail it when its attempts are used up."""
    rows, now = _leased(job) if still is None else still, timezone.now()
    if job.name in _handlers and job.attempts < _handlers[job.name].attempts:
        pause = timedelta(seconds=min(2**job.attempts, 30) if still is None else 0)
        rows.update(state=Job.State.QUEUED, error=error, due_at=now + pause)
    else:
        rows.update(state=Job.State.FAILED, error=error, finished_at=now)


def sweep() -> None:
    """Take back jobs whose worker went silent, and send again what nobody has claimed."""
    for job in Job.objects.filter(state=Job.State.RUNNING, due_at__lt=timezone.now()):
        _release(job, "WorkerLost", _leased(job).filter(due_at=job.due_at))
    now = timezone.now()
    due = Job.objects.filter(state=Job.State.QUEUED, due_at__lte=now)
    for job_id in list(due.order_by("due_at").values_list("pk", flat=True)[:500]):
        if due.filter(pk=job_id).update(due_at=now + RESEND_AFTER):
            _send_on_commit(job_id)
    Job.objects.filter(state__in=[Job.State.DONE, Job.State.FAILED], due_at__lt=now - KEEP_FINISHED).delete()


def limit_waiters(count: int) -> None:
    global _waiters
    _waiters = threading.BoundedSemaphore(count)


def wait_for(jobs: QuerySet[Job]) -> bool:
    """Whether these jobs finished in the time that a request may wait. A crowd of waiters does not wait."""
    pending = jobs.filter(state__in=Job.PENDING)
    if pending.exists() and _waiters.acquire(blocking=False):
        try:
            started = time.monotonic()
            while pending.exists() and (waited := time.monotonic() - started) < WAIT_SECONDS:
                pause(min(0.02 + waited / 40, 0.25))
        finally:
            _waiters.release()
    return not pending.exists()


def pause(seconds: float) -> None:
    time.sleep(seconds)
