"""Today, tomorrow and dates, as weekdays of the week that is being planned."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta

from planner.core.week.plan import Week
from planner.core.words.phrases import Term

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_SLASHED = re.compile(r"(\d\d?)/(\d\d?)(?:/\d{2,4})?")
_NOT_A_DATE_BEFORE = ("guests", "people", "times", "meal", "meals", "food", "dish")


def with_weekdays(terms: Sequence[Term], text: str, week: Week, today: date) -> list[Term]:
    """A day outside the week becomes a term of kind "elsewhen"."""
    dates = [week.date_of(day) for day in week.day_order]
    found: list[Term] = []
    for term in _dated(terms, text, dates, today):
        if found and found[-1].kind == "day" and term.kind in ("date", "elsewhen"):
            # "Tuesday 9th" is one day, and none of this week if the two disagree.
            agree = found[-1].value == term.value
            found[-1] = found[-1]._replace(kind="day" if agree else "elsewhen", end=term.end)
        else:
            found.append(term._replace(kind="day") if term.kind == "date" else term)
    return found


def _dated(terms: Sequence[Term], text: str, dates: list[date], today: date) -> Iterator[Term]:
    end = 0
    for at, term in enumerate(terms):
        if term.start < end:
            continue
        if written := _written_date(terms, at, text):
            fits, end = written
            day = next((str(each.weekday()) for each in dates if fits(each)), "")
            yield Term("date" if day else "elsewhen", day, term.start, end)
        elif term.kind == "in_days":
            then = today + timedelta(days=int(term.value))
            yield term._replace(kind="date" if then in dates else "elsewhen", value=str(then.weekday()))
        elif term.kind == "next_days":
            coming = [today + timedelta(days=ahead + 1) for ahead in range(int(term.value))]
            days = [each for each in coming if each in dates]
            yield term._replace(kind="days" if days else "elsewhen", value=_weekdays(days))
        elif term.kind == "next_week":
            yield term._replace(kind="week" if dates[0] > today else "elsewhen")
        elif term.kind == "rest_of_week" and dates[0] < today <= dates[-1]:
            yield term._replace(kind="days", value=_weekdays([d for d in dates if d >= today]))
        else:
            yield term._replace(kind="rest") if term.kind == "rest_of_week" else term


def _weekdays(dates: Sequence[date]) -> str:
    return "".join(str(each.weekday()) for each in dates)


def _written_date(terms: Sequence[Term], at: int, text: str) -> tuple[Callable[[date], bool], int] | None:
    """A test for the date that starts at this term, and where its text ends."""
    term, after = terms[at], [*terms[at + 1 : at + 5], *[Term("", "", 0, 0)] * 4]
    if term.kind == "month" and after[0].kind == "number":
        last = after[1] if after[1].kind == "ordinal" else after[0]
        return (lambda day: (str(day.month), str(day.day)) == (term.value, after[0].value)), last.end
    if term.kind != "number" or not term.value.isdecimal() or len(term.value) > 4:
        return None
    if iso := _ISO.match(text, term.start):
        return (lambda day: day.isoformat() == iso[0]), iso.end()
    if slashed := _SLASHED.match(text, term.start):
        # Whichever of day and month comes first, at most one reading lies in the week.
        numbers = sorted(map(int, slashed.groups()))
        return (lambda day: sorted((day.day, day.month)) == numbers), slashed.end()
    number = int(term.value)
    tail = [each for each in after[:3] if each.kind not in ("ordinal", "filler")]
    if tail and tail[0].kind == "month":
        return (lambda day: (day.day, str(day.month)) == (number, tail[0].value)), tail[0].end
    if after[0].kind == "ordinal":
        return (lambda day: day.day == number), after[0].end
    led = re.search(r"\b(el|del|al|d[ií]a) $", text[max(0, term.start - 5) : term.start], re.IGNORECASE)
    if led and after[0].kind not in _NOT_A_DATE_BEFORE:
        return (lambda day: day.day == number), term.end
    return None
