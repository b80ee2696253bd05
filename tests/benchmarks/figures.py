"""How long /metrics and /health take on SQLite with 5,000 and 50,000 plans, all within the last 30 days."""

import os
import random
import statistics
import tempfile
import time
from datetime import timedelta

import django

SIZES = (5_000, 50_000)


def add_plans(count, chance):
    """Each with a revision, a message, a model call and a job, and rows as wide as real ones."""
    from django.utils import timezone

    from planner.models import Household, Job, Message, ModelCall, PlanSession, Revision

    household, now, bulk = Household.objects.create(), timezone.now(), chance.randbytes(3000).hex()
    rows = {model: [] for model in (PlanSession, Revision, Message, ModelCall, Job)}
    for _ in range(count):
        at, ms = now - timedelta(days=chance.uniform(0, 29)), chance.randrange(50, 900)
        plan = PlanSession(household=household, kind="week", starts_on=at.date(), notes=bulk, created_at=at)
        plan.generation_ms, plan.approved_at = ms, chance.choice([at, None])
        for row in (
            plan,
            Revision(session=plan, number=2, document=bulk, undoes_to=chance.choice([1, None])),
            Message(session=plan, role="user", content="No fish", created_at=at),
            ModelCall(purpose="edit", outcome="ok", milliseconds=ms, created_at=at),
            Job(name="edit", state="done", created_at=at, finished_at=at + timedelta(milliseconds=ms)),
        ):
            rows[type(row)].append(row)
    for model, new in rows.items():
        model.objects.bulk_create(new, batch_size=500)


def measure(path):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client, times = Client(headers={"Host": "localhost", "Authorization": "Bearer benchmark"}), []
    for _ in range(5):
        with CaptureQueriesContext(connection) as queries:
            started = time.process_time()
            assert client.get(path).status_code == 200
            times.append(time.process_time() - started)
    return f"{path} {statistics.median(times) * 1000:.0f} ms of CPU in {len(queries)} queries"


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="nutrition_site.settings", WEEKPLATE_DATA_DIR=folder)
        os.environ.update(METRICS_TOKEN="benchmark", DATABASE_URL="", SITE_URL="")
        django.setup()
        django.core.management.call_command("migrate", verbosity=0)
        for had, size in zip((0, *SIZES), SIZES, strict=False):
            add_plans(size - had, random.Random(size))
            print(f"{size:,} plans: {measure('/metrics')}; {measure('/health')}")


if __name__ == "__main__":
    main()
