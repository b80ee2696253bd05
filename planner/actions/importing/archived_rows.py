"""The rows of an archive's tables join those of a household."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import create_model

from planner.actions.households import lock_and_reload
from planner.core import limits
from planner.core.errors import TooLarge
from planner.core.formats.progress import weigh_ins_from_profiles
from planner.core.formats.purchases import purchases_from_ticks
from planner.core.i18n import figure
from planner.core.references import OWN_FOOD, Renumbering, is_gone
from planner.core.values import Value
from planner.models import Account, OwnFood
from planner.queries.archive_tables import TABLES, Table

MOST_ROWS = 2 * limits.SETS


def read_rows(content: bytes) -> dict[str, list[Value]]:
    """By the name of the table. An older archive lacks the newer tables."""
    lists: dict[str, Any] = {table.name: (list[table.row], []) for table in TABLES}  # type: ignore[name-defined]
    rows = dict(create_model("Rows", **lists).model_validate_json(content))
    rows["purchases"] = rows["purchases"] + purchases_from_ticks(content)
    rows["weigh_ins"] = rows["weigh_ins"] + weigh_ins_from_profiles(content)
    if max(map(len, rows.values())) > MOST_ROWS:
        raise TooLarge(_("An archive can list %(limit)s foods and items.") % {"limit": figure(MOST_ROWS)})
    return rows


@transaction.atomic
def restore_rows(account: Account, table: Table, rows: Sequence[Value], ids: Renumbering) -> None:
    household = account.household
    lock_and_reload(household)
    owner = {"household": household} if hasattr(table.model, "household") else {}
    open_members = {member.pk for member in household.members.all() if member.is_open_to(account)}
    present = {_key(table, row): row for row in table.rows_of(account)}
    new, by_old_id = [], {}
    for given in rows:
        fields = _columns(table, ids.of(given))
        if fields is None or (table.private and fields["member_id"] not in open_members):
            continue
        row = table.model(**owner, **fields)
        if (key := _key(table, row)) not in present:
            new.append(present.setdefault(key, row))
        by_old_id[getattr(given, "id", None)] = present[key]
    table.model._default_manager.bulk_create(new)
    if table.model is OwnFood:
        ids.food_keys.update({f"{OWN_FOOD}{old_id}": food.key for old_id, food in by_old_id.items()})
    if new and table.shapes_recipes:
        # Should the worker die before the library has followed, the rerun or the next start sees to it.
        household.data_version = ""
        household.save(update_fields=["data_version"])


def _key(table: Table, row: object) -> tuple[object, ...]:
    return tuple(getattr(row, name) for name in table.key)


def _columns(table: Table, row: Value) -> dict[str, Any] | None:
    """None for a row that makes no sense without something that is gone."""
    fields = row.model_dump(exclude={"id"})
    for column in table.model._meta.fields:
        if column.is_relation and fields.get(column.attname) and is_gone(fields[column.attname]):
            if not column.null:
                return None
            fields[column.attname] = None
    return fields
