"""What a tick stands for, and how much of a list's need the purchases cover."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated
from uuid import UUID

from pydantic import Field

from planner.core.shopping.summing import Item
from planner.core.values import Value

# Sizes travel rounded, and sums of floats wobble.
_TOLERANCE = 0.01
MOST_SEEN = 200

Sizes = Mapping[datetime.date, float]
"""Amounts, as `Item.size` counts them, by the date on which they are cooked."""


class Tick(Value):
    """What a line of the list sends when it is ticked or unticked."""

    key: str = Field(pattern=r"^[!-~]{1,80}$")
    sizes: dict[datetime.date, Annotated[float, Field(ge=0, le=1e15)]] = {}
    """What ticking it buys."""
    seen: tuple[UUID, ...] | None = Field(None, max_length=MOST_SEEN)
    """The purchases that unticking it withdraws. None from a page that knows of no purchases."""


@dataclass(frozen=True)
class Cover:
    """The purchases that count towards one line of one list. static/js/ticks.js does the same sums."""

    need: float = 0
    shares: tuple[tuple[UUID, float], ...] = ()
    """Each purchase with what it adds, oldest first."""
    others: tuple[UUID, ...] = ()
    """Purchases of the same item that do not count: withdrawn, or needed on other days."""

    @property
    def have(self) -> float:
        return sum(share for _id, share in self.shares)

    @property
    def is_whole(self) -> bool:
        return bool(self.shares) and is_enough(self.have, self.need)

    @property
    def ids(self) -> tuple[UUID, ...]:
        return tuple(purchase_id for purchase_id, _share in self.shares)

    def unticked(self) -> "Cover":
        """Without the latest purchases, until something is left to buy."""
        return replace(self, shares=self.shares[:-1]).unticked() if self.is_whole else self


def is_enough(have: float, need: float) -> bool:
    return have >= need - _TOLERANCE


def needs_by_date(item: Item) -> Sizes:
    sizes: dict[datetime.date, float] = defaultdict(float)
    for use in item.uses:
        if use.batch.date:
            sizes[use.batch.date] += use.size
    return dict(sizes)


def sizes_bought(item: Item, covers: float) -> dict[datetime.date, float]:
    """Each date gets its need, and the first also what rounding up leaves over."""
    sizes = dict(needs_by_date(item))
    if sizes:
        sizes[min(sizes)] += covers - item.size
    return {day: round(size, 4) for day, size in sizes.items()}


def cover_of(
    needs: Sizes, listed: Collection[datetime.date], purchases: Iterable[tuple[UUID, Sizes]]
) -> Cover:
    """For a list of the `listed` dates. The needs and the purchases, oldest first, are of its whole weeks."""
    need = sum(size for day, size in needs.items() if day in listed)
    bought: dict[datetime.date, float] = defaultdict(float)
    shares, had = [], 0.0
    for purchase_id, sizes in purchases:
        for day, size in sizes.items():
            bought[day] += size
        have = _available(needs, listed, bought)
        # One packet serves the week's every "salt to taste".
        if have > had or not need:
            shares.append((purchase_id, round(have - had, 4)))
        had = have
    return Cover(need, tuple(shares))


def _available(needs: Sizes, listed: Collection[datetime.date], bought: Sizes) -> float:
    """What was bought for these dates, and what the others can spare. So food follows a dish that moves.

    What is spare goes to the earliest date that lacks it, so no two lists count the same food.
    """
    first = min(listed)
    own = sum(size for day, size in bought.items() if day in listed)
    kept = sum(
        need if day < first else min(need, bought.get(day, 0))
        for day, need in needs.items()
        if day not in listed
    )
    return own + max(0, sum(bought.values()) - own - kept)
