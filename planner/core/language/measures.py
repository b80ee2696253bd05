"""Quantities in several parts, however they are written: 5'10", 12 st 4, 1m80, 3-4 days, 2 more days."""

from collections.abc import Iterator, Sequence

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount, join_numbers, join_units

_FOOT_MARKS, _INCH_MARKS = "'’‘′´`", ('"', "”", "“", "″", "''", "’’")
# The units that a smaller number may follow, and how many of that make one.
_PARTS = {"inches 12": 12, "lb 14": 14, "cm 100": 100, "minutes 60": 60}
_ARTICLES = ("a", "an", "un", "una")
_RANGING = (Kind.DASH, Kind.THROUGH, Kind.OR)


def join_measures(terms: Sequence[Term], text: str, counted: Sequence[str] = ()) -> list[Term]:
    """As `join_units`. A range is its lower end. An article counts as one before the units in `counted`."""
    found = list(_with_marks(join_numbers(terms), text, counted))
    for at in reversed(range(len(found))):
        first, second, third = [*found[at : at + 3], *[Term("", "", 0, 0)] * 2][:3]
        if first.kind != Kind.NUMBER:
            continue
        if "half" in (second.kind, third.kind if second.kind == Kind.UNIT else ""):
            rest = [each for each in (second, third) if each.kind not in ("half", "")]
            found[at : at + 3] = [first._replace(value=str(amount(first) + 0.5)), *rest]
        elif second.kind in (Kind.MORE, Kind.LESS) and third.kind == Kind.UNIT:
            found[at + 1 : at + 3] = third, second
        elif second.kind in _RANGING and third.kind == Kind.NUMBER:
            is_a_change = at > 0 and text[found[at - 1].start : found[at - 1].end].lower() == "from"
            if amount(first) < amount(third) <= 2 * amount(first) and not is_a_change:
                found[at : at + 3] = [first._replace(end=third.end)]
        elif second.kind == Kind.UNIT and second.value in _PARTS:
            _add_smaller_part(found, at, text)
    return join_units(found)


def _with_marks(terms: Sequence[Term], text: str, counted: Sequence[str]) -> Iterator[Term]:
    for term, following in zip(terms, [*terms[1:], None], strict=False):
        if following and following.kind == Kind.UNIT and following.value in counted:
            is_one = text[term.start : term.end].lower() in _ARTICLES
            term = term._replace(kind=Kind.NUMBER, value="1") if is_one else term
        yield term
        mark = text[term.end : term.end + 2]
        if term.kind == Kind.NUMBER and mark and mark[1:] != "s":
            # 5"7 is a slip for 5'7, and 1'70 is in metres.
            is_first_part = mark[0] in _FOOT_MARKS or (mark[1:].isdigit() and amount(term) < 8)
            if mark.startswith((*_INCH_MARKS, *_FOOT_MARKS)):
                whole = "cm 100" if amount(term) == 1 else "inches 12"
                unit = whole if is_first_part and mark not in _INCH_MARKS else "inches"
                yield Term(Kind.UNIT, unit, term.end, term.end + 1)


def _add_smaller_part(found: list[Term], at: int, text: str) -> None:
    number, unit = found[at : at + 2]
    start = at + 2 + [each.kind for each in found[at + 2 : at + 3]].count(Kind.AND)
    part, after = [*found[start : start + 2], *[Term("", "", 0, 0)] * 2][:2]
    kind, parts = unit.value.split()[0], _PARTS[unit.value]
    has_unit = (after.kind, after.value) == (Kind.UNIT, kind)
    has_unit |= kind == "inches" and text[after.start : after.end].lower() == "in"
    fits = part.kind == Kind.NUMBER and amount(part) < parts and (kind != "cm" or amount(number) <= 2)
    if fits and (has_unit or after.kind != Kind.UNIT):
        total = number._replace(value=str(amount(number) + amount(part) / parts))
        found[at : start + 1 + has_unit] = total, unit._replace(end=(after if has_unit else part).end)
