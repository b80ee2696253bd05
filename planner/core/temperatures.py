"""Temperatures in a recipe's steps, for an oven that is marked in Fahrenheit."""

import re
from math import ceil

_CELSIUS = re.compile(r"\b(\d{2,3}) ?[°º] ?C\b")
_FAHRENHEIT = re.compile(r"\d ?[°º]? ?F\b")
_COOLEST_OVEN_C = 110


def in_fahrenheit(step: str) -> str:
    """A step that already gives both stays as it is."""
    return step if _FAHRENHEIT.search(step) else _CELSIUS.sub(_converted, step)


def _converted(found: re.Match[str]) -> str:
    """An oven goes to its nearest mark. The inside of meat is never rounded down."""
    celsius = int(found[1])
    exact = celsius * 9 / 5 + 32
    return f"{25 * round(exact / 25) if celsius >= _COOLEST_OVEN_C else ceil(exact)}°F"
