from datetime import timedelta

import pytest
from django.utils import timezone, translation

from planner.actions import jobs
from planner.models import Household, Job

pytestmark = pytest.mark.django_db


@jobs.handler("test.rename")
def rename(job):
    if job.payload.get("fail"):
        raise OSError("a secret")
    if job.payload.get("overtaken"):
        Job.objects.filter(pk=job.pk).update(lease=None)
    with jobs.finishing(job):
        Household.objects.create(name="made by a job")
        job.result = {"language": translation.get_language()}


def enqueue(**payload):
    return jobs.enqueue("test.rename", payload, None)


def overdue(**fields):
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1), **fields)


def test_a_message_delivered_twice_does_its_work_once():
    with translation.override("es"):
        job = enqueue(word="private")

    jobs.run(job.pk)
    jobs.run(job.pk)

    job.refresh_from_db()
    assert (job.state, job.result, job.payload) == ("done", {"language": "es"}, {})
    assert Household.objects.count() == 1


def test_a_worker_that_lost_its_lease_writes_nothing():
    jobs.run(enqueue(overtaken=True).pk)

    assert not Household.objects.exists()


def test_only_exhausted_attempts_fail_and_a_retry_starts_afresh(run_jobs):
    job = enqueue(fail=True)
    run_jobs()
    job.refresh_from_db()
    assert (job.state, job.attempts, job.error) == ("failed", 3, "OSError")

    Job.objects.update(payload={})
    jobs.retry(job)
    run_jobs()

    assert Job.objects.get().state == "done"


def test_the_sweeper_takes_back_a_silent_workers_job_a_bounded_number_of_times():
    enqueue()
    Job.objects.update(state="running", attempts=1)
    jobs.sweep()
    assert Job.objects.get().state == "running"

    overdue()
    jobs.sweep()
    assert Job.objects.get().state == "queued"

    overdue(state="running", attempts=3)
    jobs.sweep()
    assert Job.objects.get().state == "failed"


@pytest.mark.django_db(transaction=True)
def test_the_sweeper_sends_a_lost_message_to_the_real_worker(worker):
    Job.objects.create(name="test.rename")

    jobs.sweep()

    assert jobs.wait_for(Job.objects.all())
    assert Job.objects.get().state == "done"


def test_a_request_stops_waiting_at_its_limit(monkeypatch):
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0.05)
    enqueue()

    assert not jobs.wait_for(Job.objects.all())
