"""Weekdays, dates and ranges as people write them. Monday is 0."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, is_hyphen

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)(?:/\d{2,4})?")
_SPANISH_DAY = re.compile(r"\b(el|del|al|d[ií]a) $", re.IGNORECASE)
_OPENERS = (Kind.SINCE, Kind.UNTIL, Kind.BEFORE, Kind.AFTER, Kind.BETWEEN)
_RANGING = (Kind.THROUGH, Kind.DASH, Kind.UNTIL)
_SKIPPED = (Kind.THE, Kind.FILLER)


def span(first: int, last: int) -> list[int]:
    """Both ends and the days between, over a weekend if need be."""
    return [(first + offset) % 7 for offset in range((last - first) % 7 + 1)]


def days_of(term: Term) -> list[int]:
    """A term of kind DAY names one, and one of kind DAYS several."""
    return [int(digit) for digit in term.value] if term.kind in (Kind.DAY, Kind.DAYS) else []


def join_ranges(terms: Sequence[Term], text: str = "") -> list[Term]:
    """Make one DAYS term of "Monday to Wednesday" and, given the text, of "Mon-Wed"."""
    joined: list[Term] = []
    for term in terms:
        back = _range_start(joined, text) if term.kind == Kind.DAY else 0
        if back:
            days = span(int(joined[-back].value), int(term.value))
            joined[-back:] = [Term(Kind.DAYS, "".join(map(str, days)), joined[-back].start, term.end)]
        else:
            joined.append(term)
    return joined


def _range_start(before: Sequence[Term], text: str) -> int:
    back = 3 if before and before[-1].kind == Kind.THE else 2
    if len(before) >= back and before[-back].kind == Kind.DAY and before[1 - back].kind in _RANGING:
        return back
    if before and before[-1].kind == Kind.DAY:
        end = before[-1].end
        return int(is_hyphen(text, end) and text[end] in "-–")
    return 0


def weekdays_in(terms: Sequence[Term], text: str = "") -> list[int]:
    """In order from Monday: "weekdays except Wed" gives 0, 1, 3 and 4, and "not Sundays" the other six."""
    named: set[int] = set()
    left_out: set[int] = set()
    into = named
    for term in join_ranges(terms, text):
        if term.kind in (Kind.EXCEPT, Kind.NOT):
            into = left_out
        elif term.kind in (Kind.STOP, Kind.BUT):
            into = left_out if term.kind == Kind.BUT and len(named) > 4 else named
        into.update(days_of(term))
    return sorted((named or set(range(7) if left_out else ())) - left_out)


def with_dates(terms: Sequence[Term], text: str, dates: Sequence[date], today: date) -> list[Term]:
    """Today, tomorrow and dates, as the weekdays of these `dates`. Any other day is ELSEWHEN."""
    found: list[Term] = []
    for term, is_date in _dated(terms, text, dates, today):
        if is_date and found and found[-1].kind == Kind.DAY and text[term.start].isdigit():
            # "Tuesday 9th" is one day, and none of these if the two disagree.
            agree = found[-1].value == term.value
            found[-1] = found[-1]._replace(kind=Kind.DAY if agree else Kind.ELSEWHEN, end=term.end)
        else:
            found.append(term)
    return found


def _dated(
    terms: Sequence[Term], text: str, dates: Sequence[date], today: date
) -> Iterator[tuple[Term, bool]]:
    end = 0
    for at, term in enumerate(terms):
        if term.start < end:
            continue
        if written := _written_date(terms[at : at + 4], text):
            fits, end = written
            yield _days(term._replace(end=end), [day.weekday() for day in dates if fits(day)]), True
        elif term.kind in (Kind.IN_DAYS, Kind.NEXT_DAYS, Kind.REST_OF_WEEK):
            count = int(term.value or 7)
            first = {Kind.IN_DAYS: count, Kind.NEXT_DAYS: 1}.get(Kind(term.kind), 0)
            last = 366 if term.kind == Kind.REST_OF_WEEK else count
            yield _days(term, [day.weekday() for day in dates if first <= (day - today).days <= last]), False
        elif term.kind == Kind.NEXT_WEEK:
            yield term._replace(kind=Kind.WEEK if dates[0] > today else Kind.ELSEWHEN), False
        else:
            yield term, False


def _written_date(terms: Sequence[Term], text: str) -> tuple[Callable[[date], bool], int] | None:
    """A test for the date that starts at the first term, and where its text ends."""
    term, after = terms[0], [*terms[1:], *[Term("", "", 0, 0)] * 3]
    if term.kind == Kind.MONTH and after[0].kind == Kind.NUMBER:
        last = after[1] if after[1].kind == Kind.ORDINAL else after[0]
        return (lambda day: (str(day.month), str(day.day)) == (term.value, after[0].value)), last.end
    if term.kind != Kind.NUMBER or not term.value.isdecimal() or len(term.value) > 4:
        return None
    if iso := _ISO.match(text, term.start):
        return (lambda day: day.isoformat() == iso[0]), iso.end()
    if slashed := _SLASHED.match(text, term.start):
        # Whichever of day and month comes first, at most one reading lies in a week.
        numbers = sorted(map(int, slashed.groups()))
        return (lambda day: sorted((day.day, day.month)) == numbers), slashed.end()
    number = int(term.value)
    tail = next(each for each in after if each.kind not in (Kind.ORDINAL, Kind.FILLER))
    if tail.kind == Kind.MONTH:
        return (lambda day: (day.day, str(day.month)) == (number, tail.value)), tail.end
    if after[0].kind == Kind.ORDINAL:
        return (lambda day: day.day == number), after[0].end
    is_led = _SPANISH_DAY.search(text, max(0, term.start - 5), term.start) and after[0].kind != Kind.UNIT
    return ((lambda day: day.day == number), term.end) if is_led else None


def with_open_ranges(terms: Sequence[Term], order: Sequence[int]) -> list[Term]:
    """Make one term of "from Thursday on", "before Friday" or "every other day". `order` is the week's."""
    found: list[Term] = []
    for term in terms:
        found.append(term)
        at = max((at for at in range(-min(6, len(found)), 0) if found[at].kind in _OPENERS), default=-2)
        said = [each for each in found[at:] if each.kind not in _SKIPPED]
        places = [order.index(int(each.value)) for each in said if each.kind == Kind.DAY]
        days: Sequence[int]
        match [each.kind for each in said]:
            case [Kind.SINCE, Kind.DAY] | [Kind.DAY, Kind.ONWARDS]:
                days = order[places[0] :]
            case [Kind.UNTIL, Kind.DAY]:
                days = order[: places[0] + 1]
            case [Kind.BEFORE, Kind.DAY]:
                days = order[: places[0]]
            case [Kind.AFTER, Kind.DAY]:
                days = order[places[0] + 1 :]
            case [Kind.BETWEEN, Kind.DAY, Kind.AND, Kind.DAY]:
                days = order[places[0] : places[1] + 1]
            case [Kind.ALTERNATE, Kind.DAYS] | [Kind.DAYS, Kind.ALTERNATE]:
                days = [day for day in order if any(day in days_of(each) for each in said)][::2]
            case _:
                continue
        found[at:] = [_days(said[0]._replace(end=term.end), days)]
        if len(found) > 1 and found[-2].kind == Kind.ALTERNATE:
            found[-2:] = [_days(found[-1]._replace(start=found[-2].start), days[::2])]
    return [_days(term, order[::2]) if term.kind == Kind.ALTERNATE else term for term in found]


def _days(term: Term, days: Sequence[int]) -> Term:
    kind = Kind.DAY if len(days) == 1 else Kind.DAYS if days else Kind.ELSEWHEN
    return term._replace(kind=kind, value="".join(map(str, days)))
