"""What a tick stands for: the amounts that the person saw when they made it."""

import datetime
from collections import defaultdict
from typing import Annotated

from pydantic import Field

from planner.core.shopping.summing import Item
from planner.core.values import Value

# Sizes travel rounded, and sums of floats wobble.
_TOLERANCE = 0.01


class Bought(Value):
    key: str = Field(pattern=r"^[!-~]{1,80}$")
    sizes: dict[datetime.date, Annotated[float, Field(ge=0, le=1e15)]] = {}


def bought(item: Item, covers: float) -> Bought:
    """Each date gets its need, and the first also what rounding up leaves over."""
    sizes: dict[datetime.date, float] = defaultdict(float)
    for use in item.uses:
        if use.batch.date:
            sizes[use.batch.date] += use.size
    if sizes:
        sizes[min(sizes)] += covers - item.size
    return Bought(key=item.key, sizes={day: round(size, 4) for day, size in sizes.items()})


def is_enough(have: float, need: float) -> bool:
    return have >= need - _TOLERANCE
