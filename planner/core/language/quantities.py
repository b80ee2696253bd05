"""Numbers in figures or in words, and with their units."""

from collections.abc import Sequence

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term

_HUGE = 999_999


def join_numbers(terms: Sequence[Term]) -> list[Term]:
    """Make one term of a number in several words: "forty five", "ciento ochenta y dos"."""
    joined: list[Term] = []
    for term in terms:
        back = 2 if len(joined) > 1 and joined[-1].kind == Kind.AND else 1
        total = _compound(joined[-back], term, linked=back == 2) if joined else None
        if total is None:
            joined.append(term)
        else:
            joined[-back:] = [Term(Kind.NUMBER, str(total), joined[-back].start, term.end)]
    return joined


def _compound(first: Term, second: Term, linked: bool) -> int | None:
    if not (_is_spelt(first) and _is_spelt(second)):
        return None
    left, right = int(first.value), int(second.value)
    if right in (100, 1000) and left < 20 and not linked:
        return left * right
    step = next((step for step in (1000, 100, 10) if left >= 20 and left % step == 0), 0)
    return left + right if 0 < right < step else None


def _is_spelt(term: Term) -> bool:
    """Figures take as much room as their value, and never join: "80 5" is two numbers."""
    return (
        term.kind == Kind.NUMBER
        and term.value.isdecimal()
        and term.end - term.start > len(term.value) + (len(term.value) > 3)
    )


def join_units(terms: Sequence[Term]) -> list[Term]:
    """Make one term of a number and its unit, of the unit's kind: "2 hours" is MINUTES with the value 120.

    A unit's value is that kind, with a factor where it is another measure of it: "minutes 60".
    """
    joined: list[Term] = []
    for term in terms:
        last = joined[-1] if joined else term
        if (last.kind, term.kind) == (Kind.NUMBER, Kind.UNIT):
            number, unit = last, term
        elif (last.kind, last.value, term.kind) == (Kind.UNIT, Kind.MONEY, Kind.NUMBER):
            number, unit = term, last
        else:
            joined.append(term)
            continue
        kind, _, factor = unit.value.partition(" ")
        joined[-1] = Term(kind, f"{amount(number) * float(factor or 1):g}", last.start, term.end)
    return joined


def amount(term: Term) -> float:
    """Of a number or a quantity. One of a thousand digits is still finite."""
    return min(float(term.value), _HUGE)
