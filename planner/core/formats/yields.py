"""Servings, out of what a recipe says that it makes."""

import re
from typing import Any

from planner.core.foods.amounts import NUMBER, read_number
from planner.core.formats.tidy import one_line
from planner.core.formats.wording import meaning_of

MOST_SERVINGS = 1000
_LONGEST = 200
_WORD = re.compile(r"[^\W\d_]+")
_DOZENS = re.compile(rf"(?:({NUMBER})(?: ?[-–] ?\d+| to \d+)? )?(?:dozen|doz|docenas?)\b", re.IGNORECASE)
# A range stands for its lower end. Nobody cooks for two thirds of a person, so "2/3" is one too.
_RANGE = re.compile(r"(?<!\d )\b(\d+)(?: ?/ ?\d+| ?(?:-|–|to|a|or|o) ?\d+(?![/\d]))")
_SERVES = re.compile(rf"(?:serves|feeds|para|for)\D{{0,9}}({NUMBER})", re.IGNORECASE)
_COUNT = re.compile(rf"({NUMBER})([^\d(,;]*)")


def yield_of(value: Any) -> dict[str, Any]:
    """A found recipe's `servings`, or else what it `makes`, from which servings cannot be told."""
    servings = servings_of(value)
    said = [] if servings else [text for text in _texts(value) if _WORD.search(text)]
    return {"servings": servings, "makes": said[0] if said else ""}


def servings_of(value: Any) -> float | None:
    """Of "4", "serves six" or "3 dozen", but not of "750 ml" or "one 9-inch pie"."""
    texts = _texts(value)
    # Sites give the bare number too: ["750", "750 ml"].
    sizes = {text.split()[0] for text in texts if " " in text and _servings(text) is None}
    return next(filter(None, (_servings(text) for text in texts if text not in sizes)), None)


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for item in value[:20] for text in _texts(item)]
    text = one_line(value.get("value") if isinstance(value, dict) else value)[:_LONGEST]
    return [text] if text else []


def _servings(text: str) -> float | None:
    text = _WORD.sub(lambda word: meaning_of(word[0], "recipes", "numbers") or word[0], text)
    text = _DOZENS.sub(lambda dozens: f"{12 * (read_number(dozens[1] or '1') or 0):g}", text)
    counts = [
        (number, _WORD.findall(rest)[:3], rest) for number, rest in _COUNT.findall(_RANGE.sub(r"\1", text))
    ]
    numbers = [number for number, said, _rest in counts if said and meaning_of(said[0], "recipes", "eaters")]
    numbers += _SERVES.findall(_RANGE.sub(r"\1", text))
    if not numbers and counts and not _is_size(counts):
        numbers = [counts[0][0]]
    servings = read_number(numbers[0]) if numbers else None
    return servings if servings and 0.25 <= servings <= MOST_SERVINGS else None


def _is_size(counts: list[tuple[str, list[str], str]]) -> bool:
    """A measure, or a whole that is shared. "24 2-inch cookies" is neither."""
    _number, said, rest = counts[0]
    if rest.startswith(('"', "″", "”", "×")) or (
        said and meaning_of(said[0], "recipes", "sizes") == "measure"
    ):
        return True
    is_bare = not said and len(counts) > 1 and (read_number(counts[0][0]) or 0) <= 2
    is_whole = any(meaning_of(word, "recipes", "sizes") == "whole" for word in said)
    return is_bare or (is_whole and (read_number(counts[0][0]) or 0) <= 3)
