"""A message as the terms that the grammar reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from planner.core.week.context import WeekContext
from planner.core.week.plan import Week
from planner.core.week.reader.dates import with_weekdays
from planner.core.week.reader.idioms import plainly
from planner.core.week.reader.names import Names
from planner.core.week.reader.people import with_people
from planner.core.week.reader.ranges import with_open_ranges
from planner.core.words.numbers import join_numbers
from planner.core.words.phrases import Term, load_phrases

DAYS = frozenset({"day", "days", "week", "elsewhen"})
PLACES = DAYS | {"meal", "meals", "all", "everything", "rest", "gaps"}
WISHES = frozenset(
    {"food", "quality", "diet", "meat", "red_meat", "protein", "carbs", "calories", "effort", "powder"}
    | {"observance"}
)
LINKS = frozenset({"with", "for", "through"})
_SILENT = frozenset({"filler", "polite", "the", "symbol", "ordinal"})


@dataclass(frozen=True)
class Message:
    text: str
    terms: list[Term]
    definite: frozenset[int]
    """Where the terms start that follow "the" or a day's name: "the curry" is one that is in the week."""
    week: Week
    context: WeekContext


def read_message(text: str, week: Week, context: WeekContext, today: date) -> Message:
    names = Names(context)
    terms = names.marked(load_phrases("common", "week").scan(text, spare=names.knows), text)
    terms = with_weekdays(join_numbers(list(_unpacked(terms, text))), text, week, today)
    definite = frozenset(
        term.start
        for before, term in pairwise(terms)
        if before.kind == "the"
        or (before.kind == "day" and text[before.start : before.end][-2:] in ("'s", "’s", "ys"))
    )
    spoken = plainly([term for term in terms if term.kind not in _SILENT], text)
    return Message(text, with_open_ranges(with_people(spoken), week), definite, week, context)


def _unpacked(terms: Sequence[Term], text: str) -> Iterator[Term]:
    for term in terms:
        if term.kind == "several":
            for part in term.value.split():
                kind, value = part.split(":")
                yield term._replace(kind=kind, value=value)
        elif term.kind == "if" and text[term.start : term.end].lower() == "sí":
            yield term._replace(kind="filler")
        else:
            yield term


def kinds(terms: Sequence[Term]) -> set[str]:
    return {term.kind for term in terms}
