"""Workout files, where a set is a row: Strong, Hevy, FitNotes, our own export and their like."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import cast

from planner.core.errors import Refused
from planner.core.formats import cells
from planner.core.formats.history.table import (
    WORDS,
    Dates,
    History,
    Skipped,
    Table,
    UnitNeeded,
    number_in,
    refuse_overflow,
    unit_in,
)
from planner.core.formats.wording import meaning_of
from planner.core.i18n import gettext as _
from planner.core.text import words
from planner.core.workout import log
from planner.core.workout.log import NamedSet, SetFigures, Unit
from planner.core.workout.names import identify
from planner.core.workout.vocabulary import Muscle

_CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{1,2}):(\d\d)")
_MOST_SETS_IN_A_ROW = 20
_EXPORTED = "Date,Exercise,Set Type,Weight,Weight Unit,Reps,Seconds,Distance,Notes,Workout Notes"
_unit_in = lru_cache(maxsize=64)(unit_in)


def read_workouts(table: Table) -> History | None:
    """None if the header is not that of a workout file."""
    columns = table.columns("workout_columns")
    if not {"date", "reps"} <= set(columns):
        return None
    if "exercise" not in columns:  # Its loads must not be taken for body weights.
        raise Refused(_("No column of exercises was found. Name it Exercise."), "no_header")
    if "weight" not in columns and not {"seconds", "distance"} & set(columns) and len(table.header) > 3:
        raise Refused(_("No column of weights was found. Name it Weight."), "no_header")
    records = list(table.records(columns))
    dates = Dates({record["date"] for _number, record in records}, table.today)
    unit = (unit_in(table.header[columns["weight"]]) if "weight" in columns else None) or table.unit
    distance_unit = " ".join(words(table.header[columns["distance"]])[1:]) if "distance" in columns else ""
    found = History()
    for number, record in records:
        if _meaning(record.get("kind", ""), "set_kinds") == "no_set":
            continue
        try:
            refuse_overflow(record)
            lifted = NamedSet(
                dates.read(record["date"]), _name(record), _figures(record, unit, distance_unit)
            )
            found.sets += [lifted] * max(1, _whole(record.get("sets", ""), _MOST_SETS_IN_A_ROW))
        except UnitNeeded:
            raise
        except Refused as refusal:
            found.skipped.append(Skipped(number, refusal.message))
            continue
        if muscle := _meaning(record.get("category", ""), "categories"):
            found.muscles[lifted.exercise] = cast(Muscle, muscle)
        if note := record.get("workout_note"):
            found.notes.setdefault(lifted.day, note[: log.NOTE_CHARACTERS])
    return found


@lru_cache(maxsize=256)
def _meaning(text: str, table: str) -> str | None:
    return meaning_of(text, WORDS, table)


def _name(record: dict[str, str]) -> str:
    if not 0 < len(record["exercise"]) <= log.NAME_CHARACTERS:
        raise Refused(_("An exercise needs a name of at most 100 characters."))
    return record["exercise"]


def _figures(record: dict[str, str], usual_unit: Unit | None, distance_unit: str) -> SetFigures:
    weight, unit = number_in(record.get("weight", ""))
    if _is_lost(record.get("weight", ""), record["exercise"]):
        message = _("“%(text)s” is not a weight. For a set without one, leave the cell empty.")
        raise Refused(message % {"text": record["weight"][:60]})
    if weight and not unit and (named := record.get("unit")) and not (unit := _unit_in(named)):
        raise Refused(_("“%(text)s” is neither kg nor lb.") % {"text": named[:60]})
    if weight and not (unit or usual_unit):
        raise UnitNeeded
    if (weight_kg := log.to_kg(weight, unit or usual_unit or "kg")) > log.MOST_KG:
        raise Refused(_("“%(text)s” is too large.") % {"text": record["weight"]})
    reps, seconds = _whole(record["reps"], log.MOST_REPS), _seconds(record.get("seconds", ""))
    distance = record.get("distance", "")
    distance = f"{distance} {record.get('distance_unit') or distance_unit}" if distance.strip("0.,") else ""
    if not (weight or reps or seconds or distance):
        raise Refused(_("It has no weight, reps, time or distance."))
    return SetFigures(
        weight_kg=weight_kg,
        reps=reps,
        seconds=seconds,
        distance=distance.strip()[:40],
        kind="warm_up" if _meaning(record.get("kind", ""), "set_kinds") == "warm_up" else "work",
        note=record.get("note", "")[: log.NOTE_CHARACTERS],
    )


@lru_cache(maxsize=1024)
def _is_lost(weight: str, exercise: str) -> bool:
    """A word such as "n/a" is right for a push-up. For a bench press, it hides a load."""
    if not (weight.strip("-–— ") and cells.is_blank(weight)):
        return False
    known = identify(exercise).known
    return known is None or (known.is_lift and known.is_loaded)


def _whole(text: str, most: int) -> int:
    number, unit = number_in(text)
    if unit or number % 1:
        raise Refused(_("“%(text)s” is not a whole number.") % {"text": text})
    if number > most:
        raise Refused(_("“%(text)s” is too large.") % {"text": text})
    return int(number)


def _seconds(text: str) -> int:
    if clock := _CLOCK.fullmatch(text):
        seconds = int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + int(clock[3])
    else:
        seconds = round(number_in(text)[0])
    if seconds > log.MOST_SECONDS:
        raise Refused(_("“%(text)s” is too large.") % {"text": text})
    return seconds


def workouts_csv(sets: Iterable[NamedSet], notes: Mapping[date, str], unit: Unit) -> str:
    """It reads back as the same sets."""
    out, unwritten = io.StringIO(), dict(notes)
    writer = csv.writer(out)
    writer.writerow(_EXPORTED.split(","))
    for day, exercise, each in sets:
        kind = "warmup" if each.kind == "warm_up" else "normal"
        numbers = (f"{log.from_kg(each.weight_kg, unit):g}", unit, each.reps, each.seconds)
        texts = map(cells.guarded, (each.distance, each.note, unwritten.pop(day, "")))
        writer.writerow((day, cells.guarded(exercise), kind, *numbers, *texts))
    # The mark tells Excel that this is UTF-8.
    return "\ufeff" + out.getvalue()
