"""How many days the solver puts on target, how fast, and beside what: `python -m tests.benchmarks.plates`.

Every method is scored here from its plates and extras, not by what it says of itself. Times are CPU time.
"""

import argparse
import platform
import random
import time
from collections import Counter
from dataclasses import replace
from statistics import mean, median

import numpy as np

from planner.core.foods.book import STANDARD_BOOK
from planner.core.nutrients import MACROS, Nutrients
from planner.core.week.checks import breaches, unsafe_plates
from planner.core.week.plan import Plate
from planner.core.week.portions.diner import MEAL_SHARES
from planner.core.week.portions.refit import refit
from planner.core.week.sides import sides_for
from planner.core.week.solver.propose import propose
from tests.benchmarks import reach
from tests.core import builders
from tests.core.week.households import fourth_week, household

EATING_OUT = (4, "dinner")
COLUMNS = (
    "Weeks", "On target", "Median ms", "p95 ms", "Extras a day", "Fibre g", "Sodium mg", "Foods to buy",
    "Without staples", "Unsafe plates", "Empty slots",
)  # fmt: skip


def random_picks(home, seed):
    """Safe dishes at random, within the rules where possible, and one serving each."""
    chance, week = random.Random(seed), builders.week()
    slots = list(week.slots)
    safe = [dish for dish in home.dishes.values() if home.shared.allows(dish.composition)]
    for index, slot in enumerate(slots):
        dishes = [dish for dish in safe if dish.meal_type == slot.meal_type]
        chance.shuffle(dishes)
        if slot.key != EATING_OUT and dishes:
            dish = next((dish for dish in dishes if not breaches(dish, slot.key, slots, home)), dishes[0])
            ids = [dish.id, *(side.id for side in sides_for(dish, slot.key, home))]
            plates = tuple(Plate(member_id=e.id, meal_id=id, servings=1) for e in home.eaters for id in ids)
            slots[index] = slot.replace(meal_id=dish.id, sides=tuple(ids[1:]), plates=plates)
    return week.replace(slots=tuple(slots))


def portions_of(week, eater, day):
    plates = [plate for slot in week.slots if slot.day_index == day for plate in slot.plates]
    extras = [extra for extra in week.extras if extra.day_index == day]
    return [portion for portion in plates + extras if portion.member_id == eater.id]


def is_on_target(eaten, eater, day):
    target = eater.targets.nutrients
    out = MEAL_SHARES["dinner"] if day == EATING_OUT[0] else 0
    error = {key: eaten.get(key, 0) / target[key] + out - 1 for key in MACROS}
    carbs = eaten.net_carbs_g <= target.carbs_g * (1 - out) if eater.keto else abs(error["carbs_g"]) <= 0.1
    return (
        carbs and abs(error["kcal"]) <= 0.02 and abs(error["protein_g"]) <= 0.1 and abs(error["fat_g"]) <= 0.1
    )


def score(week, home, counts):
    tally = Counter(unsafe=len(unsafe_plates(week, home)))
    tally["empty"] = sum(slot.meal_id is None and slot.key != EATING_OUT for slot in week.slots)
    foods = set()
    for eater in home.eaters:
        for day in range(7):
            made_of = [
                (home.dishes[p.meal_id].composition, p.servings) for p in portions_of(week, eater, day)
            ]
            foods.update(food for composition, _ in made_of for food in composition.foods)
            if counts(eater):
                eaten = sum((each.per_serving * servings for each, servings in made_of), Nutrients())
                extras = sum((extra.day_index, extra.member_id) == (day, eater.id) for extra in week.extras)
                tally.update(eaten | {"days": 1, "on": is_on_target(eaten, eater, day), "extras": extras})
    tally["foods"] = len(foods)
    tally["bought"] = sum(not STANDARD_BOOK.food(key).staple for key in foods)
    return tally


def report(title, method, homes, counts=lambda eater: True):
    total, times = Counter(), []
    for seed, home in enumerate(homes):
        started = time.process_time()
        week = method(home, seed)
        times.append(1000 * (time.process_time() - started))
        total.update(score(week, home, counts))
    per_2000_kcal = 2000 / max(total["kcal"], 1)
    cells = [
        len(homes),
        f"{total['on'] / total['days']:.1%}",
        f"{median(times):,.0f}",
        f"{np.percentile(times, 95):,.0f}",
        f"{total['extras'] / total['days']:.1f}",
        f"{total['fiber_g'] * per_2000_kcal:.0f}",
        f"{total['sodium_mg'] * per_2000_kcal:,.0f}",
        f"{total['foods'] / len(homes):.0f}",
        f"{total['bought'] / len(homes):.0f}",
        total["unsafe"],
        total["empty"],
    ]
    print("|", " | ".join(map(str, [title, *cells])), "|", flush=True)


def heading(title):
    print("\n|", " | ".join([title, *COLUMNS]), "|\n" + "|---" * (len(COLUMNS) + 1) + "|")


def with_meals(home, count):
    dishes = builders.starter_dishes()
    return replace(home, dishes={id: dishes[id % len(dishes)].replace(id=id) for id in range(1, count + 1)})


def variety(home, seeds=100):
    """The share of the dishes that the rules allow in some slot which appear at least once."""
    blank = builders.week().slots
    eligible = {
        dish.id
        for dish in home.dishes.values()
        if home.shared.allows(dish.composition)
        and any(not breaches(dish, slot.key, blank, home) for slot in blank if slot.key != EATING_OUT)
    }
    seen = {slot.meal_id for seed in range(seeds) for slot in propose(home, seed).slots}
    return len(seen & eligible) / len(eligible)


def refit_ms(home, seed, every_day):
    week = propose(home, seed)
    slots = tuple(slot.replace(meal_id=None) if slot.key == (1, "lunch") else slot for slot in week.slots)
    edited = week.replace(slots=slots, days=() if every_day else week.days)
    started = time.process_time()
    refit(edited, home)
    return 1000 * (time.process_time() - started)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=10_000)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.households)
    fewer = seeds[: max(1, len(seeds) // 4)]
    homes, fours = [household(seed) for seed in seeds], [household(seed, size=4) for seed in fewer]
    print(f"{platform.machine()}, Python {platform.python_version()}. Fibre and sodium are per 2,000 kcal.")

    reach.main(seeds)
    heading("Exact plates")
    report("One to four adults", propose, homes)
    report("The same, random picks", random_picks, homes)
    report(
        "The same, random picks with fitted plates", lambda h, seed: refit(random_picks(h, seed), h), homes
    )
    report("Vegan menus", propose, [household(seed, diet="vegan") for seed in fewer])
    keto = [household(seed, keto=True) for seed in fewer]
    report("Keto members", propose, keto, lambda eater: eater.keto)
    report("Those who live with them", propose, keto, lambda eater: not eater.keto)
    report("Fourth week in a row", propose, [fourth_week(household(seed), seed) for seed in fewer])
    report("Four adults", propose, fours)
    report("Four adults, 2,500 meals", propose, [with_meals(home, 2500) for home in fours])

    for every_day, title in ((False, "after one edit"), (True, "of every day")):
        times = [refit_ms(home, seed, every_day) for seed, home in enumerate(fours[:20])]
        print(f"\nRefit for four, {title}: median {median(times):.0f} ms, most {max(times):.0f} ms")
    shares = [variety(home) for home in homes[:8]]
    print(
        f"\nEligible dishes seen in 100 seeds, 8 households: mean {mean(shares):.0%}, least {min(shares):.0%}"
    )


if __name__ == "__main__":
    main()
