"""Changes to how often, how long and on which weekdays a person trains."""

from collections.abc import Iterator, Sequence
from typing import Any

from planner.core.errors import Refused
from planner.core.i18n import gettext as _
from planner.core.words.numbers import join_numbers
from planner.core.words.phrases import Term, values
from planner.core.words.weekdays import days_of, join_ranges
from planner.core.words.wishes import Amount, amounts, settle, wish_for
from planner.core.workout.preferences import DAYS_RANGE, MINUTES_RANGE, WorkoutPreferences
from planner.core.workout.splits import schedule

_USUAL_MINUTES = (20, 30, 45, 60, 90, 120, 150, 180)


def timetable_changes(
    text: str, asked: Sequence[list[Term]], preferences: WorkoutPreferences
) -> dict[str, Any]:
    found = [amount for clause in asked for amount in _amounts(clause)]
    units = {amount.unit for amount in found} - {""}
    found = [amount._replace(unit=amount.unit or _unit_of(amount, units)) for amount in found]
    days = settle(
        [each for each in found if each.unit == "days"], preferences.frequency, lambda now, by: now + by
    )
    minutes = settle(
        [each for each in found if each.unit == "minutes"], preferences.duration_minutes, _next_length
    )
    weekdays = _weekdays(text, asked, preferences)
    frequency = (
        round(days) if days is not None else preferences.frequency if weekdays is None else len(weekdays)
    )
    minutes = preferences.duration_minutes if minutes is None else round(minutes)
    if not DAYS_RANGE[0] <= frequency <= DAYS_RANGE[1]:
        raise Refused(_("A programme has 2 to 7 days a week. How many would you like?"), "out_of_range")
    if not MINUTES_RANGE[0] <= minutes <= MINUTES_RANGE[1]:
        raise Refused(_("A session lasts 20 to 180 minutes. How long would you like?"), "out_of_range")
    chosen = preferences.weekdays if weekdays is None else _spread(weekdays, frequency)
    return {
        "frequency": frequency,
        "duration_minutes": minutes,
        "weekdays": chosen if len(chosen) == frequency else (),
    }


def _amounts(clause: Sequence[Term]) -> Iterator[Amount]:
    kinds = [term.kind for term in clause]
    terms = join_numbers([plain for term in clause for plain in _plain(term)])
    # In "20 minutes of cardio" the minutes are not the session's.
    of_cardio = "cardio" in kinds and ("length" in kinds or "of" in kinds[: kinds.index("cardio")][-1:])
    if of_cardio or ("rest" in kinds and "days" not in values(clause, "unit")):
        return
    found = list(amounts(terms))
    for index, amount in enumerate(found):
        if amount.unit == "hours":
            rest = found[index + 1] if index + 1 < len(found) else None
            more = (
                rest.value
                if rest and rest.unit in ("", "minutes") and not rest.sign and "or" not in kinds
                else 0
            )
            hours = amount.value and amount.value * 60 + (more or 0)
            yield amount._replace(unit="minutes", value=hours)
            if more:
                return
        elif not ("length" in kinds and amount.unit == "days" and amount.value is None):
            yield amount


def _plain(term: Term) -> list[Term]:
    """Phrases that hold an amount, as the terms that they stand for."""
    minutes = term._replace(kind="unit", value="minutes")
    if term.kind == "span":
        return [term._replace(kind="number", end=term.start), minutes]
    if term.kind == "count":
        return [term._replace(kind="number")]
    if term.kind == "length":
        return [term._replace(kind=term.value), term._replace(kind="filler"), minutes]
    return [term]


def _unit_of(amount: Amount, units: set[str]) -> str:
    """A bare number is taken only beside a unit: "3 instead of 4 days"."""
    unit = "days" if (amount.value or 0) <= DAYS_RANGE[1] else "minutes"
    return unit if unit in units else ""


def _next_length(minutes: float, sign: int) -> float:
    beyond = [usual for usual in _USUAL_MINUTES[::sign] if (usual - minutes) * sign > 0]
    return beyond[0] if beyond else minutes + sign


def _weekdays(text: str, asked: Sequence[list[Term]], preferences: WorkoutPreferences) -> list[int] | None:
    current = set(schedule(preferences))
    wanted: set[int] = set()
    added: set[int] = set()
    refused: set[int] = set()
    for clause in asked:
        named = [int(term.value) for term in clause if term.kind == "day"]
        if len(named) == 2 and any(term.kind == "move" for term in clause):
            refused.add(named[0])
            added.add(named[1])
            continue
        terms = join_ranges(clause, text)
        for index, term in enumerate(terms):
            into = {"drop": refused, "less": refused, "more": added}.get(wish_for(terms, index), wanted)
            into.update(days_of(term))
    if len(wanted) > 1 and len(wanted) != len(refused):
        return sorted((wanted | added) - refused)
    if not (wanted or added or refused):
        return None
    kept = (current | wanted | added) - refused
    free = [day for day in range(7) if day not in kept | refused]
    while len(kept) < preferences.frequency and free:
        kept.add(max(free, key=lambda day: min((_apart(day, other) for other in kept), default=0)))
        free = [day for day in free if day not in kept]
    return sorted(kept)


def _apart(day: int, other: int) -> int:
    return min((day - other) % 7, (other - day) % 7)


def _spread(weekdays: Sequence[int], frequency: int) -> tuple[int, ...]:
    """So many of these days, evenly spaced: "3 days, on weekdays"."""
    if len(weekdays) < frequency:
        return ()
    return tuple(weekdays[round(turn * (len(weekdays) - 1) / (frequency - 1))] for turn in range(frequency))
