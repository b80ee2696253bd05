"""The rows of CSV files and Excel workbooks."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Any

from planner.core.errors import Refused
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.sheets import MOST_COLUMNS, Row, Sheet, find_header, read_names
from planner.core.formats.unused import Unused
from planner.core.i18n import figure
from planner.core.i18n import gettext as _

SEPARATORS = ",;\t|"
_LONGEST_LINE = 4 * 1024**2
_MOST_ROWS = 2**20  # As in Excel
_END = "\x1aend"

csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_LINE))


def no_header() -> Refused:
    return Refused(
        _("No column of names was found. Give the list a first row such as: Name, Type, Effort."), "no_header"
    )


@dataclass(frozen=True)
class CsvRows:
    text: IO[str]
    separator: str

    def __iter__(self) -> Iterator[Row]:
        self.text.seek(0)
        lines = (line.replace("\0", "").rstrip("\x1a") for line in iter(self._line, ""))
        number = 0
        try:
            for row in csv.reader(chain(lines, [_END]), delimiter=self.separator, skipinitialspace=True):
                number += 1
                if row == [_END]:
                    return
                if number > _MOST_ROWS or (row and row[-1].endswith(_END)):
                    break
                yield row
        except csv.Error:
            number += 1
        if number > _MOST_ROWS:
            raise Refused(_("A list can have %(limit)s rows.") % {"limit": figure(_MOST_ROWS)})
        raise Refused(_("Row %(number)s opens a quotation mark that is never closed.") % {"number": number})

    def _line(self) -> str:
        return self.text.readline(_LONGEST_LINE)


def csv_sheet(text: IO[str], head: str) -> Sheet | None:
    """With the separator that makes most sense of a header in `head`, the start of the text."""

    def fields_named(separator: str) -> int:
        rows = csv.reader(io.StringIO(head.replace("\0", "")), delimiter=separator, skipinitialspace=True)
        return len(find_header(rows)[1])

    separator = max(SEPARATORS, key=fields_named)
    named = fields_named(separator)
    if named == 1:  # The header may still have other columns, or else commas are part of the names.
        header = head.splitlines()[find_header(csv.reader(io.StringIO(head), delimiter=separator))[0] - 1]
        separator = separator if separator in header else "\x1f"
    return Sheet(CsvRows(text, separator)) if named else None


@dataclass(frozen=True)
class _WorksheetRows:
    worksheet: Any

    def __iter__(self) -> Iterator[Row]:
        self.worksheet.reset_dimensions()  # Some programs state them wrongly.
        blank = [""] * MOST_COLUMNS
        for values in self.worksheet.iter_rows(max_row=None, values_only=True):
            texts = ["" if value is None else str(value) for value in values[:MOST_COLUMNS]]
            yield texts and [text.replace("_x000D_", "") for text in texts] + blank[len(texts) :]


def read_workbook(
    file: IO[bytes], meanings: Mapping[str, str], unused: Unused
) -> Iterator[FoundRecipe | Unreadable]:
    from openpyxl import load_workbook  # Slow to load, and seldom needed.

    try:
        workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        visible = [tab for tab in workbook.worksheets if tab.sheet_state == "visible"]
        sheets = [(tab, Sheet(_WorksheetRows(tab), tab.title)) for tab in visible]
        if not any(sheet.columns for _tab, sheet in sheets):
            rows = (";".join(filter(None, row)) for tab in visible for row in _WorksheetRows(tab))
            if not (names := read_names(rows)):
                raise no_header()
            yield from names
            return
        for tab, sheet in sheets:
            if sheet.columns:
                yield from sheet.read(meanings, unused)
            elif any(map(any, _WorksheetRows(tab))):
                unused.add_file(tab.title)
    except Refused:
        raise
    except Exception as error:  # A damaged workbook fails anywhere within openpyxl.
        raise _damaged() from error


def worksheets(file: IO[bytes], most_rows: int) -> Iterator[list[Row]]:
    """The first rows of each visible tab."""
    from openpyxl import load_workbook

    try:
        for tab in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
            if tab.sheet_state == "visible":
                yield list(islice(_WorksheetRows(tab), most_rows))
    except Exception as error:
        raise _damaged() from error


def _damaged() -> Refused:
    return Refused(_("This workbook is damaged. Save it again, or save it as CSV."), "unreadable")
