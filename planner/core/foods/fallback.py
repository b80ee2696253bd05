"""The last resort for a name: the raw USDA descriptions, where a hit is at best a guess."""

import re
from collections import defaultdict
from functools import cache

from planner.core.foods.food import Food
from planner.core.foods.names import Name, name_of
from planner.core.foods.usda import usda_descriptions, usda_row
from planner.core.foods.wording import table

_PREFIX = "usda-"
_GROUPS = table("usda-groups")
_NAMING_WORDS = 4
# A word with more rows than this, such as "sauce" or "salad", is no one food.
_CATEGORY_ROWS = 12
_BRAND = re.compile("[A-Z]{3}")


def guess_from_usda(name: Name) -> Food | None:
    """The plainest row whose description opens with all these words."""
    rows = set.intersection(*(_rows_by_word().get(word, set()) for word in name)) if name else set()
    if len(name) == 1 and len(rows) > _CATEGORY_ROWS:
        return None
    descriptions = usda_descriptions()
    ranked = sorted(rows, key=lambda row: ("raw" not in descriptions[row], len(descriptions[row]), row))
    return next(filter(None, (usda_food(f"{_PREFIX}{row}") for row in ranked[:5])), None)


def usda_food(key: str) -> Food | None:
    number = key.removeprefix(_PREFIX)
    if number == key or not number.isdecimal() or len(number) > 5 or int(number) not in usda_descriptions():
        return None
    row = usda_row(int(number))
    if row.group not in _GROUPS:
        return None
    flags = dict(_GROUPS[row.group])
    return Food(
        key=key,
        name=row.description,
        per_100g=row.per_100g,
        usda_id=row.id,
        may_contain=frozenset(flags.pop("may_contain", ())),
        cup_g=next((grams for portion, grams in row.portions.items() if portion.startswith("cup")), None),
        **flags,
    )


@cache
def _rows_by_word() -> dict[str, set[int]]:
    rows = defaultdict(set)
    for row, description in usda_descriptions().items():
        if not _BRAND.search(description):
            for word in name_of(" ".join(description.split(",")[:2]))[:_NAMING_WORDS]:
                rows[word].add(row)
    return dict(rows)
