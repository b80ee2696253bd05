"""Files of body weights: MyFitnessPal, Cronometer, Withings, Libra, openScale, and any dates with weights."""

import re
from collections.abc import Iterable
from datetime import date

from planner.core.body_units import exact_kg_from_lb, lb_from_kg
from planner.core.errors import Refused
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
from planner.core.progress.trend import Weight
from planner.core.workout.log import Unit

_TIME = re.compile(r"(\d{1,2}):(\d\d)(?::[\d.]+)?\s*([ap])?", re.IGNORECASE)
_UNIT_ABOVE = re.compile(r"#?\s*(?:units?|unidad(?:es)?)\b", re.IGNORECASE)


def read_weights(table: Table) -> History | None:
    """None if the header is not that of a weight file. Of several on a day, the earliest is kept."""
    columns = table.columns("weight_columns")
    if "weight" not in columns and {"metric", "amount"} <= set(columns):
        columns["weight"] = columns["amount"]
    else:
        columns.pop("metric", None)
    if "date" not in columns and "time" in columns:
        columns["date"] = columns["time"]
    if not {"date", "weight"} <= set(columns) or "lifting" in columns:
        return None
    records = [(number, record) for number, record in table.records(columns) if _has_a_weight(record)]
    dates = Dates({record["date"] for _number, record in records}, table.today)
    above = (" ".join(row) for row in table.rows[: table.header_at])
    stated = [table.header[columns["weight"]], *filter(_UNIT_ABOVE.match, above)]
    unit: Unit | None = next((each for text in stated if (each := unit_in(text))), table.unit)
    found, earliest = History(), dict[date, tuple[int, float]]()
    for number, record in records:
        try:
            refuse_overflow(record)
            day, kg = dates.read(record["date"]), _kg(record, unit)
            if day > table.today:
                raise Refused(_("“%(text)s” is in the future, or too long ago.") % {"text": day})
        except UnitNeeded:
            raise
        except Refused as refusal:
            found.skipped.append(Skipped(number, refusal.message))
            continue
        minute = _minute(f"{record.get('time', '')} {record['date']}")
        if day not in earliest or minute < earliest[day][0]:
            earliest[day] = minute, kg
    found.weights = [Weight(day, kg) for day, (_at, kg) in sorted(earliest.items())]
    return found


def _has_a_weight(record: dict[str, str]) -> bool:
    """Other rows hold another measurement, such as a waist or a pulse."""
    if "metric" in record and meaning_of(record["metric"], WORDS, "weight_columns") != "weight":
        return False
    return bool(record["weight"].strip("-– "))


def _kg(record: dict[str, str], usual_unit: Unit | None) -> float:
    number, unit = number_in(record["weight"])
    if not number:
        raise Refused(
            _("“%(text)s” is not a plain number. Write it like 62.5.") % {"text": record["weight"][:60]}
        )
    if not unit and (named := record.get("unit")) and not (unit := unit_in(named)):
        raise Refused(_("“%(text)s” is neither kg nor lb.") % {"text": named[:60]})
    if not (unit := unit or usual_unit):
        raise UnitNeeded
    kg = exact_kg_from_lb(number) if unit == "lb" else round(number, 2)
    if not 30 <= kg <= 300:
        message = _("%(number)s %(unit)s is not between 30 and 300 kg.")
        raise Refused(message % {"number": f"{number:g}", "unit": unit})
    return kg


def _minute(text: str) -> int:
    if not (found := _TIME.search(text[:100])):
        return 0
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "p") if found[3] else int(found[1])
    return 60 * hour + int(found[2])


def weights_csv(weights: Iterable[Weight], unit: Unit) -> str:
    rows = (f"{each.date},{lb_from_kg(each.kg) if unit == 'lb' else each.kg:g}\r\n" for each in weights)
    return f"Date,Weight ({unit})\r\n" + "".join(rows)
