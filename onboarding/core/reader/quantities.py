"""The numbers of a message with their units, however they are written: 5'10", 12 st 4, 1m80, 3-4 days."""

from collections.abc import Iterator
from typing import NamedTuple

from onboarding.core.reader.scan import Scan

_FOOT_MARKS, _INCH_MARKS = "'’‘′´`", '"”“″'
_SMALLER = {"ft": ("inches", 12), "stone": ("lb", 14), "m": ("cm", 100), "hours": ("minutes", 60)}
# Words that are a unit only straight after a number.
_AFTER_A_NUMBER = {
    "yo": "age",
    "y": "age",
    "workouts": "days",
    "entrenamientos": "days",
    "′": "ft",
    "″": "inches",
}
# Articles that count as one before these units.
_ONE_AFTER = {"a": ("years", "stone", "snacks"), "la": ("snacks",)}
_HUGE = 1e6


class Quantity(NamedTuple):
    value: float
    unit: str
    """Empty for a bare number."""
    first: int
    last: int
    """The places of its first and last terms."""


def quantities(scan: Scan) -> Iterator[Quantity]:
    at = 0
    while at < len(scan.terms):
        found = _simple(scan, at)
        if found is None:
            at += 1
            continue
        found = _with_second_part(scan, found)
        yield found
        at = found.last + 1


def _simple(scan: Scan, at: int) -> Quantity | None:
    term = scan[at]
    if term.kind == "span":
        return Quantity(float(term.value), "minutes", at, at)
    if term.kind == "count" or scan[at + 1].value in _ONE_AFTER.get(scan.typed(term), ()):
        if scan.typed(term) == "once":
            return Quantity(1, "times", at, at) if scan[at + 1].kind in ("weekly", "daily") else None
        return Quantity(1, scan[at + 1].value, at, at + 1) if scan[at + 1].kind == "unit" else None
    if scan.typed(term) == "metro" and scan[at + 1].kind == "number":
        return Quantity(1, "m", at, at)  # "metro setenta"
    if term.kind != "number":
        return None
    value, last = min(float(term.value), _HUGE), at
    if scan[last + 1].kind == "half":
        value, last = value + 0.5, last + 1
    unit, last = _unit_after(scan, last)
    if scan.typed(term) == "twice":
        unit = "times"
    if unit and scan[last + 1].kind == "half":
        value, last = value + 0.5, last + 1
    return Quantity(value, unit, at, last)


def _unit_after(scan: Scan, at: int) -> tuple[str, int]:
    mark = scan.text[scan[at].end : scan[at].end + 2]
    if mark[:1] and (mark[0] in _INCH_MARKS or mark in ("''", "’’")) and float(scan[at].value or 0) > 0:
        return ("inches", at + (mark[0] == "″")) if scan[at].kind == "number" else ("", at)
    if mark[:1] and mark[0] in _FOOT_MARKS and mark[1:] != "s":
        return "ft", at + (mark[0] == "′")
    following = at + 1 + (scan[at + 1].kind == "dash" or scan.typed(scan[at + 1]) in ("+", "ish"))
    term, word = scan[following], scan.typed(scan[following])
    if term.kind == "unit":
        return term.value, following
    if word == "in" and scan[following + 1].kind not in ("filler", "word", "location"):
        return "inches", following
    if word in _AFTER_A_NUMBER and (word != "y" or term.start == scan[at].end):
        return _AFTER_A_NUMBER[word], following
    return "", at


def _with_second_part(scan: Scan, first: Quantity) -> Quantity:
    link = scan[first.last + 1].kind
    linked = link in ("and", "dash", "through", "or") or scan.typed(scan[first.last + 1]) in ("/", "con")
    second = _simple(scan, first.last + 1 + linked)
    if second is None:
        return first
    unit = first.unit
    if not unit and not linked and first.value in (1, 2, 3) and 10 <= second.value < 100:
        in_pounds = first.value > 1 or _follows_feet(scan, first)
        if second.unit == "lb" or (not second.unit and "weight_kg" in scan.asked and in_pounds):
            return Quantity(first.value * 100 + second.value, "lb", first.first, second.last)  # "one forty"
    if unit == "inches" and not linked and _is_feet_and_inches(scan, first, second):
        unit = "ft"  # 5"7
    if (
        first.value == 1
        and unit in ("", "ft")
        and 30 <= second.value < 100
        and second.unit in ("", "m", "cm")
    ):
        unit = "m"  # "1'80", "uno ochenta"
    elif not unit and _is_feet_and_inches(scan, first, second):
        unit = "ft"
    if unit in _SMALLER and link not in ("through", "or"):
        smaller, parts = _SMALLER[unit]
        fits = second.unit in ("", smaller) or (unit, second.unit) in (("m", "m"), ("hours", "m"))
        if fits and second.value < parts and (unit != "m" or first.value <= 2):
            return Quantity(first.value + second.value / parts, unit, first.first, second.last)
    is_range = link in ("dash", "through", "or") or (
        linked and link != "and" and second.value == first.value + 1
    )
    if is_range and unit in ("", second.unit) and first.value < second.value <= 2 * first.value:
        return Quantity(first.value, second.unit, first.first, second.last)
    return first


def _follows_feet(scan: Scan, quantity: Quantity) -> bool:
    """Whether the message opened with a height such as "five three", so that this is no second one."""
    opening = scan.places("number")[0]
    return opening < quantity.first and 4 <= float(scan[opening].value) < 8


def _is_feet_and_inches(scan: Scan, first: Quantity, second: Quantity) -> bool:
    about_height = "height_cm" in scan.asked or scan[first.first - 1].kind == "self"
    return about_height and 4 <= first.value <= 7 and second.value < 12 and second.unit in ("", "inches")
