from datetime import date, timedelta

import pytest

from planner.core.workout.exercises import exercise_library
from planner.core.workout.loads import suggest, warm_ups
from planner.core.workout.log import Lift, SetFigures, from_kg, to_kg
from planner.core.workout.records import records_of, sets_text
from tests.core.workout.builders import programme

TODAY = date(2027, 3, 1)
_ANY = programme().exercises[0]


def planned(key="barbell_bench_press", reps="8-12", **fields):
    equipment = exercise_library()[key].equipment
    return _ANY.replace(key=key, equipment=equipment, sets=3, reps=reps, reps_in_reserve=2).replace(**fields)


def log(*workouts, ago=3, **fields):
    """Each workout is a load and its reps. They are three days apart."""
    return [
        Lift(
            TODAY - timedelta(days=ago + 3 * (len(workouts) - 1 - index)),
            SetFigures(**{"weight_kg": kg, "reps": count, "aim": (8, 12)} | fields),
        )
        for index, (kg, *reps) in enumerate(workouts)
        for count in reps
    ]


@pytest.mark.parametrize(
    ("lifts", "expected"),
    [
        ([], (None, (8, 8, 8), "first")),
        (log((60, 10, 9, 8)), (60, (11, 10, 9), "more_reps")),
        (log((60, 12, 12, 11)), (60, (12, 12, 12), "more_reps")),
        (log((60, 12)), (60, (12, 12, 12), "more_reps")),
        (log((60, 12, 12, 12)), (62.5, (8, 8, 8), "more_load")),
        (log((60, 8, 7, 6)), (60, (8, 8, 8), "missed")),
        (log((60, 7, 6, 6), (60, 8, 7, 7)), (60, (8, 8, 8), "missed")),
        (log((60, 8, 7, 6), (60, 8, 7, 6)), (55, (8, 8, 8), "back_off")),
        (log((60, 5, 5, 5), (60, 6, 6, 6), (60, 7, 7, 7)), (55, (8, 8, 8), "back_off")),
        (log((20, 5, 5, 5), (20, 5, 5, 5)), (20, (8, 8, 8), "back_off")),
        (log((100, 12, 12, 12), ago=22), (90, (8, 8, 8), "break")),
        (log((100, 12, 12, 12), ago=400), (70, (8, 8, 8), "break")),
        (log((100, 5, 5, 5), aim=None), (87.5, (8, 8, 8), "converted")),
        (log((100, 12, 12, 12), ago=9) + log((85, 8, 8), deload=True), (102.5, (8, 8, 8), "more_load")),
        (log((60, 12, 12, 12)) + log((100, 1), kind="warm_up"), (62.5, (8, 8, 8), "more_load")),
        (log((60, 12, 12, 12)) + log((80, 0), kind="start"), (80, (8, 8, 8), "start")),
        (log((100, 1), kind="start"), (75, (8, 8, 8), "start")),
    ],
)
def test_the_next_load_follows_from_the_log(lifts, expected):
    found = suggest(planned(), lifts, TODAY, "kg")

    assert (found.weight_kg, found.reps, found.reason) == expected


@pytest.mark.parametrize(
    ("key", "unit", "weight", "following"),
    [
        ("barbell_bench_press", "lb", 225, 230),
        ("barbell_bench_press", "lb", 132.28, 135),
        ("dumbbell_bench_press", "kg", 20, 22),
        ("dumbbell_bench_press", "lb", 50, 55),
        ("dumbbell_curl", "kg", 6, 7),
        ("kettlebell_row", "kg", 16, 20),
        ("leg_press", "kg", 73, 78),
        ("machine_assisted_pull_up", "kg", 30, 25),
    ],
)
def test_a_step_is_the_smallest_of_that_equipment(key, unit, weight, following):
    found = suggest(planned(key), log((to_kg(weight, unit), 12, 12, 12)), TODAY, unit)

    assert from_kg(found.weight_kg, unit) == following


def test_a_deload_is_lighter_and_a_steady_load_never_rises():
    lifts = log((100, 12, 12, 12))
    deload, steady = (suggest(planned(), lifts, TODAY, "kg", **{how: True}) for how in ("deload", "steady"))

    assert (deload.weight_kg, deload.reps, steady.weight_kg) == (87.5, (8, 8), 100)
    assert suggest(planned(), log((100, 20, 20, 20), aim=None), TODAY, "kg", steady=True).weight_kg == 100


def test_bodyweight_has_no_load_and_a_hold_gets_longer():
    push_ups = suggest(planned("push_up"), log((0, 12, 12, 12)), TODAY, "kg")
    plank = planned("plank", "30 seconds", reps_in_reserve=None)

    assert (push_ups.weight_kg, push_ups.reason) == (None, "harder")
    assert suggest(plank, log((0, 0, 0, 0), seconds=30), TODAY, "kg").reps == (35, 35, 35)


def test_warm_ups_lead_up_from_the_empty_bar():
    assert warm_ups(planned(warm_up_sets=3), 100, "kg") == [(40, 8), (60, 5), (80, 3)]
    assert warm_ups(planned(warm_up_sets=3), 25, "kg") == [(20, 8)]


def test_records_leave_out_warm_ups_and_failed_attempts():
    lifts = log((100, 10), (110, 2), (140, 0)) + log((20, 30), kind="warm_up")
    best = records_of(lifts)

    assert (best.strongest, best.heaviest, best.most_reps, best.longest) == (
        lifts[0],
        lifts[1],
        lifts[0],
        None,
    )
    assert sets_text([each.figures for each in log((60, 8, 8), (50, 9))], "kg") == "60 kg × 8, 8, 50 kg × 9"
