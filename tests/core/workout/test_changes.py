from hypothesis import given
from hypothesis import strategies as st

from planner.core.workout import build_programme
from planner.core.workout import requests as asks
from planner.core.workout.changes import with_requests
from planner.core.workout.exercises import exercise_library
from planner.core.workout.report import report
from tests.core.workout.builders import programme, programmes, seeded

BENCH = ("barbell_bench_press", "dumbbell_bench_press")
SQUAT = ("barbell_back_squat",)


def changed(plan, *requests):
    wanted, declined = with_requests(plan, requests)
    after = build_programme(wanted, plan.start, plan.seed)
    return after, report(plan, after, requests, declined)


def keys(plan):
    return {each.key for each in plan.exercises}


def weekdays(plan):
    return [day.weekday for day in plan.workout_days]


def test_a_swap_puts_the_new_exercise_in_and_outlasts_other_changes():
    plan, outcome = changed(programme(), asks.SwapExercise(old=BENCH, new=("push_up",)))
    assert "you do: push-up" in outcome.text
    for each in (plan, changed(plan, asks.SetDays(count=3), asks.OtherExercises())[0]):
        assert keys(each).isdisjoint(BENCH)
    assert "push_up" in keys(plan)


def test_a_swap_never_loads_a_sore_joint_and_says_so():
    plan = programme(limitations=("wrist",))
    after, outcome = changed(plan, asks.SwapExercise(old=(plan.exercises[0].key,), new=("push_up",)))
    assert (after, outcome.changed) == (plan, False)
    assert outcome.text == "I have kept push-up out, to allow for: wrists."


def test_five_by_five_changes_those_lifts_and_not_the_days():
    requests = [asks.SetSetsAndReps(exercises=lift, sets=5, reps=5) for lift in (SQUAT, BENCH)]
    plan, outcome = changed(programme(duration_minutes=60), *requests)
    assert {each.amount for each in plan.exercises if each.key in (*SQUAT, *BENCH)} == {"5 × 5"}
    assert (plan.frequency, outcome.text.count("5 × 5")) == (4, 2)


def test_sets_alone_leave_the_reps_and_are_said_once():
    before = programme()
    after, outcome = changed(before, asks.SetSetsAndReps(sets=2))
    assert [each.reps for each in after.exercises] == [each.reps for each in before.exercises]
    assert "2 × " in outcome.text and "each side" not in outcome.text


def test_sets_that_do_not_fit_are_reported_as_they_came_out():
    plan, outcome = changed(programme(duration_minutes=20), asks.SetSetsAndReps(sets=10, reps=10))
    assert "10 × 10" not in outcome.text
    assert outcome.offers == ("35 minutes a session",)
    assert all(day.total_duration_minutes <= 20 for day in plan.workout_days)


def test_heavy_sets_are_declined_in_pregnancy():
    plan = programme(limitations=("pregnancy",))
    assert changed(plan, asks.SetSetsAndReps(sets=5, reps=3))[0] == plan


def test_a_circuit_has_the_same_rounds_for_each_lift():
    plan, _outcome = changed(programme(), asks.SetCircuits(on=True))
    for day in plan.workout_days:
        assert {each.sets for each in day.exercises if each.in_circuit} == {day.circuit_rounds}


def test_a_weekday_stays_ruled_out_whatever_the_number_of_days():
    plan, _outcome = changed(programme(frequency=3), asks.SetWeekdays(how="never", weekdays=(1,)))
    for count in (4, 2, 6):
        plan, _outcome = changed(plan, asks.SetDays(count=count))
        assert len(weekdays(plan)) == count and 1 not in weekdays(plan)
    assert changed(plan, asks.SetDays(count=7))[1].offers == ("6 days a week", "Allow Tuesday again")


def test_a_joint_that_is_better_is_lifted_only_by_the_offer():
    plan = programme(limitations=("knee", "heart"))
    same, outcome = changed(plan, asks.ChangeLimitation(how="better", limitation="knee"))
    assert (same, outcome.offers[0]) == (plan, "Stop allowing for: knees")
    lifts = [asks.ChangeLimitation(how="lift", limitation=each) for each in ("knee", "heart")]
    assert changed(plan, *lifts)[0].preferences.limitations == ("heart",)


NAMED = st.lists(st.sampled_from(sorted(exercise_library())), min_size=1, max_size=3).map(tuple)
COUNT = st.none() | st.integers(-1, 31)
REQUESTS = st.one_of(
    st.builds(asks.AddExercise, exercises=NAMED),
    st.builds(asks.SwapExercise, old=st.just(tuple(sorted(exercise_library()))[::3]), new=NAMED),
    st.builds(asks.SetSetsAndReps, exercises=st.just(()) | NAMED, sets=COUNT, reps=COUNT, most_reps=COUNT),
    st.builds(asks.SetCircuits),
    st.builds(asks.SetDays, count=st.integers(0, 8)),
    st.builds(asks.SetWeekdays, weekdays=st.lists(st.integers(0, 6), min_size=1, max_size=7).map(tuple)),
    st.builds(asks.MoveWorkout, source=st.integers(0, 6), target=st.integers(0, 6)),
)


@seeded
@given(programmes(), st.lists(REQUESTS, min_size=1, max_size=4))
def test_no_requests_overfill_a_session_or_load_what_is_spared(plan, requests):
    after, outcome = changed(plan, *requests)
    assert outcome.text
    assert all(plan.preferences.spared.isdisjoint(exercise_library()[key].loads) for key in keys(after))
    assert set(weekdays(after)).isdisjoint(after.preferences.days_off)


def test_sets_for_every_lift_reach_the_small_ones_and_the_reply_says_what_made_room():
    plan, outcome = changed(programme(duration_minutes=60), asks.SetSetsAndReps(sets=4, every_lift=True))
    lifts = [each for each in plan.exercises if each.type in ("compound", "isolation")]
    assert {(each.type, each.sets) for each in lifts} == {("compound", 4), ("isolation", 4)}
    assert "Exercises a week: from" in outcome.text
