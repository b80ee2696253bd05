"""The tables of `data/days.toml`."""

import tomllib
from functools import cache
from typing import Any

from planner.core.foods.usda import DATA


@cache
def knowledge() -> dict[str, Any]:
    return tomllib.loads((DATA / "days.toml").read_text(encoding="utf-8"))
