"""Photos of which a file or a page gives only the link. They are fetched under the same guard as a page."""

import time
from collections import Counter
from collections.abc import Iterable
from io import BytesIO

from django.db import transaction

from planner.actions import jobs
from planner.actions.households import lock_and_reload
from planner.actions.importing import fetching
from planner.actions.library.photos import set_photo
from planner.core.errors import Refused
from planner.core.formats.report_entries import ReportEntry
from planner.models import Household, Import, Job
from planner.queries.imports import linked_photos, outcomes_of

_MOST_SECONDS = 600
_MOST_FAILURES_OF_A_SITE = 5


def fetch_photos(household: Household, outcomes: Iterable[ReportEntry]) -> None:
    """One that cannot be had stays in the report, to be tried again."""
    deadline = time.monotonic() + _MOST_SECONDS
    failures: Counter[str] = Counter()
    for outcome in outcomes:
        site = outcome.photo_link.split("/")[2]
        if time.monotonic() > deadline or failures[site] >= _MOST_FAILURES_OF_A_SITE:
            continue
        try:
            content = fetching.fetch(outcome.photo_link).content
            if meal := household.meals.filter(pk=outcome.meal_id or 0, photo=None).first():
                set_photo(meal, BytesIO(content))
            failures[site] = 0
        except Refused:
            failures[site] += 1


@transaction.atomic
def start_fetching_photos(upload: Import) -> None:
    lock_and_reload(upload.household)
    upload.refresh_from_db()
    if not (upload.later_job and upload.later_job.is_pending):
        upload.later_job = jobs.enqueue("import_photos", {}, upload.household)
        upload.save(update_fields=["later_job"])


@jobs.handler("import_photos")
def run_fetching(job: Job) -> None:
    if upload := Import.objects.filter(later_job=job).first():
        fetch_photos(upload.household, linked_photos(upload.household, outcomes_of(upload)))
