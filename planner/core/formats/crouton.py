"""Crouton's JSON, put into the shape that the other apps share."""

from typing import Any

from planner.core.formats import tidy

_UNITS = {
    "ITEM": "", "GRAMS": "g", "KGS": "kg", "MILLS": "ml", "CENTILITER": "cl", "DECILITER": "dl",
    "LITRES": "l", "TEASPOON": "tsp", "TABLESPOON": "tbsp", "OUNCE": "oz", "POUND": "lb",
}  # fmt: skip


def is_crouton(record: dict[str, Any]) -> bool:
    rows = [*_ordered(record.get("ingredients")), *_ordered(record.get("steps"))]
    return any(
        "isSection" in row or ("order" in row and isinstance(row.get("ingredient"), dict)) for row in rows
    )


def as_record(record: dict[str, Any]) -> dict[str, Any]:
    steps = _ordered(record.get("steps"))
    return record | {
        "ingredients": list(map(_ingredient, _ordered(record.get("ingredients")))),
        "steps": ["## " * bool(step.get("isSection")) + tidy.plain(step.get("step")) for step in steps],
        "prep_time": record.get("duration"),
        "cook_time": record.get("cookingDuration"),
    }


def _ordered(value: Any) -> list[dict[str, Any]]:
    rows = [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
    return sorted(rows, key=lambda row: order if isinstance(order := row.get("order"), int) else 0)


def _ingredient(row: dict[str, Any]) -> dict[str, Any]:
    quantity = given if isinstance(given := row.get("quantity"), dict) else {}
    kind = tidy.one_line(quantity.get("quantityType"))
    return {
        "food": row.get("ingredient"),
        "is_header": kind == "SECTION",
        "amount": quantity.get("amount"),
        "amount_high": quantity.get("secondaryAmount"),
        "unit": _UNITS.get(kind, kind.lower().replace("_", " ")),
    }
