"""Celery's entrances."""

import importlib
import pkgutil

from celery import shared_task

from planner import actions
from planner.actions import jobs, model_calls, rhythm

# Job handlers register themselves beside the actions that enqueue them.
for module in pkgutil.walk_packages(actions.__path__, f"{actions.__name__}."):
    importlib.import_module(module.name)
model_calls.warm_up()

run_job = shared_task(name="planner.run_job")(jobs.run)
sweep = shared_task(name="planner.sweep")(jobs.sweep)
start_due_weeks = shared_task(name="planner.start_due_weeks")(rhythm.start_due_weeks)
