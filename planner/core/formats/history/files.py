"""A history file's kind, told by its header."""

import io
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice
from typing import IO

from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.core.formats import cells
from planner.core.formats.decoding import text_of
from planner.core.formats.history.table import History, Table
from planner.core.formats.history.weights import read_weights
from planner.core.formats.history.workouts import read_workouts
from planner.core.formats.sheets import Row
from planner.core.formats.tables import SEPARATORS, CsvRows, worksheets
from planner.core.i18n import figure
from planner.core.i18n import gettext as _
from planner.core.workout.log import Unit

READERS: list[Callable[[Table], History | None]] = [read_workouts, read_weights]
"""Each returns None for a header of another kind. Workouts come first: they have dates and weights too."""
_HEADER_WITHIN_ROWS = 30


def read_history(file: IO[bytes], unit: Unit | None, today: date) -> History:
    content = file.read(limits.HISTORY_BYTES + 1)
    if len(content) > limits.HISTORY_BYTES:
        raise TooLarge(_("A file can have %(limit)s MB.") % {"limit": limits.HISTORY_BYTES // 1024**2})
    for sheet in _sheets(io.BytesIO(content), is_workbook=content.startswith(b"PK\x03\x04")):
        head = _first_rows(sheet)
        for at in range(len(head)):
            for read in READERS:
                if read(Table(head[: at + 1], at, unit, today)) is not None:
                    return read(Table(_all_rows(sheet), at, unit, today)) or History()
    raise Refused(
        _(
            "This is no file of workouts or weights. Export it as CSV from your app, "
            "or give it a first row such as “Date, Weight” or “Date, Exercise, Weight, Reps”."
        ),
        "unknown_format",
    )


def _sheets(file: IO[bytes], is_workbook: bool) -> Iterator[Iterable[Row]]:
    """Each tab of a workbook, or the text under each separator."""
    if is_workbook:
        yield from worksheets(file, limits.HISTORY_ROWS + _HEADER_WITHIN_ROWS + 1)
        return
    try:
        text = io.StringIO(text_of(file).read())
    except UnicodeError:
        return
    yield from (CsvRows(text, separator) for separator in SEPARATORS)


def _tidy(row: Row) -> list[str]:
    texts = [cells.unguarded(text.strip()) for text in row]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _first_rows(sheet: Iterable[Row]) -> list[list[str]]:
    """As many as can be read: under the wrong separator, quotation marks do not pair up."""
    rows: list[list[str]] = []
    try:
        rows.extend(map(_tidy, islice(sheet, _HEADER_WITHIN_ROWS)))
    except Refused:
        return rows
    return rows


def _all_rows(sheet: Iterable[Row]) -> list[list[str]]:
    most = limits.HISTORY_ROWS + _HEADER_WITHIN_ROWS
    rows = list(map(_tidy, islice(sheet, most + 1)))
    if len(rows) > most:
        raise TooLarge(_("A list can have %(limit)s rows.") % {"limit": figure(limits.HISTORY_ROWS)})
    return rows
