"""The parser's answers, remembered briefly: fitting, judging and showing a meal all read the same lines."""

from collections.abc import Iterable
from functools import lru_cache

from planner.core.foods.analysis import Analysis, analyse, read_line
from planner.core.foods.book import FoodBook
from planner.core.foods.line import Line, Settlement
from planner.core.i18n import language

_PROBE_G = 50
_WHAT_IT_IS = {"food_key", "other_food_keys", "allergens", "may_contain", "vegan", "vegetarian", "identified"}


def analysed(
    title: str,
    texts: Iterable[str],
    book: FoodBook,
    steps: Iterable[str] = (),
    settled: tuple[Settlement, ...] = (),
) -> Analysis:
    """As one serving."""
    return _analysed(title, tuple(texts), tuple(steps), settled, book, language())


def probe(name: str, book: FoodBook) -> Line:
    """A line that shows which food a name means."""
    return _line(f"{_PROBE_G} g {name}", book, language())


def eaten_share(probed: Line) -> float:
    """Of the weight that is written: less than all for meat on the bone."""
    return (probed.grams or 0) / _PROBE_G


def means_the_same(one: Line, other: Line) -> bool:
    """The same foods, with the same flags."""
    return one.model_dump(include=_WHAT_IT_IS) == other.model_dump(include=_WHAT_IT_IS)


# A book never changes, so a correction makes a new key. The language decides the foods' labels.
@lru_cache(maxsize=64)
def _analysed(
    title: str,
    texts: tuple[str, ...],
    steps: tuple[str, ...],
    settled: tuple[Settlement, ...],
    book: FoodBook,
    _language: str,
) -> Analysis:
    return analyse(texts, 1, book, title, steps, settled)


@lru_cache(maxsize=256)
def _line(text: str, book: FoodBook, _language: str) -> Line:
    return read_line(text, book)
