import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from planner.core.workout import WorkoutPlan, differences
from tests.core.workout.builders import preferences, programme, seeded

PLAN = programme()


@seeded
@given(
    st.tuples(st.just("frequency"), st.integers(max_value=1) | st.integers(min_value=8))
    | st.tuples(st.just("duration_minutes"), st.integers(max_value=19) | st.integers(min_value=181))
)
def test_nothing_out_of_range_can_be_constructed(fault):
    with pytest.raises(ValidationError):
        preferences(**dict([fault]))
    with pytest.raises(ValidationError):
        WorkoutPlan(**PLAN.stored() | dict([fault]))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"frequency": 3}, "one workout on each"),
        ({"workout_days": [PLAN.workout_days[0]] * 4}, "one workout on each"),
        ({"duration_minutes": 20}, "longer than the session"),
        ({"equipment": []}, "lacks"),
        ({"schema_version": 2}, "schema_version"),
        ({"workout_days": [PLAN.workout_days[0].stored() | {"total_duration_minutes": 5}]}, "day's time"),
    ],
)
def test_a_plan_that_contradicts_itself_cannot_be_constructed(fields, message):
    with pytest.raises(ValidationError, match=message):
        WorkoutPlan(**PLAN.stored() | fields)


@pytest.mark.parametrize("weekdays", [[0, 1], [0, 0, 1, 2], [0, 1, 2, 7]])
def test_weekdays_match_the_number_of_days(weekdays):
    with pytest.raises(ValidationError):
        preferences(weekdays=weekdays)


def test_a_change_of_equipment_names_only_what_came_or_went():
    before, after = programme(location="gym"), programme(location="gym", missing_equipment=("treadmill",))
    found = [(each.label, each.after) for each in differences(before, after) if each.key == "equipment"]
    assert found == [("Equipment (treadmill)", "")]


def test_one_bout_of_cardio_is_not_one_set():
    cardio = next(each for each in programme(primary_goal="fat_loss").exercises if each.type == "cardio")
    assert cardio.amount == cardio.reps


def test_a_gentle_programme_does_not_say_to_add_load_now():
    assert programme(limitations=("heart",)).progression_strategy.startswith("For now the loads stay steady")
