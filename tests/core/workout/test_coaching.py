import pytest

from planner.core.language.readers.starts import read_starts
from planner.core.workout.vocabulary import LEVEL_ORDER, MAIN_LIFTS
from tests.core.workout import rules
from tests.core.workout.builders import codes, programme


@pytest.mark.parametrize("level", LEVEL_ORDER)
@pytest.mark.parametrize("days", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("minutes", [30, 60])
def test_strength_is_built_on_the_four_lifts_with_one_deadlift_a_week(level, days, minutes):
    plan = programme(primary_goal="strength", fitness_level=level, frequency=days, duration_minutes=minutes)
    main = [each for each in plan.exercises if each.key in MAIN_LIFTS]

    assert {each.key for each in main} == set(MAIN_LIFTS)
    assert sum(each.key == "barbell_deadlift" for each in main) == 1
    assert all(each.rep_range[1] <= 6 and each.warm_up_sets for each in main)


def test_strength_gives_way_to_equipment_and_health():
    assert "main_lifts" in codes(programme(primary_goal="strength", location="home"))
    pregnant = programme(primary_goal="strength", limitations=["pregnancy"])
    assert min(each.rep_range[0] for each in rules.lifts(pregnant.exercises)) >= 8
    assert not any("bench_press" in each.key for each in pregnant.exercises)


def test_each_exercise_has_its_own_range_and_keeps_it_all_week():
    lifts = [each for each in programme().exercises if not each.is_timed]
    ranges = {(each.key, each.rep_range) for each in lifts}

    assert len(ranges) == len(dict(ranges))
    assert {(6, 10), (8, 12), (12, 15)} <= set(dict(ranges).values())


def test_fat_loss_ends_in_a_circuit_unless_it_is_refused():
    usual, refused = (programme(primary_goal="fat_loss", circuits=wish) for wish in (None, False))

    assert all(day.circuit_rounds and not day.exercises[0].in_circuit for day in usual.workout_days)
    assert not any(day.circuit_rounds for day in refused.workout_days)


def test_the_trunk_joins_the_circuit_and_is_not_tired_before_it():
    plan = programme(primary_goal="fat_loss", frequency=3, duration_minutes=45)
    lifts = plan.workout_days[1].exercises

    assert [each.in_circuit for each in lifts if each.pattern == "core"] == [True]
    assert len({each.sets for each in lifts if each.in_circuit}) == 1


@pytest.mark.parametrize("minutes", [20, 60])
def test_only_a_pregnancy_has_pelvic_floor_work_in_every_workout(minutes):
    pregnant = programme(limitations=["pregnancy"], duration_minutes=minutes, primary_goal="general_fitness")

    assert all(
        "pelvic_floor_squeeze" in [each.key for each in day.exercises] for day in pregnant.workout_days
    )
    assert "pelvic" not in programme(duration_minutes=minutes).model_dump_json()


@pytest.mark.parametrize(
    ("text", "expected", "rest"),
    [
        ("Bench 225", [("barbell_bench_press", 225, None, 0)], ""),
        ("I can squat 100kg for 5 reps.", [("barbell_back_squat", 100, "kg", 5)], ""),
        ("my deadlift max is 405 lbs", [("barbell_deadlift", 405, "lb", 1)], ""),
        (
            "bench 80x8 and row machine 50, no lunges",
            [("barbell_bench_press", 80, None, 8), ("machine_row", 50, None, 0)],
            "no lunges",
        ),
        ("Hago 62,5 kg en press de banca", [("barbell_bench_press", 62.5, "kg", 0)], ""),
        ("Dumbbell curl: 8 kg", [("dumbbell_curl", 8, "kg", 0)], ""),
    ],
)
def test_a_starting_load_is_read(text, expected, rest):
    starts, left = read_starts(text)

    assert ([(each.exercise.key, *each[1:]) for each in starts], left) == (expected, rest)


@pytest.mark.parametrize(
    "text",
    [
        "bench 5x5", "squat 3 times a week", "push-ups 30", "I want to bench 225", "I can't bench 225",
        "Can I bench 225?", "my brother benches 225", "I used to squat 140 kg", "I weigh 80 kg", "run 30",
    ],
)  # fmt: skip
def test_other_figures_are_no_start(text):
    assert read_starts(text) == ([], text)
