"""What the readers of history files share: a table with a header, and what is found in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple, cast

from planner.core.errors import Refused
from planner.core.formats import cells
from planner.core.formats.wording import meaning_of
from planner.core.i18n import gettext as _
from planner.core.progress.trend import Weight
from planner.core.text import words
from planner.core.workout.log import FIRST_DAY, NamedSet, Unit
from planner.core.workout.vocabulary import Muscle

WORDS = "history"
_NUMBER = re.compile(r"\+?(\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:[eE]([+-]?0?\d))?\s*([^\W\d]*)\.?")
_MAY_BE_THOUSANDS = re.compile(r"[1-9],\d{3}")


class UnitNeeded(Refused):
    code = "unit_needed"

    def __init__(self) -> None:
        super().__init__(_("This file does not say its unit. Are its weights in kg or lb?"))


class Skipped(NamedTuple):
    row: int
    reason: str


@dataclass
class History:
    sets: list[NamedSet] = field(default_factory=list)
    muscles: dict[str, Muscle] = field(default_factory=dict)
    """By the name of an exercise, where the file says."""
    notes: dict[date, str] = field(default_factory=dict)
    weights: list[Weight] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


@dataclass
class Table:
    rows: Sequence[Sequence[str]]
    """All of the file's, so that a reader can see what stands above the header."""
    header_at: int
    unit: Unit | None
    """The person's answer, for a file that names none."""
    today: date

    @cached_property
    def header(self) -> Sequence[str]:
        return self.rows[self.header_at]

    def columns(self, wording: str) -> dict[str, int]:
        """The place of the first heading with each meaning in that table of `history.toml`."""
        found: dict[str, int] = {}
        for at, heading in enumerate(self.header):
            bare = " ".join(word for word in words(heading) if not unit_in(word))
            if meaning := meaning_of(bare, WORDS, wording):
                found.setdefault(meaning, at)
        return found

    def records(self, columns: dict[str, int]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's number, as a spreadsheet shows it, and its cells by meaning."""
        width = len(self.header)
        for number, row in enumerate(self.rows[self.header_at + 1 :], self.header_at + 2):
            if any(row) and row != self.header:
                record = {name: row[at] if at < len(row) else "" for name, at in columns.items()}
                yield number, record | ({"overflow": "yes"} if any(row[width:]) else {})


class Dates:
    """Reads one column, whose dates tell each other whether the day or the month comes first."""

    def __init__(self, texts: set[str], today: date) -> None:
        self._order, self._today = cells.date_order(texts), today
        self._read: dict[str, date] = {}

    def read(self, text: str) -> date:
        if text not in self._read:
            if (day := cells.date_in(text, self._order)) is None:
                raise Refused(_("It has no date."))
            # The file may come from a time zone that is a day ahead.
            if day < FIRST_DAY or (day - self._today).days > 1:
                raise Refused(_("“%(text)s” is in the future, or too long ago.") % {"text": text[:60]})
            self._read[text] = day
        return self._read[text]


def unit_in(text: str) -> Unit | None:
    units = (meaning_of(word, WORDS, "units") for word in words(text[:60]))
    return cast(Unit | None, next(filter(None, units), None))


def number_in(text: str) -> tuple[float, Unit | None]:
    """With a point or a comma for decimals, and perhaps a unit of weight. A blank is zero."""
    if not text:
        return 0, None
    found = _NUMBER.fullmatch(text)
    if not found and cells.is_blank(text):
        return 0, None
    if not found or _MAY_BE_THOUSANDS.fullmatch(found[1]) or (found[3] and not unit_in(found[3])):
        raise Refused(_("“%(text)s” is not a plain number. Write it like 62.5.") % {"text": text[:60]})
    return float(f"{found[1].replace(',', '.')}e{found[2] or 0}"), unit_in(found[3]) if found[3] else None


def refuse_overflow(record: dict[str, str]) -> None:
    if "overflow" in record:
        raise Refused(_("It has more cells than the header."))
