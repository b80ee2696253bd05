"""Imports and their reports, and what the library already holds."""

from dataclasses import dataclass, field
from itertools import product

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from planner.core.errors import Refused
from planner.core.formats.differences import changes
from planner.core.formats.found import FoundRecipe, fingerprint
from planner.core.formats.report_entries import ReportEntry
from planner.core.formats.unused import Unused
from planner.core.text import fold
from planner.core.translations.recipes import translation_of
from planner.models import Account, HeldRecipe, Household, Import, Job, Meal
from planner.queries.exports import exported


@dataclass(frozen=True)
class Report:
    state: str
    """`working`, `done`, `refused` or `failed`."""
    done: int
    total: int | None
    """None until the whole file has been read."""
    refusal: Refused | None = None
    outcomes: list[ReportEntry] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)
    """In sentences: what else came of a household's archive."""
    unused_columns: dict[str, str] = field(default_factory=dict)
    """By title, each with its first value."""
    unread_files: list[str] = field(default_factory=list)
    unread_count: int = 0

    def having(self, status: str) -> list[ReportEntry]:
        return [outcome for outcome in self.outcomes if outcome.status == status]


def imports_of(account: Account) -> QuerySet[Import]:
    return account.imports.filter(household=account.household, job__isnull=False).select_related(
        "job", "later_job"
    )


def outcomes_of(upload: Import) -> list[ReportEntry]:
    batches = upload.batches.order_by("id").values_list("outcomes", flat=True)
    stored = [outcome for batch in batches for outcome in batch]
    held = dict(upload.held.values_list("position", "outcome"))
    for position, outcome in enumerate(stored):
        if outcome["status"] == "held":  # A row is gone where a later reading of the file took its place.
            settled = held.get(position, outcome | {"status": "already_there"}) or outcome
            stored[position] = settled | {"exported_id": outcome["exported_id"]}
    return [ReportEntry.model_validate(outcome) for outcome in stored]


def linked_photos(household: Household, outcomes: list[ReportEntry]) -> list[ReportEntry]:
    """Those whose meal still lacks the photo that is at their link."""
    linked = [each for each in outcomes if each.has_photo_on_the_web]
    bare = set(household.meals.filter(photo=None).values_list("pk", flat=True)) if linked else set()
    return [each for each in linked if each.meal_id in bare]


def starter_namesakes(household: Household, outcomes: list[ReportEntry]) -> list[Meal]:
    """The starter dishes, still planned, that go by the name of one of the own meals that were imported."""
    imported = {each.meal_id for each in outcomes if each.status == "imported"}
    if not imported:
        return []
    own = household.meals.filter(starter_key="", never_again=False).values_list("pk", "name")
    names = {name_key(name) for pk, name in own if pk in imported}
    # A side is left alone, since other dishes are served with it.
    starters = household.meals.exclude(Q(starter_key="") | Q(meal_type="side") | Q(never_again=True))
    return [
        meal for meal in starters.only("household", "name").order_by("name") if name_key(meal.name) in names
    ]


def name_key(name: str) -> str:
    return " ".join(fold(name).split())


@dataclass(frozen=True)
class Version:
    """A held recipe beside the library's meal."""

    id: int
    name: str
    meal: Meal | None
    differing: list[str]
    added: list[str]
    removed: list[str]


def versions_of(upload: Import, most: int) -> list[Version]:
    waiting = upload.held.filter(outcome__isnull=True).select_related("meal").order_by("position")
    return [_version(held) for held in waiting[:most]]


def _version(held: HeldRecipe) -> Version:
    theirs = FoundRecipe.model_validate(held.recipe)
    ours = exported(held.meal) if held.meal else theirs
    changed = changes(ours, theirs)
    labels = [str(Meal._meta.get_field(name).verbose_name) for name in changed]  # type: ignore[union-attr]
    lines = changed.get("ingredients", ours.ingredients)
    return Version(
        held.pk,
        theirs.name,
        held.meal,
        labels + [_("photo")] * bool(held.photo),
        added=[line for line in lines if line not in ours.ingredients],
        removed=[line for line in ours.ingredients if line not in lines],
    )


def report_of(upload: Import) -> Report:
    job = Job.objects.get(pk=str(upload.job_id))
    done, total = job.result.get("done", 0), job.result.get("total")
    if job.is_pending:
        return Report("working", done, total)
    if upload.later_job and upload.later_job.is_pending:
        return Report("working", done, None)
    if refused := job.result.get("refusal"):
        refusal = Refused(refused["message"], refused["code"])
        refusal.status = refused["status"]
        return Report("refused", done, total, refusal)
    unused, restored = Unused(**job.result.get("unused", {})), job.result.get("restored", [])
    outcomes = outcomes_of(upload)
    return Report(
        job.state, done, total, None, outcomes, restored, unused.columns, unused.files, unused.file_count
    )


def fingerprints_of(household: Household, after: int = 0) -> dict[str, int]:
    """Every fingerprint by which a recipe would be one of the meals with an id above `after`."""
    rows = household.meals.filter(pk__gt=after).order_by("-id")
    known = {}
    columns = ("name", "ingredients", "steps", "url", "original_name")
    for meal_id, origin, meal_type, servings, *recipe in rows.values_list(
        "id", "origin__fingerprint", "meal_type", "servings", *columns
    ).iterator(200):
        name, ingredients, steps, url, original_name = recipe
        texts = [(original_name or name, ingredients, steps)]
        if shown := translation_of(ingredients, steps, household.locale):
            texts.append((name, shown.ingredients, shown.steps))
        elif original_name:
            texts.append((name, ingredients, steps))
        for (title, lines, method), serving in product(texts, [None, (meal_type, servings)]):
            known[fingerprint(title, lines, method, url, serving)] = meal_id
        if origin:
            known[origin] = meal_id
    return known
