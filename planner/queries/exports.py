"""The library and the household, as the files that take them elsewhere."""

import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from pydantic_core import to_json

from planner.core.formats import exports
from planner.core.formats import household as shapes
from planner.core.formats.found import Extras, FoundRecipe
from planner.core.starters import starter_meals
from planner.core.values import Value
from planner.models import Account, Household, Meal, MealPhoto, Member, PlanSession, Rhythm
from planner.queries.archive_tables import TABLES
from planner.queries.meals import sides_of, with_sides
from planner.queries.plans import plans_of
from planner.queries.translations import localised

MEAL_FIELDS = (
    "name", "meal_type", "effort", "servings", "ingredients", "steps", "url", "active_minutes",
    "total_minutes", "given_red_meat", "keeps", "freezes", "kid_friendly", "favourite", "every_week",
    "never_again", "description", "notes", "tags", "cuisine", "source", "rating",
)  # fmt: skip
"""What a meal and a found recipe call by the same name."""

MORE_FILES: dict[str, Callable[[Account], Value | None]] = {}
"""What apps above this one add to the archive, by the name of its file."""


def exported(meal: Meal) -> FoundRecipe:
    meal = localised(meal)
    fields = {name: getattr(meal, name) for name in (*MEAL_FIELDS, "last_planned")}
    extras = {name: getattr(meal, name) for name in Extras.model_fields} | {"sides": sides_of(meal)}
    return FoundRecipe(**fields, extras=Extras.model_validate(extras, from_attributes=True))


def library_of(household: Household) -> Iterator[FoundRecipe]:
    meals = household.meals.defer("stored_lines", "stored_composition", "search_text").order_by("id")
    return map(exported, with_sides(meals).iterator(200))


def write_archive(account: Account, file: IO[bytes]) -> None:
    """All that this account may see. It holds no password, token or link that opens anything."""
    household = account.household
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = {"archive_version": exports.VERSION, "exported_on": str(household.today())}
        archive.writestr(exports.MANIFEST, json.dumps(manifest))
        archive.writestr(shapes.HOUSEHOLD, to_json(dict(_household(account)) | _rows(account), indent=1))
        with archive.open(exports.MEALS, "w") as meals:
            meals.writelines(text.encode() for text in exports.as_json(library_of(household)))
        photos = MealPhoto.objects.filter(meal__household=household).values_list("meal_id", "picture")
        for meal_id, picture in photos.iterator(20):
            archive.writestr(f"{shapes.PHOTOS}{meal_id}.webp", bytes(picture), zipfile.ZIP_STORED)
        closed = {member.pk for member in household.members.all() if not member.is_open_to(account)}
        for plan in plans_of(account).defer(None).order_by("created_at").iterator(20):
            archive.writestr(f"{shapes.PLANS}{plan.pk}.json", _plan(plan, closed).model_dump_json())
        for name, document_of in MORE_FILES.items():
            if document := document_of(account):
                archive.writestr(name, document.model_dump_json(indent=1))


def _household(account: Account) -> shapes.HouseholdDocument:
    household = account.household
    had = [starter.key for starter in starter_meals() if starter.edition <= household.starter_edition]
    kept = set(household.meals.values_list("starter_key", flat=True))
    fields = {
        "deleted_starters": [key for key in had if key not in kept],
        "settings": household,
        "rules": household.rules,
        "rhythm": Rhythm.objects.filter(household=household).first(),
        "members": [_member(member, account) for member in household.members.all()],
    }
    return shapes.HouseholdDocument.model_validate(fields, from_attributes=True)


def _rows(account: Account) -> dict[str, list[Value]]:
    return {
        table.name: [table.row.model_validate(row, from_attributes=True) for row in table.rows_of(account)]
        for table in TABLES
    }


def _member(member: Member, account: Account) -> dict[str, Any]:
    return {name: getattr(member, name) for name in ("id", *Member.PLAIN_FIELDS)} | {
        "is_exporter": member.account_id == account.pk,
        "health": member.health.replace(noted=()) if member.is_open_to(account) else None,
    }


def _plan(plan: PlanSession, closed: set[int]) -> shapes.PlanDocument:
    """`closed` are the members whose targets this account may not see."""
    documents = list(plan.revisions.order_by("number").values_list("document", flat=True))
    messages = without_raw_replies(plan.messages.values(*shapes.MessageRow.model_fields))
    if plan.kind == PlanSession.Kind.WEEK:
        for week in documents:
            week["days"] = [day for day in week["days"] if day["member_id"] not in closed]
    fields = {"revisions": documents, "messages": messages}
    plain = {name: getattr(plan, name) for name in shapes.PlanDocument.model_fields.keys() - fields.keys()}
    return shapes.PlanDocument.model_validate(plain | fields)


def without_raw_replies(messages: Iterable[Any]) -> list[dict[str, Any]]:
    """Only the site's owner is shown those."""
    return [
        message | {"details": {key: value for key, value in message["details"].items() if key != "raw"}}
        for message in messages
    ]
