"""Restores a household's archive around its meals. Running it again changes nothing."""

import hashlib
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from planner.actions import households
from planner.actions.importing.archived_members import restore_members
from planner.actions.importing.archived_plans import restore_plan
from planner.actions.importing.archived_rows import read_rows, restore_rows
from planner.actions.library import photos
from planner.actions.library.meals import delete_meals, derive_again
from planner.actions.library.starters import data_version
from planner.actions.validation import refusing_invalid
from planner.core.errors import Refused
from planner.core.formats import household as shapes
from planner.core.formats.report_entries import ReportEntry
from planner.core.references import GONE, Renumbering, is_gone
from planner.models import Account, MealPhoto, Rhythm
from planner.queries.archive_tables import TABLES

MORE_FILES: dict[str, Callable[[Account, bytes], None]] = {}
"""How apps above this one restore their file."""

_LARGEST_KEPT_PHOTO = 1024**2
_COUNTED = {
    "members": gettext_noop("Members from the archive: %(count)s"),
    "own_foods": gettext_noop("Own foods from the archive: %(count)s"),
    "photos": gettext_noop("Photos from the archive: %(count)s"),
    "plans": gettext_noop("Approved plans from the archive: %(count)s"),
}


class Restoration:
    def __init__(self, account: Account, parts: zipfile.ZipFile) -> None:
        self._account, self._household, self._parts = account, account.household, parts
        self._ids = Renumbering()
        self._counts: Counter[str] = Counter()
        self._remarks: list[str] = []
        if shapes.HOUSEHOLD not in parts.namelist():
            raise Refused(
                _("The archive lacks its file “%(name)s”.") % {"name": shapes.HOUSEHOLD}, "unreadable"
            )
        with refusing_invalid():
            self._document = shapes.HouseholdDocument.model_validate_json(parts.read(shapes.HOUSEHOLD))
            self._rows = read_rows(parts.read(shapes.HOUSEHOLD))

    def before_meals(self) -> None:
        """The household's own foods come first, since its recipes are read with them."""
        self._restore_tables(shaping_recipes=True)
        self._counts["own_foods"] = len(self._rows["own_foods"])
        if not self._household.data_version:
            self._derive_library()

    def after_meals(self, outcomes: list[ReportEntry]) -> list[str]:
        """Returns the sentences of its report."""
        self._ids.meals.update({o.exported_id: o.meal_id for o in outcomes if o.exported_id and o.meal_id})
        self._ids.meals.update(self._deleted_since())
        with self._noting(shapes.HOUSEHOLD):
            self._restore_settings()
        people = [
            row.replace(fallback_id=self._ids.meal(row.fallback_id), snack_id=self._ids.meal(row.snack_id))
            for row in self._document.members
        ]
        self._ids.members.update(restore_members(self._account, people, self._remarks.append))
        self._counts["members"] = len(self._ids.members)
        for path in sorted(self._parts.namelist(), key=lambda name: name in MORE_FILES):
            with self._noting(path):
                self._restore_file(path)
        self._restore_tables(shaping_recipes=False)
        counted = [
            _(text) % {"count": self._counts[key]} for key, text in _COUNTED.items() if self._counts[key]
        ]
        return counted + self._remarks

    def _deleted_since(self) -> dict[int, int]:
        present = set(self._household.meals.values_list("pk", flat=True))
        return {old: GONE + old for old, new in self._ids.meals.items() if new not in present}

    @contextmanager
    def _noting(self, path: str) -> Iterator[None]:
        """One file that cannot be restored does not stop the others."""
        try:
            with refusing_invalid():
                yield
        except Refused as refusal:
            self._remarks.append(_("Left out %(name)s: %(cause)s") % {"name": path, "cause": refusal.message})

    def _derive_library(self) -> None:
        derive_again(self._household, list(self._household.meals.values_list("pk", flat=True)))
        households.update_household(self._household, data_version=data_version())

    def _restore_tables(self, shaping_recipes: bool) -> None:
        for table in TABLES:
            if table.shapes_recipes == shaping_recipes:
                restore_rows(self._account, table, self._rows[table.name], self._ids)

    @transaction.atomic
    def _restore_settings(self) -> None:
        household, given = self._household, self._document
        households.lock_and_reload(household)
        rules = self._ids.of(given.rules).stored()
        rules["standing"] = [entry for entry in rules["standing"] if not is_gone(entry["meal_id"] or 0)]
        # What an older archive does not mention stays as it is here.
        settings = given.settings.model_dump(mode="json", exclude_unset=True)
        if not household.planned_dates.exists():
            households.update_household(household, **settings)
            households.update_rules(household, rules)
            unwanted = household.meals.filter(starter_key__in=given.deleted_starters, version=0, photo=None)
            delete_meals(
                household, set(unwanted.values_list("pk", flat=True)) - set(self._ids.meals.values())
            )
        if rules == household.rules.stored() and all(getattr(household, k) == v for k, v in settings.items()):
            self._remarks.append(_("The settings and rules are those of the archive."))
        else:
            self._remarks.append(
                _("This household already plans its weeks, so it keeps its settings and rules.")
            )
        if given.rhythm:
            when = given.rhythm.stored() | {"counts_from": timezone.now()}
            Rhythm.objects.get_or_create(household=household, defaults=when)

    def _restore_file(self, path: str) -> None:
        content = self._parts.read(path)
        if path.startswith(shapes.PLANS):
            plan = shapes.PlanDocument.model_validate_json(content)
            self._counts["plans"] += restore_plan(self._account, plan, self._ids)
        elif path.startswith(shapes.PHOTOS):
            self._restore_photo(path.removeprefix(shapes.PHOTOS).partition(".")[0], content)
        elif path in MORE_FILES and self._exporter_is_importer():
            MORE_FILES[path](self._account, content)

    def _exporter_is_importer(self) -> bool:
        """Those files are about whoever exported, and a partner may be the one who imports."""
        exporters = [self._ids.members.get(row.id, 0) for row in self._document.members if row.is_exporter]
        return self._household.members.filter(pk__in=exporters, account=self._account).exists()

    def _restore_photo(self, old_id: str, content: bytes) -> None:
        meal_id = self._ids.meals.get(int(old_id)) if old_id.isdecimal() and len(old_id) < 19 else None
        if not (meal := self._household.meals.filter(pk=meal_id or 0).first()):
            return
        if not MealPhoto.objects.filter(meal=meal).exists():
            photos.set_photo(meal, BytesIO(content))
            # It has just been read as a picture, and drawing it anew would blur it a little each time.
            if content[8:16] == b"WEBPVP8 " and len(content) < _LARGEST_KEPT_PHOTO:
                digest = hashlib.sha256(content).hexdigest()[:16]
                MealPhoto.objects.filter(meal=meal).update(picture=content, digest=digest)
        self._counts["photos"] += 1
