"""So much of one food, at home."""

from datetime import date
from typing import NamedTuple


class Lot(NamedTuple):
    food_key: str
    grams: float
    """Edible, as recipes count it."""
    since: date
    good_until: date

    def is_there(self, on: date) -> bool:
        return self.since <= on <= self.good_until
