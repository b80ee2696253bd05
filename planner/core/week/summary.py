"""What a week asks of the household: cooks, time, shopping and money."""

from collections import defaultdict
from collections.abc import Container, Sequence

from planner.core.foods.shop import FROM_THE_TAP, Shop
from planner.core.kitchen import stock
from planner.core.kitchen.lots import Lot
from planner.core.shopping.costs import bill
from planner.core.values import Value
from planner.core.week.plan import Cook, Week
from planner.core.week.serving_sizes import servings_needed
from planner.core.week.traits import is_assembled


class Summary(Value):
    cooks: int
    """Main dishes, second ones included, but no breakfast or lunch that is just put together."""
    active_minutes: int
    """Of everything that is made: each main, side and extra."""
    foods: int
    """To buy, besides staples."""
    cost: float
    currency: str
    waste_cost: float


def summary_of(week: Week, shop: Shop, staples: Container[str], at_home: Sequence[Lot] = ()) -> Summary:
    """What is `at_home` counts as it does on the list."""
    needs = [(week.dishes[need.meal_id], need.servings) for need in servings_needed(week)]
    grams: dict[str, float] = defaultdict(float)
    for dish, servings in needs:
        for food, amount in dish.composition.foods.items():
            grams[food] += amount * servings
    by_date, in_stock = stock.needs_of(week) if at_home else {}, set()
    for food, lots in stock.by_food(at_home).items():
        if food in by_date and food not in staples:
            lacking = sum(stock.draw(lots, by_date[food])[1].values())
            if rest := stock.still_needed(lacking, grams[food], shop.offer(food)):
                grams[food] = rest
            else:
                in_stock.add(food)
    total = bill(grams, shop, staples, in_stock)
    unweighed = {each for dish, _ in needs for each in dish.composition.unweighed} - {*grams, *FROM_THE_TAP}
    return Summary(
        cooks=sum(_is_cooking(cook, week) for cook in week.cooks),
        active_minutes=sum(dish.hands_on_minutes for dish, _ in needs),
        foods=total.foods + sum(each not in staples for each in unweighed),
        cost=round(total.cost, 2),
        currency=shop.currency,
        waste_cost=round(total.waste_cost, 2),
    )


def _is_cooking(cook: Cook, week: Week) -> bool:
    dish = week.dishes[cook.meal_id]
    is_dinner = dish.meal_type == "dinner" or (cook.role, cook.slot[1]) == ("own", "dinner")
    is_batch = cook.date != week.date_of(cook.slot[0])
    return cook.role != "side" and (is_dinner or is_batch or not is_assembled(dish))
