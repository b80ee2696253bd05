"""A spreadsheet's cells, as people spell them. What cannot be read is refused, never guessed."""

import json
import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from planner.core.errors import Refused
from planner.core.foods.amounts import read_number
from planner.core.formats.wording import meaning_of
from planner.core.i18n import gettext as _
from planner.core.text import words

DateOrder = Literal["day", "month"]
_TICKS = {"✓": True, "✔": True, "☑": True, "✅": True, "✗": False, "✘": False, "☐": False, "❌": False}
_TIME = re.compile(r"[T ,]+\d{1,2}:\d\d.*")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d{1,2})[-/. ](\d{1,2})|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/. ]) ?(\d{1,2})[-/. ] ?(\d{4}|\d\d)")
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guarded(text: str) -> str:
    """With the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_blank(text: str) -> bool:
    return not text.strip("-–—?. ") or bool(meaning_of(text, "sheets", "blank"))


def list_in(text: str) -> list[str] | None:
    """A cell that holds a JSON list of texts."""
    try:
        items = json.loads(text) if text.startswith("[") else None
    except (ValueError, RecursionError):
        return None
    return items if isinstance(items, list) and all(isinstance(item, str) for item in items) else None


def answer_in(text: str) -> bool | None:
    if is_blank(text):
        return None
    if text[0] in _TICKS:
        return _TICKS[text[0]]
    if answer := meaning_of(re.sub(r"[.,]0+$", "", text), "sheets", "answer"):
        return answer == "yes"
    raise Refused(_("“%(text)s” is neither yes nor no.") % {"text": text})


def effort_in(text: str) -> int | None:
    if is_blank(text):
        return None
    if named := meaning_of(text, "sheets", "effort"):
        return int(named)
    out_of = re.fullmatch(r"(.{1,5}?) ?(?:/|out of|of|de) ?(5|10)", text)
    number = read_number(out_of[1] if out_of else re.sub(r" [-–(]?\s?[^\W\d].*", "", text))
    if number and out_of:
        number *= 10 / int(out_of[2])
    if number is None or not 1 <= number <= 10:
        raise Refused(_("“%(text)s” is not an effort from 1 to 10.") % {"text": text})
    return int(number + 0.5)


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """Which comes first in a column of dates, if those that can be read only one way agree."""
    orders: set[DateOrder] = set()
    for text in texts:
        if found := _YEAR_LAST.fullmatch(_TIME.sub("", text[:60])):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                orders.add("day" if first > 12 else "month")
    return orders.pop() if len(orders) == 1 else None


def date_in(text: str, order: DateOrder | None) -> date | None:
    if is_blank(text):
        return None
    bare = _TIME.sub("", text[:60])
    if serial := _SERIAL.fullmatch(bare):
        return _SERIAL_ZERO + timedelta(days=int(serial[1]))
    try:
        year, month, day = _date_parts(bare, order)
        return date(year + 2000 if year < 100 else year, month, day)
    except (ValueError, OverflowError):
        raise Refused(
            _("“%(text)s” is not a whole date. Write it like 2027-03-08.") % {"text": text}
        ) from None


def _date_parts(text: str, order: DateOrder | None) -> tuple[int, int, int]:
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in found.groups() if part)
        return year, month, day
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        if max(first, second) > 12 or first == second:
            return year, min(first, second), max(first, second)
        if order is None and found[2] != ".":  # Only those who put the day first write dots.
            raise Refused(
                _("In “%(text)s” either number could be the month. Write it like 2027-03-08.")
                % {"text": text}
            )
        return (year, first, second) if order == "month" else (year, second, first)
    # The last one, since "mar" is also a Spanish Tuesday.
    months = [m for word in words(re.sub(r"\d", " ", text)) if (m := meaning_of(word, "sheets", "month"))]
    day, year = map(int, re.findall(r"\d+", text))
    if not months:
        raise ValueError(text)
    return (day, int(months[-1]), year) if day > 31 else (year, int(months[-1]), day)
