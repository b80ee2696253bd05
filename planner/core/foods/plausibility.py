"""Whether a line's weight is believable beside the rest of its dish and its servings."""

from collections.abc import Sequence
from dataclasses import replace

from planner.core.foods.reading import LineReading

LARGEST_SERVING_KCAL = 2000
# No serving has more than this from one line. The sodium is that of 30 g of salt.
_MOST_IN_A_SERVING = {"kcal": 1500, "grams": 2000, "sodium_mg": 12_000}


def with_absurd_flagged(readings: Sequence[LineReading], servings: float) -> list[LineReading]:
    """A line is to blame if it outweighs all the others, and they fit the servings.

    Otherwise the servings are, as they are for a recipe that is said to be for one.
    """
    absurd: set[int] = set()
    for key, most in _MOST_IN_A_SERVING.items() if servings > 1 else ():
        amounts = [_amount(reading, key) / servings for reading in readings]
        largest = max(amounts, default=0)
        if largest > most > sum(amounts) - largest:
            absurd.add(amounts.index(largest))
    return [_flagged(reading) if place in absurd else reading for place, reading in enumerate(readings)]


def _amount(reading: LineReading, key: str) -> float:
    if not (reading.foods and reading.line.grams and reading.foods[0].key != "water"):
        return 0
    return reading.line.grams * (1 if key == "grams" else reading.foods[0].per_100g.get(key, 0) / 100)


def _flagged(reading: LineReading) -> LineReading:
    """A doubt about which food it is comes first."""
    line = reading.line
    return (
        replace(reading, line=line.replace(status="guessed", doubt="implausible"))
        if line.identified
        else reading
    )
