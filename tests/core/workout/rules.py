"""The rules of a programme, written without the generator's own helpers.

`python -m tests.core.workout.rules` holds them over a whole grid of preferences.
"""

from collections import Counter
from itertools import product
from typing import get_args

from planner.core.workout.exercises import exercise_library
from planner.core.workout.vocabulary import LEVEL_ORDER, MAIN_LIFTS, Goal
from tests.core.workout.builders import codes, programme


def share(exercises, counts):
    return sum(map(bool, map(counts, exercises))) / len(exercises)


def lifts(exercises):
    return [each for each in exercises if each.type in ("compound", "isolation")]


def split_follows_level_and_days(plan):
    days, level = plan.frequency, plan.preferences.fitness_level
    from_five = {"beginner": "Upper/Lower", "intermediate": "Push/Pull/Legs"}.get(
        level, "Push/Pull/Legs" if days == 5 else "Body Part Split"
    )
    assert plan.training_split == ("Full Body" if days <= 3 else "Upper/Lower" if days == 4 else from_five)
    least = 2 + LEVEL_ORDER.index(level)
    assert ("frequency" in codes(plan)) == (not least <= days <= least + 2)
    assert [lifts(day.exercises) for day in plan.workout_days if day.recovery] == [[]] * (days == 7)


def days_are_complete(plan):
    assert len(plan.workout_days) == plan.frequency
    for day in plan.workout_days:
        assert day.warm_up
        assert day.recovery or len(lifts(day.exercises)) >= 2
        assert len({each.key for each in day.exercises}) == len(day.exercises)
    for each in lifts(plan.exercises):
        assert each.sets >= 2 and each.rest_seconds >= 45
        assert each.reps_in_reserve is None if "second" in each.reps else each.reps_in_reserve >= 2
        assert each.notes and each.substitute not in ("", each.name)


def time_fits_and_is_used(plan):
    for day in plan.workout_days:
        rests = sum((each.sets - 1) * each.rest_seconds for each in day.exercises) / 60
        assert day.warm_up_minutes + rests < day.total_duration_minutes <= plan.duration_minutes
        if not day.recovery and "volume_capped" not in codes(plan):
            assert day.total_duration_minutes >= 0.75 * plan.duration_minutes


def week_is_balanced(plan):
    sets = Counter()
    for each in plan.exercises:
        sets[{"lunge": "squat", "bridge": "hinge"}.get(each.pattern, each.pattern.split("_")[-1])] += (
            each.sets
        )
    pairs = [sorted((sets["push"], sets["pull"])), sorted((sets["squat"], sets["hinge"]))]
    if not all(0 < more <= 1.5 * fewer for fewer, more in pairs):
        assert plan.preferences.limitations and "balance" in codes(plan)


def goal_shapes_the_week(plan):
    types = {each.type for each in plan.exercises}
    goal = plan.preferences.primary_goal
    if goal == "muscle_gain":
        assert share(lifts(plan.exercises), lambda each: each.reps.startswith("8-12")) > 0.5
    elif goal == "strength":
        has_all = set(MAIN_LIFTS) <= {each.key for each in plan.exercises if each.rep_range[1] <= 6}
        assert has_all or plan.preferences.gentle or "main_lifts" in codes(plan)
    else:
        assert "cardio" in types and (goal == "fat_loss" or "flexibility" in types)


def shares_hold(plan):
    wanted = plan.preferences
    for name, applies, counts in (
        ("compound", wanted.fitness_level == "beginner", lambda each: each.type == "compound"),
        (
            "bodyweight",
            plan.location == "home" and len(wanted.equipment) < 3,
            lambda each: not each.equipment,
        ),
        ("equipment", plan.location == "gym", lambda each: each.equipment),
    ):
        if applies and share(plan.exercises, counts) < 0.6:
            assert wanted.limitations and f"{name}_share" in codes(plan)


def nothing_is_beyond_the_person(plan):
    wanted = plan.preferences
    for key in {key for each in plan.exercises for key in (each.key, each.substitute_key) if key}:
        exercise = exercise_library()[key]
        assert not set(exercise.loads) & set(wanted.limitations)
        assert plan.location == "gym" or set(exercise.equipment) <= set(wanted.equipment)
        is_taught = wanted.primary_goal == "strength" and key in MAIN_LIFTS
        assert is_taught or LEVEL_ORDER.index(exercise.level) <= LEVEL_ORDER.index(wanted.fitness_level)


RULES = (
    split_follows_level_and_days,
    days_are_complete,
    time_fits_and_is_used,
    week_is_balanced,
    goal_shapes_the_week,
    shares_hold,
    nothing_is_beyond_the_person,
)
JOINTS = ("knee", "back", "shoulder", "wrist", "elbow", "hip", "ankle", "neck")


def check_grid():
    home = [(), ("dumbbells",), ("bands", "pull_up_bar"), ("dumbbells", "bench", "barbell")]
    places = [("gym", ()), *(("home", equipment) for equipment in home)]
    limitations = [(), *((joint,) for joint in JOINTS), (*JOINTS, "floor", "heart")]
    grid = product(LEVEL_ORDER, get_args(Goal), range(2, 8), (20, 30, 45, 60, 90, 180), places, limitations)
    for seed, (level, goal, days, minutes, (location, equipment), limits) in enumerate(grid):
        plan = programme(
            seed, fitness_level=level, primary_goal=goal, frequency=days, duration_minutes=minutes,
            location=location, equipment=equipment, limitations=limits,
        )  # fmt: skip
        for rule in RULES:
            try:
                rule(plan)
            except AssertionError as error:
                raise AssertionError(f"{rule.__name__}, seed {seed}: {plan.preferences}") from error
    print(f"{len(RULES)} rules hold for {seed + 1} programmes")


if __name__ == "__main__":
    check_grid()
