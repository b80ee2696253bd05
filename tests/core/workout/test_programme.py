from datetime import timedelta

import pytest
from hypothesis import strategies as st

from planner.core.errors import Refused
from planner.core.workout import WorkoutPlan, build_programme, differences, training_kcal_per_day
from planner.core.workout.exercises import exercise_library
from planner.core.workout.vocabulary import Muscle, Split
from tests.core.builders import MONDAY
from tests.core.workout import rules
from tests.core.workout.builders import codes, for_programmes, one_of, programme, some_of


@for_programmes()
def test_every_programme_keeps_every_rule(plan):
    for rule in rules.RULES:
        rule(plan)


@pytest.mark.parametrize(
    "fields",
    [
        {"fitness_level": "beginner", "primary_goal": "general_fitness"},
        {"location": "home", "equipment": st.sampled_from([(), ("dumbbells",), ("bands", "bench")])},
        {"location": "gym", "primary_goal": "fat_loss"},
        {"primary_goal": "muscle_gain"},
    ],
)
def test_without_limitations_no_rule_bends(fields):
    @for_programmes(limitations=(), **fields)
    def check(plan):
        for rule in rules.RULES:
            rule(plan)

    check()


@for_programmes(split=one_of(Split), extra_cardio=st.integers(-1, 2), emphasis=some_of(Muscle, max_size=2))
def test_wishes_never_break_time_safety_or_the_goal(plan):
    rules.time_fits_and_is_used(plan)
    rules.nothing_is_beyond_the_person(plan)
    rules.goal_shapes_the_week(plan)
    assert plan.split == plan.preferences.split or "split_changed" in codes(plan)


@for_programmes()
def test_a_programme_survives_json_and_is_repeatable(plan):
    assert WorkoutPlan.model_validate_json(plan.model_dump_json()) == plan
    assert build_programme(plan.preferences, plan.start, plan.seed) == plan


@for_programmes(limitations=())
def test_progression_suits_the_level(plan):
    weeks, level = plan.progression, plan.preferences.fitness_level
    assert [week.starts_on for week in weeks] == [MONDAY + timedelta(weeks=count) for count in range(12)]
    deloads = [week.week for week in weeks if week.deload]
    assert deloads == {"beginner": [], "intermediate": [6, 12], "advanced": [4, 8, 12]}[level]
    loads = [week.load_percent for week in weeks if not week.deload]
    assert loads[-1] > loads[0]
    assert level != "beginner" or loads == sorted(set(loads))
    assert level != "advanced" or len({week.phase for week in weeks}) == 4
    assert sum(plan.sets_per_muscle.values()) >= sum(each.sets for each in rules.lifts(plan.exercises))


def test_the_library_is_large_and_in_both_languages():
    library = exercise_library().values()
    assert len({each.name.en for each in library}) == len({each.name.es for each in library}) == len(library)
    assert len(library) >= 150
    assert all(each.cue.en and each.cue.es != each.cue.en for each in library)


def test_names_follow_the_readers_language(monkeypatch):
    monkeypatch.setattr("planner.core.workout.exercises.language", lambda: "es")
    first = programme().exercises[0]
    assert first.name == exercise_library()[first.key].name.es


@pytest.mark.parametrize("limitation", ["heart", "pregnancy"])
def test_a_health_condition_keeps_the_effort_gentle(limitation):
    plan = programme(limitations=[limitation], primary_goal="fat_loss", location="home")
    assert {each.reps_in_reserve for each in rules.lifts(plan.exercises)} - {None} == {4}
    assert max(week.load_percent for week in plan.progression) == 100
    assert not any("impact" in exercise_library()[each.key].loads for each in plan.exercises)


@pytest.mark.parametrize("goal", ["muscle_gain", "fat_loss", "general_fitness"])
@pytest.mark.parametrize("minutes", [20, 45, 60, 120])
def test_more_cardio_means_more_minutes_of_it(goal, minutes):
    plans = [programme(primary_goal=goal, duration_minutes=minutes, extra_cardio=extra) for extra in (0, 1)]
    usual, more = (sum(each.seconds for each in plan.exercises if each.type == "cardio") for plan in plans)
    assert more > usual


def test_chosen_weekdays_are_kept_and_found_by_date():
    plan = programme(frequency=2, weekdays=[5, 1])
    assert [day.weekday for day in plan.workout_days] == [1, 5]
    assert [plan.day_on(MONDAY + timedelta(days=count)) for count in (-6, 0, 1)] == [
        None,
        None,
        plan.workout_days[0],
    ]
    assert [plan.week_on(MONDAY + timedelta(weeks=count)).week for count in (-1, 1, 12)] == [1, 2, 1]


def test_ruling_everything_out_is_refused():
    with pytest.raises(Refused, match="Too few exercises"):
        programme(excluded=list(exercise_library()))


def test_training_energy_is_net_met_by_weight_and_time():
    plan = programme()
    hours = sum(day.total_duration_minutes for day in plan.workout_days) / 60
    assert 2 * 80 * hours / 7 < training_kcal_per_day(plan, 80) < 4 * 80 * hours / 7
    assert training_kcal_per_day(plan, 40) == pytest.approx(training_kcal_per_day(plan, 80) / 2, abs=0.1)
    assert training_kcal_per_day(None, 80) == 0


def test_differences_name_what_moved():
    old = programme()
    assert differences(old, old) == ()
    found = {(each.key, each.before, each.after) for each in differences(old, programme(frequency=3))}
    assert {("frequency", "4", "3"), ("training_split", "Upper/Lower", "Full Body")} <= found
    assert ("day_name", "Lower body A", "") in found
