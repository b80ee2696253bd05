"""Recipes that the library has in another version, which wait for a person's choice."""

from io import BytesIO

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.actions.households import lock_and_reload
from planner.actions.importing.filling import doubts_of, fill
from planner.actions.library.meals import save_meal
from planner.actions.library.photos import set_photo
from planner.core.errors import Refused, Stale
from planner.core.formats.differences import changes
from planner.core.formats.found import FoundRecipe
from planner.core.formats.report_entries import ReportEntry
from planner.models import HeldRecipe, Import, Job, Meal, MealOrigin
from planner.queries.exports import exported
from planner.queries.foods import book_of

Choice = HeldRecipe.Choice


@transaction.atomic
def settle(upload: Import, held_id: int, choice: str, seen: int | None = None) -> None:
    """`seen` is the version of the library's meal that the person was shown. A second press does nothing."""
    lock_and_reload(upload.household)
    held = upload.held.filter(pk=held_id, outcome__isnull=True).select_related("meal").first()
    if held is None:
        return
    if choice == Choice.UPDATE and held.meal and seen not in (None, held.meal.version):
        raise Stale(_("The recipe has changed since you saw it. This is how it stands now."))
    recipe = FoundRecipe.model_validate(held.recipe)
    try:
        with transaction.atomic():
            outcome = _apply(upload, held, recipe, choice)
    except Refused as refusal:
        outcome = ReportEntry(status="skipped", name=recipe.name, reason=refusal.message)
    held.outcome, held.recipe, held.photo = outcome.stored(), {}, b""
    held.save()


def _apply(upload: Import, held: HeldRecipe, recipe: FoundRecipe, choice: str) -> ReportEntry:
    household = upload.household
    # Another import of the same file may have been settled first.
    twin = household.meals.filter(origin__digest=held.digest).first()
    if twin or choice == Choice.LEAVE:
        meal_id = twin.pk if twin else held.meal_id
        return ReportEntry(status="already_there", name=recipe.name, meal_id=meal_id)
    meal, fingerprint = Meal(household=household), recipe.fingerprint
    if is_update := bool(choice == Choice.UPDATE and held.meal):
        meal = held.meal or meal
        recipe = _updated(meal, recipe)
    fill(meal, recipe, book_of(household))
    save_meal(meal)
    MealOrigin.objects.update_or_create(
        meal=meal, defaults={"fingerprint": fingerprint, "digest": held.digest}
    )
    if held.photo:
        set_photo(meal, BytesIO(held.photo))
    return ReportEntry(
        status="updated" if is_update else "imported",
        name=meal.name,
        meal_id=meal.pk,
        version=meal.version,
        guessed=meal.needs_review,
        doubts=tuple(doubts_of(recipe, meal)),
        photo_link=recipe.photo_link if not held.photo else "",
    )


def _updated(meal: Meal, theirs: FoundRecipe) -> FoundRecipe:
    """The meal with what the file says. What was only guessed is guessed again, from the new recipe."""
    ours = exported(meal).replace(last_planned=meal.given_last_planned)
    if meal.needs_review and meal.version == 1:
        ours, meal.needs_review = ours.replace(meal_type=None, effort=None, keeps=None, freezes=None), False
    if meal.servings_in_doubt or not meal.ingredients:
        ours, meal.servings_in_doubt = ours.replace(servings=None), False
    if meal.version == 1 and hasattr(meal, "origin") and theirs.ingredients and not ours.ingredients:
        ours = ours.replace(notes=())  # The column of ingredients was kept as a note until it was understood.
    if meal.has_estimated_times:
        ours = ours.replace(active_minutes=None, total_minutes=None)
    kept = {name: getattr(theirs, name) for name in ("extras", "categories", "makes", "photo_link")}
    return ours.replace(**changes(ours, theirs), **kept)


def settle_all(upload: Import, choice: str) -> None:
    for held_id in list(
        upload.held.filter(outcome__isnull=True).order_by("position").values_list("pk", flat=True)
    ):
        settle(upload, held_id, choice)


@transaction.atomic
def start_settling_all(upload: Import, choice: str) -> None:
    """In the background, since there may be thousands."""
    lock_and_reload(upload.household)
    upload.refresh_from_db()
    if not (upload.later_job and upload.later_job.is_pending):
        upload.later_job = jobs.enqueue("settle_import", {"choice": choice}, upload.household)
        upload.save(update_fields=["later_job"])


@jobs.handler("settle_import")
def run_settling(job: Job) -> None:
    if upload := Import.objects.filter(later_job=job).first():
        settle_all(upload, job.payload["choice"])
