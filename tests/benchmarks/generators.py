"""How long the two generators take, beside random picks: `python -m tests.benchmarks.generators`.

The baselines fill the same days and meals with random exercises and dishes. Times are CPU time.
"""

import random
import sys
import time
from statistics import median
from typing import get_args

from planner.core.diet import DietPreferences, build_diet_plan
from planner.core.foods.avoid import read_avoid
from planner.core.safety import Restrictions
from planner.core.vocabulary import DIET_ORDER
from planner.core.workout import build_programme
from planner.core.workout.exercises import exercise_library
from planner.core.workout.vocabulary import LEVEL_ORDER, Goal
from tests.core.builders import MONDAY, profile, starter_dishes
from tests.core.workout.builders import preferences

CASES = 300
MARK_MS = 50


def workout_case(chance):
    return preferences(
        fitness_level=chance.choice(LEVEL_ORDER),
        primary_goal=chance.choice(get_args(Goal)),
        frequency=chance.randint(2, 7),
        duration_minutes=chance.randint(20, 180),
        location=chance.choice(["home", "gym"]),
        equipment=chance.sample(["dumbbells", "bands", "bench", "barbell"], chance.randint(0, 4)),
        limitations=chance.sample(["knee", "back", "shoulder", "wrist"], chance.randint(0, 1)),
    )


def diet_case(chance):
    return DietPreferences(
        diet_type=chance.choice(DIET_ORDER),
        allergies=chance.sample(["peanuts", "dairy", "gluten", "eggs"], chance.randint(0, 1)),
        meal_frequency=chance.randint(1, 6),
        meal_prep_level=chance.choice(["low", "medium", "high"]),
    )


def suits_body(wanted, exercises):
    return all(
        set(each.equipment) <= set(wanted.available_equipment) and wanted.spared.isdisjoint(each.loads)
        for each in exercises
    )


def suits_diet(wanted, dishes):
    restrictions = Restrictions(tuple(map(read_avoid, wanted.allergies)), wanted.diet_type)
    return len(dishes) >= 3 and all(restrictions.allows(dish.composition) for dish in dishes)


def measure(name, cases, make, suits):
    make(cases[0])  # Data files load once in a process.
    times, suitable = [], 0
    for case in cases:
        started = time.process_time()
        made = make(case)
        times.append((time.process_time() - started) * 1000)
        suitable += suits(case, made)
    p95 = sorted(times)[len(times) * 95 // 100]
    print(f"| {name} | {median(times):.2f} | {p95:.2f} | {suitable / len(cases):.0%} |")
    return p95


def main():
    chance, library = random.Random(0), exercise_library()
    dishes = {dish.id: dish for dish in starter_dishes()}
    workouts = [workout_case(chance) for _ in range(CASES)]
    diets = [diet_case(chance) for _ in range(CASES)]
    training = build_programme(preferences(), MONDAY)

    def programme(wanted):
        return [library[each.key] for each in build_programme(wanted, MONDAY).exercises]

    def diet_plan(wanted):
        return [
            dishes[each.meal_id] for each in build_diet_plan(wanted, profile(), dishes, training).sample_meals
        ]

    print(f"{CASES} cases each, {len(library)} exercises, {len(dishes)} dishes\n")
    print("| Method | Median ms | p95 ms | Suits the person |\n|---|---|---|---|")
    slowest = measure("Programme", workouts, programme, suits_body)
    measure(
        "Random exercises",
        workouts,
        lambda case: chance.sample([*library.values()], 6 * case.frequency),
        suits_body,
    )
    slowest = max(slowest, measure("Diet plan", diets, diet_plan, suits_diet))
    measure("Random dishes", diets, lambda _: chance.sample([*dishes.values()], 3), suits_diet)
    if slowest > MARK_MS:
        sys.exit(f"A generator's p95 is over {MARK_MS} ms.")


if __name__ == "__main__":
    main()
