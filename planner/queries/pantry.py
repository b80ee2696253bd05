"""What a household always has, and what it wants to finish."""

from dataclasses import dataclass
from datetime import date

from planner.core.foods.food import Food
from planner.core.week.context import usual_staples
from planner.models import Household
from planner.queries.request_cache import read_once


@dataclass(frozen=True)
class Pantry:
    choices: dict[str, bool]
    """By food key: where the household has said for itself whether a food is always in."""
    use_up: frozenset[str]
    gone_on: dict[str, date]

    @property
    def staples(self) -> frozenset[str]:
        return frozenset(key for key in {*usual_staples(), *self.choices} if self.choices.get(key, True))

    def always_has(self, food: Food | None) -> bool:
        return food is not None and self.choices.get(food.key, food.staple)


@read_once
def pantry_of(household: Household) -> Pantry:
    rows, today = list(household.pantry.order_by("food_key")), household.today()
    return Pantry(
        choices={row.food_key: row.staple for row in rows if row.staple is not None},
        use_up=frozenset(row.food_key for row in rows if row.use_up_until and row.use_up_until >= today),
        gone_on={row.food_key: row.gone_on for row in rows if row.gone_on},
    )
