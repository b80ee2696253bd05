"""The worker and the schedule as threads of this process, for a site without Redis."""

import threading
from typing import Any

from celery.beat import EmbeddedService

from nutrition_site.celery import app


def start_worker() -> Any:
    app.loader.import_default_modules()
    app.finalize()
    worker = app.WorkController(without_heartbeat=True, without_mingle=True, without_gossip=True)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    return worker


def start_schedule() -> None:
    EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler).start()
