"""The USDA SR28 table, which `planner.data.build_usda` writes. A row is parsed when it is asked for."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from planner.core.nutrients import USDA_NUMBERS, Nutrients

DATA = Path(__file__).parents[2] / "data"
TABLE = DATA / "usda.tsv.gz"
COLUMNS = ("id", "description", "group", "refuse_percent", *USDA_NUMBERS, "portions")


@dataclass(frozen=True, slots=True)
class UsdaRow:
    id: int
    description: str
    group: str
    """USDA's name for the food group: "Cereal Grains and Pasta"."""
    refuse_percent: int | None
    """Peel, bone and the like in the food as bought; None where unknown."""
    per_100g: Nutrients
    portions: Mapping[str, float]
    """Edible grams in one of each measure, in USDA's words and order: {"cup, chopped": 160.0}."""


@cache
def _lines() -> dict[int, str]:
    _header, *lines = gzip.decompress(TABLE.read_bytes()).decode().splitlines()
    return {int(line[: line.index("\t")]): line for line in lines}


@cache
def usda_row(id: int) -> UsdaRow:
    """Raises KeyError for a number that SR28 lacks."""
    _id, description, group, refuse, *amounts, portions = _lines()[id].split("\t")
    measures = (portion.rpartition("=") for portion in portions.split("|") if portion)
    return UsdaRow(
        id=id,
        description=description,
        group=group,
        refuse_percent=int(refuse) if refuse else None,
        per_100g=Nutrients({key: float(n) for key, n in zip(USDA_NUMBERS, amounts, strict=True) if n}),
        portions={measure: float(grams) for measure, _, grams in measures},
    )


@cache
def usda_descriptions() -> Mapping[int, str]:
    """Every row's description, for a search that does not need the rows parsed."""
    return {id: line.split("\t", 2)[1] for id, line in _lines().items()}
