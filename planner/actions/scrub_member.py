"""Taking a member who has left out of the weeks that the others keep."""

import re
from typing import Any

from planner.actions import jobs
from planner.models import Job, Member, PlanSession, Revision

FORGET = "member.forget"


def forget_later(member: Member) -> None:
    """A job, since years of revisions are too many for one transaction."""
    if member.household.plans.filter(kind=PlanSession.Kind.WEEK).exists():
        jobs.enqueue(FORGET, {"member_id": member.pk, "name": member.name}, member.household)


@jobs.handler(FORGET, attempts=10)
def forget(job: Job) -> None:
    """The one exception to a revision never changing. Plates stay, nameless: they were cooked."""
    revisions = Revision.objects.filter(session__household=job.household, session__kind=PlanSession.Kind.WEEK)
    last = 0
    # Read on from the last one, so that a revision which an undo copies in the meantime is not missed.
    while batch := list(revisions.filter(pk__gt=last).order_by("pk").values_list("pk", "document")[:50]):
        for last, week in batch:
            if (kept := _without(week, **job.payload)) != week:
                revisions.filter(pk=last).update(document=kept)


def _without(week: dict[str, Any], member_id: int, name: str) -> dict[str, Any]:
    named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    kept = {
        "days": [day for day in week.get("days", []) if day["member_id"] != member_id],
        "notices": [notice for notice in week.get("notices", []) if not named.search(notice["message"])],
    }
    return {key: kept.get(key, value) for key, value in week.items()}
