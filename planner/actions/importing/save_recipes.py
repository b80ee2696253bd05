"""Turns found recipes into meals of a library, a batch at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.importing.filling import doubts_of, fill, short_name, within_limits
from planner.actions.library.meals import refit_weeks_with
from planner.actions.library.photos import photo_fields
from planner.core import limits
from planner.core.errors import Refused
from planner.core.formats.differences import changes, likeness
from planner.core.formats.found import FoundRecipe, Side, Unreadable
from planner.core.formats.report_entries import ReportEntry
from planner.core.i18n import figure
from planner.core.translations.recipes import localised_export
from planner.models import HeldRecipe, Household, Meal, MealOrigin, MealPhoto
from planner.queries.exports import exported
from planner.queries.foods import book_of
from planner.queries.imports import fingerprints_of, name_key

_MARKS = {"version": 0, "favourite": False, "every_week": False, "never_again": False}
_MOST_COMPARED = 50


@dataclass
class Entry:
    outcome: ReportEntry
    fingerprint: str = ""
    digest: str = ""
    meal: Meal | None = None
    """To be saved. With an id, it takes the place of an untouched starter dish."""
    photo: dict[str, Any] = field(default_factory=dict)
    held: HeldRecipe | None = None
    """To be saved instead of a meal."""


class RecipeSaver:
    def __init__(self, household: Household, in_file: Collection[str], holds_namesakes: bool) -> None:
        """`in_file` has the fingerprints of the whole file. A namesake that is not held is added."""
        self.household, self._holds_namesakes = household, holds_namesakes
        self._known: dict[str, int] = {}
        self._newest = 0
        self._book = book_of(household)
        self._untouched = dict(
            household.meals.filter(**_MARKS).exclude(starter_key="").values_list("starter_key", "id")
        )
        self._catch_up()
        self._digests: dict[int, str | None] = dict(household.meals.values_list("id", "origin__digest"))
        """Of the meals that were here before, until a recipe of the file is found to be one."""
        matched = {self._known.get(key) for key in in_file}
        self._namesakes: dict[str, list[int]] = defaultdict(list)
        for meal_id, name, starter_key in household.meals.values_list("id", "name", "starter_key"):
            if meal_id not in matched:
                self._namesakes[_name_key(name, starter_key)].append(meal_id)

    def consider(self, batch: Iterable[FoundRecipe | Unreadable]) -> list[Entry]:
        """The slow part, which needs no transaction. Only one full-sized photo is in memory at a time."""
        self._book = book_of(self.household)
        return [self._entry(found) for found in batch]

    def save(self, entries: list[Entry]) -> list[ReportEntry]:
        """Call it in a transaction that holds the household."""
        self._catch_up()
        renewed = [entry.meal for entry in entries if entry.meal and entry.meal.pk]
        for meal in renewed:
            meal.save()
            meal.sides.clear()
        if renewed:  # They may be unedited dishes of an older release, which the next start then updates.
            Household.objects.filter(pk=self.household.pk).update(data_version="")
        refit_weeks_with(self.household, [meal.pk for meal in renewed])
        self._add([entry for entry in entries if entry.meal and not entry.meal.pk])
        self._catch_up()
        return [self._settled(entry) for entry in entries]

    def _catch_up(self) -> None:
        """Another import of the same file may be running beside this one."""
        for key, meal_id in fingerprints_of(self.household, self._newest).items():
            self._known.setdefault(key, meal_id)
            self._newest = max(self._newest, meal_id)

    def _add(self, entries: list[Entry]) -> None:
        room = limits.MEALS - self.household.meals.count()
        added: dict[str, tuple[Meal, Entry]] = {}
        for entry in entries:
            if entry.meal and entry.fingerprint not in self._known and len(added) < room:
                added.setdefault(entry.fingerprint, (entry.meal, entry))
        Meal.objects.bulk_create(meal for meal, _entry in added.values())
        MealOrigin.objects.bulk_create(
            MealOrigin(meal=meal, fingerprint=key, digest=entry.digest)
            for key, (meal, entry) in added.items()
        )
        MealPhoto.objects.bulk_create(
            MealPhoto(meal=meal, **entry.photo) for meal, entry in added.values() if entry.photo
        )

    def _settled(self, entry: Entry) -> ReportEntry:
        if entry.meal is None:
            return entry.outcome
        if entry.meal.pk:
            return entry.outcome.replace(meal_id=entry.meal.pk)
        if entry.fingerprint in self._known:
            return _already_there(entry.outcome, self._known[entry.fingerprint])
        full = _("A library can hold %(limit)s meals.") % {"limit": figure(limits.MEALS)}
        return ReportEntry(status="skipped", name=entry.outcome.name, reason=full)

    def _entry(self, found: FoundRecipe | Unreadable) -> Entry:
        if isinstance(found, Unreadable):
            return Entry(
                ReportEntry(status="skipped", name=short_name(found.name), reason=found.reason[:500])
            )
        found = localised_export(found, self.household.locale)
        recipe, starter = within_limits(found), self._starter_behind(found)
        outcome = ReportEntry(
            status="imported", name=recipe.name, exported_id=found.extras and found.extras.id
        )
        entry = Entry(outcome, found.fingerprint, found.digest)
        same = None if starter else self._known.get(entry.fingerprint)
        if same and not self._differs(same, recipe, entry.digest):
            return Entry(_already_there(outcome, same))
        namesake = None if starter or same else self._namesake_of(recipe)
        _add_photo(entry, recipe)
        if other := same or (namesake if self._holds_namesakes else None):
            entry.outcome = entry.outcome.replace(status="held", meal_id=other)
            picture = entry.photo.get("picture", b"")
            entry.held = HeldRecipe(meal_id=other, recipe=recipe.stored(), photo=picture, digest=entry.digest)
            return entry
        entry.meal = meal = starter or Meal(household=self.household)
        try:
            fill(meal, recipe, self._book)
        except Refused as refusal:
            return Entry(ReportEntry(status="skipped", name=recipe.name, reason=refusal.message))
        meal.version, doubts = 1, tuple(doubts_of(recipe, meal))
        entry.outcome = entry.outcome.replace(guessed=meal.needs_review, doubts=doubts, namesake_id=namesake)
        return entry

    def _differs(self, meal_id: int, recipe: FoundRecipe, digest: str) -> bool:
        """The very recipe that a meal came from is nothing new, however the meal was edited since."""
        if self._digests.pop(meal_id, digest) == digest:
            return False
        if not (meal := self.household.meals.filter(pk=meal_id).first()):
            return False
        brings_photo = bool(recipe.photo) and not MealPhoto.objects.filter(meal=meal).exists()
        return brings_photo or bool(changes(exported(meal), recipe))

    def _namesake_of(self, recipe: FoundRecipe) -> int | None:
        """Each meal is taken for at most one recipe of the file."""
        ids = self._namesakes.get(_name_key(recipe.name, recipe.extras.starter_key if recipe.extras else ""))
        if not ids:
            return None
        rows = self.household.meals.filter(pk__in=ids[:_MOST_COMPARED]).order_by("id")
        likenesses = {
            pk: likeness(recipe, *rest) for pk, *rest in rows.values_list("id", "meal_type", "ingredients")
        }
        if best := max(likenesses, key=likenesses.__getitem__, default=None):
            ids.remove(best)
        return best

    def _starter_behind(self, recipe: FoundRecipe) -> Meal | None:
        """This library's untouched copy of a starter dish that the exporting household had changed."""
        meal_id = self._untouched.pop(recipe.extras.starter_key, None) if recipe.extras else None
        meal = self.household.meals.filter(pk=meal_id, **_MARKS).first() if meal_id else None
        if meal is None or _without_id(exported(meal)) == _without_id(recipe):
            return None
        return meal if self._known.get(recipe.fingerprint, meal.pk) == meal.pk else None


