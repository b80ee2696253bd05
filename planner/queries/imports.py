"""Imports and their reports, and what the library already holds."""

from dataclasses import dataclass, field

from django.db.models import QuerySet

from planner.core.errors import Refused
from planner.core.formats.found import fingerprint
from planner.core.formats.outcomes import Outcome
from planner.models import Account, Household, Import, Job


@dataclass(frozen=True)
class Report:
    state: str
    """`working`, `done`, `refused` or `failed`."""
    done: int
    total: int | None
    """None until the whole file has been read."""
    refusal: Refused | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)
    """In sentences: what else came of a household's archive."""

    def having(self, status: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]


def imports_of(account: Account) -> QuerySet[Import]:
    return account.imports.filter(household=account.household, job__isnull=False).select_related("job")


def outcomes_of(upload: Import) -> list[Outcome]:
    batches = upload.batches.order_by("id").values_list("outcomes", flat=True)
    return [Outcome.model_validate(outcome) for batch in batches for outcome in batch]


def report_of(upload: Import) -> Report:
    job = Job.objects.get(pk=str(upload.job_id))
    done, total = job.result.get("done", 0), job.result.get("total")
    if job.is_pending:
        return Report("working", done, total)
    if refused := job.result.get("refusal"):
        refusal = Refused(refused["message"], refused["code"])
        refusal.status = refused["status"]
        return Report("refused", done, total, refusal)
    return Report(job.state, done, total, None, outcomes_of(upload), job.result.get("restored", []))


def fingerprints_of(household: Household, after: int = 0) -> dict[str, int]:
    """Every fingerprint by which a recipe would be one of the meals with an id above `after`."""
    rows = household.meals.filter(pk__gt=after).order_by("-id")
    known = {}
    for meal_id, origin, meal_type, servings, *recipe in rows.values_list(
        "id", "origin__fingerprint", "meal_type", "servings", "name", "ingredients", "steps", "url"
    ).iterator(200):
        name, ingredients, steps, url = recipe
        for serving in None, (meal_type, servings):
            known[fingerprint(name, ingredients, steps, url, serving)] = meal_id
        if origin:
            known[origin] = meal_id
    return known
