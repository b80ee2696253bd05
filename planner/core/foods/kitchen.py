"""The kitchen foods and their families, from the TOML files in planner/data."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from planner.core.foods.food import Food
from planner.core.foods.usda import DATA, usda_row
from planner.core.nutrients import Nutrients


@dataclass(frozen=True, slots=True)
class Family:
    """What a person names in an allergy or a dislike: kiwi, mushrooms, nightshades."""

    key: str
    names: tuple[str, ...] = ()
    names_es: tuple[str, ...] = ()
    within: frozenset[str] = frozenset()
    """All the wider families, however many steps away."""


@cache
def kitchen_foods() -> Mapping[str, Food]:
    return {key: _food(key, table) for key, table in _tables("foods").items()}


@cache
def families() -> Mapping[str, Family]:
    tables = _tables("families")
    return {
        key: Family(key, tuple(table.get("names", ())), tuple(table.get("names_es", ())), _wider(key, tables))
        for key, table in tables.items()
    }


def _tables(folder: str) -> dict[str, dict[str, Any]]:
    tables: dict[str, dict[str, Any]] = {}
    for path in sorted((DATA / folder).glob("*.toml")):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    return tables


def _wider(key: str, tables: Mapping[str, dict[str, Any]]) -> frozenset[str]:
    found: set[str] = set()
    waiting = [key]
    while waiting:
        new = set(tables.get(waiting.pop(), {}).get("within", ())) - found
        found |= new
        waiting.extend(new)
    return frozenset(found)


@cache
def _with_wider(*keys: str) -> frozenset[str]:
    known = families()
    return frozenset(keys).union(*(known[key].within for key in keys if key in known))


def _blend(grams_by_row: Mapping[str, float]) -> Nutrients:
    """What the parts leave of 100 g is water."""
    parts = [(usda_row(int(row)).per_100g, grams / 100) for row, grams in grams_by_row.items()]
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    return Nutrients().plus(parts).rounded(3)


def _food(key: str, table: dict[str, Any]) -> Food:
    usda_id = table["usda"][0] if "usda" in table else None
    own_families = _with_wider(*table.get("families", ()))
    return Food(
        key=key,
        name=table["name"],
        per_100g=usda_row(usda_id).per_100g if usda_id else _blend(table["blend"]),
        name_es=table["es"],
        name_us=table.get("us", ""),
        names=tuple(table.get("names", ())),
        names_es=tuple(table.get("names_es", ())),
        usda_id=usda_id,
        estimate=usda_id is None,
        allergens=frozenset(table.get("allergens", ())),
        may_contain=frozenset(table.get("may_contain", ())),
        diet=table["diet"],
        worst_diet=table.get("worst_diet"),
        red_meat=table.get("red_meat", False),
        families=own_families,
        may_families=_with_wider(*table.get("may_families", ())) - own_families,
        cup_g=table.get("cup_g"),
        cups_g=table.get("cups_g", {}),
        pieces_g=table.get("pieces_g", {}),
        edible_share=table.get("edible_share", 1.0),
        drained_share=table.get("drained_share"),
        forms=table.get("forms", {}),
        aisle=table["aisle"],
        bought_as=tuple(table["bought_as"]) if "bought_as" in table else None,
        sold_by=table.get("sold_by"),
        liquid=table.get("liquid", False),
        perishable=table.get("perishable", False),
        staple=table.get("staple", False),
    )
