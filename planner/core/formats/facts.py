"""A recipe out of what a text says under labels, such as "Serves" and "Tags"."""

import re
from collections.abc import Mapping

from planner.core.formats import tidy
from planner.core.formats.found import FoundRecipe
from planner.core.formats.wording import meaning_of
from planner.core.formats.yields import yield_of

_LINK_WITHIN = re.compile(r"(https?://\S+)")


def recipe_from(facts: Mapping[str, str], texts: Mapping[str, tuple[str, ...]]) -> FoundRecipe:
    """`facts` is by the keys of the table `fact` in recipes.toml."""
    effort = meaning_of(facts.get("effort", ""), "sheets", "effort")
    origins = [part for key in ("url", "source") for part in _LINK_WITHIN.split(facts.get(key, ""))]
    return FoundRecipe.model_validate(
        {
            "name": tidy.one_line(facts["name"]),
            "effort": int(effort) if effort else None,
            "description": tidy.paragraphs_of(facts.get("description")),
            "categories": _labels(facts.get("category")),
            "tags": _labels(facts.get("tags")),
            "cuisine": tidy.one_line(facts.get("cuisine")),
            "rating": tidy.stars_of(facts.get("rating")),
            "favourite": meaning_of(facts.get("favourite", ""), "sheets", "answer") == "yes",
            "photo_link": tidy.one_line(facts.get("photo")),
            **tidy.origin_of(*origins),
            **yield_of(facts.get("servings")),
            **tidy.times_of(*map(facts.get, ("active_minutes", "cook_minutes", "total_minutes"))),
            **texts,
        }
    )


def _labels(text: str | None) -> list[str]:
    labels = (label.strip("[]'\" ") for label in re.split("[,#]", tidy.one_line(text)))
    return [label for label in labels if label and label.casefold() != "none"]
