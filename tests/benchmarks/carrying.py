"""Twelve weeks with one dinner in five skipped, with and without carrying over.

python -m tests.benchmarks.carrying [RUNS]

Each week is shopped for as proposed, and a dinner is skipped on its day. The bill counts whole packs of
perishables, and the share that is used of all else. Waste is the price of the perishables that are
never cooked, with whatever is still there after the last week.
"""

import sys
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

from planner.core.kitchen import freezer, stock
from planner.core.week.lived.events import Event, after_event
from planner.core.week.solver.propose import propose
from tests.core.week import households

WEEKS = 12
SKIPPED = 0.2
HOMES = {
    "Family of four, everyday, GB": (households.family, "everyday", "GB"),
    "Couple, dinners only, ES": (households.couple, "dinners", "ES"),
    "One lifter, meal prep, US": (households.lifter, "meal_prep", "US"),
    "Couple, variety, GB": (households.couple, "variety", "GB"),
}


def lived(week, home, chance):
    for day in week.day_order:
        key = (day, home.rules.main_meal)
        if chance.random() < SKIPPED and week.slot(key).meal_id:
            that_day = replace(home, settled_before=week.date_of(day), keeps_plates=True)
            week = after_event(week, Event(kind="skipped", day_index=day, meal_type=key[1]), that_day, 0)
    return week


def simulate(home, seed, carries):
    """The bill, the waste, and the meals from the freezer."""
    lots, boxes, totals, shop = [], [], Counter(), home.shop
    for number in range(WEEKS):
        frozen = freezer.free_servings(boxes, [], home.dishes, home.week_start)
        home = replace(home, stock=lots, freezer=frozen)
        planned = propose(home, 100 * seed + number)
        week = lived(planned, home, Random(f"{seed} {number}"))
        shopped = stock.Shopped(week, planned)
        bought = stock.bought_for(lots, shopped, shop, home.staples)
        used = {key: sum(needs.values()) for key, needs in stock.needs_of(week).items()}
        had, next_start = _grams(lots), home.week_start + timedelta(weeks=1)
        if carries:
            lots = stock.after_week(lots, shopped, shop, home.staples)
            lots = [lot for lot in lots if lot.good_until >= next_start and number < WEEKS - 1]
            boxes = freezer.after_week(boxes, week)
        kept = _grams(lots)
        for key in {*had, *bought, *used}:
            offer = shop.offer(key)
            price = offer.price / offer.pack_g
            if offer.perishable and key not in home.staples:
                totals["bill"] += price * bought.get(key, 0)
                lost = price * max(0, had[key] + bought.get(key, 0) - used.get(key, 0) - kept[key])
                totals.update(waste=lost, flesh=lost * offer.is_flesh)
            else:
                totals["bill"] += price * used.get(key, 0)
        totals["thawed"] += sum(slot.from_freezer for slot in week.slots)
        home = households.after_approving(week, home)
    return totals


def _grams(lots):
    return Counter({key: sum(lot.grams for lot in same) for key, same in stock.by_food(lots).items()})


def main(runs):
    print(
        f"{'Without, and with':<32}{'Bill':>14}{'Waste':>14}{'Meat and fish':>14}  Less waste  Thawed meals"
    )
    for name, (people, style, region) in HOMES.items():
        home = households.in_style(people(), style, region)
        plain, carried = (
            sum((simulate(home, seed, carries) for seed in range(runs)), Counter())
            for carries in (False, True)
        )
        pairs = (
            f"{plain[key] / runs:>7.0f}{carried[key] / runs:>7.0f}" for key in ("bill", "waste", "flesh")
        )
        less = 1 - carried["waste"] / plain["waste"]
        print(f"{name:<32}{''.join(pairs)}{less:>12.0%}{carried['thawed'] / runs:>14.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