@transaction.atomic
def link_sides(household: Household, outcomes: list[ReportEntry], sides: dict[int, tuple[Side, ...]]) -> None:
    """`sides` is by exported id. A side that is not in the file is looked for in the library, by name."""
    lock_and_reload(household)
    present = set(household.meals.values_list("pk", flat=True))
    ids = {o.exported_id: o.meal_id for o in outcomes if o.meal_id in present}
    by_name = dict(household.meals.filter(meal_type="side").values_list("name", "pk"))
    links = {
        (outcome.meal_id, ids.get(side.id) or by_name.get(side.name))
        for outcome in outcomes
        if outcome.status == "imported" and outcome.meal_id in present
        for side in sides.get(outcome.exported_id or 0, ())
    }
    link = Meal.sides.through
    link.objects.bulk_create(
        [link(from_meal_id=main, to_meal_id=side) for main, side in links if side not in (None, main)],
        ignore_conflicts=True,
    )


def _already_there(outcome: ReportEntry, meal_id: int) -> ReportEntry:
    return outcome.replace(status="already_there", meal_id=meal_id, guessed=False, doubts=())


def _without_id(recipe: FoundRecipe) -> dict[str, Any]:
    return recipe.model_dump(exclude={"extras": {"id": True, "sides": {"__all__": {"id"}}}})


def _name_key(name: str, starter_key: str) -> str:
    """Your own lentil soup is no version of the starter dish of that name."""
    return f"starter:{starter_key}" if starter_key else name_key(name)


def _add_photo(entry: Entry, recipe: FoundRecipe) -> None:
    if not recipe.photo:
        entry.outcome = entry.outcome.replace(photo_link=recipe.photo_link)
        return
    try:
        entry.photo = photo_fields(recipe.photo)
    except Refused as refusal:
        entry.outcome = entry.outcome.replace(photo_fault=refusal.message)
