"""The sources of hazards and the words of recipes in data/hazards.toml, loaded once."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

from planner.core.foods.food import Food
from planner.core.foods.usda import DATA
from planner.core.text import words

_TABLES = tomllib.loads((DATA / "hazards.toml").read_text(encoding="utf-8"))


def _pattern(terms: str) -> re.Pattern[str]:
    options = "|".join(term.replace("_", " ").replace("*", r"\w*") for term in terms.split())
    return re.compile(rf"\b(?:{options})(?:e?s)?\b" if options else "(?!)")


WORDS = {name: _pattern(terms) for name, terms in _TABLES["words"].items()}
_DENIED = re.compile(rf"{WORDS['denying'].pattern} (?:(?:to|it|let|the|que|dejes) )*\w+|\w+ free\b(?! range)")


@dataclass(frozen=True, eq=False)
class Source:
    """The data file explains the fields."""

    hazard: str
    treatment: str
    families: frozenset[str]
    foods: frozenset[str]
    but: frozenset[str]
    called: str
    words: re.Pattern[str]
    harmless: re.Pattern[str]
    dishes: re.Pattern[str]
    cold_dishes: re.Pattern[str]

    def includes(self, food: Food) -> bool:
        is_of_family = food.key in self.families or not self.families.isdisjoint(food.families)
        return food.key in self.foods or (is_of_family and food.key not in self.but)


def _source(table: dict[str, Any]) -> Source:
    return Source(
        hazard=table["hazard"],
        treatment=table.get("treatment", ""),
        families=frozenset(table.get("families", ())),
        foods=frozenset(table.get("foods", ())),
        but=frozenset(table.get("but", ())),
        called=table.get("called", ""),
        **{name: _pattern(table.get(name, "")) for name in ("words", "harmless", "dishes", "cold_dishes")},
    )


SOURCES = tuple(map(_source, _TABLES["source"]))


def plain(text: str) -> str:
    """As the patterns read it."""
    return " ".join(words(text))


def asserted(text: str) -> str:
    """Plain, and without what is denied ("do not boil", "honey-free") or only sounds like a hazard."""
    return _DENIED.sub("", WORDS["misleading"].sub("", plain(text)))


def says(kind: str, text: str) -> bool:
    return bool(WORDS[kind].search(text))
