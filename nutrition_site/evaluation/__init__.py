"""Puts the cases of `planner/data/evaluation.toml` through the site's own prompts and checks."""

import tomllib
from collections.abc import Callable, Iterator

from nutrition_site.evaluation import messages, profiles, recipes
from nutrition_site.evaluation.results import Case, Result
from planner.core.foods.usda import DATA

RUNS: dict[str, Callable[[Case], Iterator[Result]]] = {
    "critiques": messages.run,
    "day-changes": messages.run,
    "programmes": messages.run,
    "diets": messages.run,
    "questions": messages.run,
    "follow-ups": messages.run,
    "profiles": profiles.run,
    "days": recipes.run,
}


def cases(kind: str) -> list[Case]:
    return list(tomllib.loads((DATA / "evaluation.toml").read_text(encoding="utf-8"))[kind])
