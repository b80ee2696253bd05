"""Numbers in figures or in words."""

from collections.abc import Sequence

from planner.core.words.phrases import Term


def join_numbers(terms: Sequence[Term]) -> list[Term]:
    """Make one term of a number in several words: "forty five", "ciento ochenta y dos"."""
    joined: list[Term] = []
    for term in terms:
        back = 2 if len(joined) > 1 and joined[-1].kind == "and" else 1
        total = _compound(joined[-back], term, linked=back == 2) if joined else None
        if total is None:
            joined.append(term)
        else:
            joined[-back:] = [Term("number", str(total), joined[-back].start, term.end)]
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
        term.kind == "number"
        and term.value.isdecimal()
        and term.end - term.start > len(term.value) + (len(term.value) > 3)
    )
