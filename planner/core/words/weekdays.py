"""Weekdays as people write them. Monday is 0."""

from collections.abc import Sequence

from planner.core.words.phrases import Term
from planner.core.words.tokens import is_hyphen


def span(first: int, last: int) -> list[int]:
    """Both ends and the days between, over a weekend if need be."""
    return [(first + offset) % 7 for offset in range((last - first) % 7 + 1)]


def days_of(term: Term) -> list[int]:
    """A term of kind "day" names one, and one of kind "days" several."""
    return [int(digit) for digit in term.value] if term.kind in ("day", "days") else []


def join_ranges(terms: Sequence[Term], text: str = "") -> list[Term]:
    """Make one "days" term of "Monday to Wednesday" and, given the text, of "Mon-Wed"."""
    joined: list[Term] = []
    for term in terms:
        back = _range_start(joined, text) if term.kind == "day" else 0
        if back:
            days = span(int(joined[-back].value), int(term.value))
            joined[-back:] = [Term("days", "".join(map(str, days)), joined[-back].start, term.end)]
        else:
            joined.append(term)
    return joined


def _range_start(before: Sequence[Term], text: str) -> int:
    if len(before) > 1 and before[-2].kind == "day" and before[-1].kind in ("through", "dash"):
        return 2
    if before and before[-1].kind == "day":
        end = before[-1].end
        return int(is_hyphen(text, end) and text[end] in "-–")
    return 0


def weekdays_in(terms: Sequence[Term], text: str = "") -> list[int]:
    """In order from Monday: "weekdays except Wed" gives 0, 1, 3 and 4, and "not Sundays" the other six."""
    named: set[int] = set()
    left_out: set[int] = set()
    into = named
    for term in join_ranges(terms, text):
        if term.kind in ("except", "not"):
            into = left_out
        elif term.kind in ("stop", "but"):
            into = left_out if term.kind == "but" and len(named) > 4 else named
        into.update(days_of(term))
    return sorted((named or set(range(7) if left_out else ())) - left_out)
