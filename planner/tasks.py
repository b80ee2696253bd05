"""Celery's entrances."""

import importlib
import pkgutil

from celery import shared_task

from planner import actions
from planner.actions import jobs, model_calls
from planner.actions.importing import imports
from planner.actions.operating import heartbeat
from planner.actions.week import weekly_schedule
from planner.core import tracing
from planner.models import Job

# Job handlers register themselves beside the actions that enqueue them.
for module in pkgutil.walk_packages(actions.__path__, f"{actions.__name__}."):
    importlib.import_module(module.name)
model_calls.warm_up()


def _run_job(job_id: str) -> None:
    request_id = Job.objects.filter(pk=job_id).values_list("request_id", flat=True).first()
    with tracing.on_behalf_of(request_id or ""):
        jobs.run(job_id)


def _sweep() -> None:
    jobs.sweep()
    heartbeat.beat()


run_job = shared_task(name="planner.run_job")(_run_job)
sweep = shared_task(name="planner.sweep")(_sweep)
start_due_weeks = shared_task(name="planner.start_due_weeks")(weekly_schedule.start_due_weeks)
forget_uploads = shared_task(name="planner.forget_uploads")(imports.forget_uploads)
