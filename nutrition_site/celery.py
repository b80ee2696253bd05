"""The Celery app: `celery -A nutrition_site worker` and `celery -A nutrition_site beat`."""

import threading
from pathlib import Path
from typing import Any

import django
from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from nutrition_site.cli import load_settings, stopping_with_the_fix

load_settings()

app = Celery("weekplate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["onboarding", "planner"])
app.set_default()


def _prepare(**_details: Any) -> None:
    """For a worker or a beat that is a process of its own."""
    if threading.current_thread() is not threading.main_thread():
        return
    django.setup()
    from nutrition_site.startup import prepare  # needs the models

    with stopping_with_the_fix():
        if not settings.REDIS_URL:
            raise ImproperlyConfigured(
                "A separate worker or beat needs REDIS_URL. Without it, `weekplate serve` runs both itself."
            )
        prepare()
    if settings.ALIVE_FILE:
        signals.heartbeat_sent.connect(_show_life)
        signals.after_task_publish.connect(_show_life)


def _show_life(**_details: Any) -> None:
    """A container's health check reads the file's age, which is far cheaper than starting Python."""
    Path(settings.ALIVE_FILE).touch()


signals.celeryd_init.connect(_prepare)
signals.beat_init.connect(_prepare)
