"""The gym page, the log's pages and the next load in the API."""

from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from onboarding.actions import chat
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.training import log
from planner.actions.training.workouts import propose_workout
from planner.core.workout import WorkoutPreferences
from planner.core.workout.log import NamedSet, SetFigures
from planner.models import Household
from planner.queries.gym import gym_of
from planner.queries.training import approved_workout, latest_plan, workout_of, workouts_between
from planner.queries.training_log import named_sets, notes_of
from tests.conftest import Api, signed_in
from tests.factories import ADULT

MONDAY, TUESDAY, WEDNESDAY = (date(2024, 3, day) for day in (4, 5, 6))
QUEUED = {"HX-Request": "true"}
WISHES = {"fitness_level": "intermediate", "primary_goal": "muscle_gain", "location": "gym"}


@pytest.fixture
def on(monkeypatch):
    def set_date(day):
        monkeypatch.setattr(Household, "date_at", lambda _self, _moment: day)

    set_date(MONDAY)
    return set_date


@pytest.fixture
def member(bare_account, on):
    update_member(member := bare_account.member, **ADULT)
    preferences = WorkoutPreferences(**WISHES, frequency=3, duration_minutes=60)
    approve_plan(propose_workout(member, preferences), bare_account)
    return member


@pytest.fixture
def site(member):
    return signed_in(member.account)


def gym(member, day=MONDAY):
    return f"/members/{member.pk}/gym/{day}/"


def first_lift(member):
    return workout_of(approved_workout(member)).exercises[0]


def a_set(member, **fields):
    return {"id": uuid4(), "exercise": first_lift(member).key, "weight": 60, "unit": "kg", "reps": 8} | fields


def test_the_api_gives_the_next_load_once_sets_are_logged(member):
    api, lift = Api(member.account), first_lift(member)

    def next_load():
        plan = api.get(f"/workoutplans/{approved_workout(member).pk}").json()["plan"]
        return plan["workout_days"][0]["exercises"][0]["next_load_kg"]

    assert next_load() is None
    item = {"date": str(MONDAY), "exercise": lift.name, "weight_kg": 60, "reps": lift.rep_range[1]}
    api.post(f"/members/{member.pk}/sets", items=[item] * lift.sets)
    assert 60 < next_load() <= 65
    update_member(member, gender="female", conditions=["pregnancy"])
    assert next_load() == 60


def test_a_set_that_arrives_twice_or_after_its_undo_counts_once_or_not_at_all(member, site):
    kept, undone = a_set(member), a_set(member, weight=135, unit="lb")
    for fields in (kept, kept, undone, {"undo": undone["id"]}, undone, {"note": "Good"}):
        assert site.post(gym(member), fields, headers=QUEUED).status_code == 204

    assert [(each.day, each.figures.weight_kg) for each in named_sets(member)] == [(MONDAY, 60)]
    assert notes_of(member) == {MONDAY: "Good"}
    assert str(undone["id"]) in site.get(gym(member)).text


def test_without_javascript_the_next_set_takes_the_load_of_the_last(member, site):
    answer = site.post(gym(member), a_set(member, station=1))
    rows = gym_of(member, MONDAY).stations[0].rows

    assert answer["Location"] == gym(member) + "#station-1"
    assert [(row.weight, row.is_done) for row in rows[:2]] == [("60", True), ("60", False)]


@pytest.mark.parametrize(
    "wrong", [{"reps": ""}, {"weight": "nan"}, {"weight": 5000}, {"exercise": "x" * 101}]
)
def test_a_bad_set_is_refused(member, site, wrong):
    assert site.post(gym(member), a_set(member, **wrong), headers=QUEUED).status_code == 400


def test_a_missed_workout_moves_from_today_and_the_calendar_follows(member, site, on):
    on(TUESDAY)
    assert "Missed the workout on Monday?" in site.get("/").text
    assert site.post(gym(member) + "move/", {"to": WEDNESDAY}, headers=QUEUED).status_code == 400
    site.post(gym(member) + "move/", {"to": TUESDAY})

    assert [(day, each.weekday) for day, each in workouts_between(member, MONDAY, WEDNESDAY)] == [
        (TUESDAY, 0),
        (WEDNESDAY, 2),
    ]
    assert gym(member, TUESDAY) in site.get("/").text
    assert gym(member, TUESDAY) in site.get("/offline/pages/").json()["pages"]
    assert "has moved to Tuesday" in site.get(gym(member)).text


def test_a_workout_done_early_moves_to_that_day(member, site, on):
    on(TUESDAY)
    for _set in range(2):
        site.post(gym(member, WEDNESDAY), a_set(member), headers=QUEUED)

    assert [day for day, _workout in workouts_between(member, TUESDAY, WEDNESDAY)] == [TUESDAY]
    assert [each.day for each in named_sets(member)] == [TUESDAY] * 2
    site.post(gym(member, WEDNESDAY), {"note": "Early"}, headers=QUEUED)
    assert notes_of(member) == {TUESDAY: "Early"}
    assert site.get(gym(member, WEDNESDAY)).context["gym"].stations


def test_the_twelfth_week_ends_in_a_proposal_that_keeps_the_main_lifts(member, site, on):
    path, before = f"/members/{member.pk}/training/next-block/", workout_of(approved_workout(member))
    on(MONDAY + timedelta(weeks=11, days=4))
    assert path not in site.get("/").text
    on(MONDAY + timedelta(weeks=11, days=5))
    assert path in site.get("/").text
    assert site.post(path)["Location"] == site.post(path)["Location"]

    after = workout_of(latest_plan(member, "workout"))
    assert after.start == MONDAY + timedelta(weeks=12)
    assert [day.exercises[0].key for day in after.workout_days] == [
        day.exercises[0].key for day in before.workout_days
    ]
    assert after.workout_days != before.workout_days


def test_an_own_exercise_is_added_swapped_in_renamed_and_joined(member, site):
    lift, fields = first_lift(member), {"sets": 4, "low": 5, "high": 8, "muscle": "quads"}
    add = f"/members/{member.pk}/exercises/add/"
    page = site.post(add, fields | {"name": "Zercher squat", "instead_of": lift.key})["Location"]
    site.post(add, fields | {"name": "Sled push", "weekdays": [0]})
    first, *_others, last = gym_of(member, MONDAY).stations

    assert (first.exercise.name, first.exercise.amount) == ("Zercher squat", "4 × 5-8")
    assert (first.substitute.exercise.key, last.exercise.name) == (lift.key, "Sled push")
    assert "Sled push" in site.get(approved_workout(member).get_absolute_url()).text
    site.post(gym(member), a_set(member, exercise=first.exercise.key))
    for name in ("Elbow squat", "Goblet squat"):
        site.post(page + "edit/", fields | {"name": name})
        assert [each.exercise for each in named_sets(member)] == [name]
    site.post(page + "edit/", {"delete": ""})
    assert list(named_sets(member)) == []


def test_the_history_shows_records_and_the_week_shows_sets_for_each_muscle(member, site):
    sets = [
        NamedSet(MONDAY - timedelta(days=ago), "Leg extension", SetFigures(weight_kg=kg, reps=10))
        for ago, kg in ((7, 60), (0, 90), (0, 90))
    ]
    uid = log.log_sets(member, sets)[0].exercise_uid
    history = site.get(f"/members/{member.pk}/exercises/{uid}/")
    week = site.get("/training/", follow=True).context["week"]

    assert history.context["history"].records[0] == ("Estimated one-rep maximum", "120 kg", MONDAY)
    assert "90 kg × 10, 10" in history.text and "<polyline" in history.text
    assert [(each.label, each.done) for each in week.muscles if each.done] == [("Front of thighs", 2)]


def test_a_long_log_takes_no_more_queries(member, site):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in (gym(member), f"/members/{member.pk}/training/", "/"):
                assert site.get(path).status_code == 200
        return len(captured)

    def add(days):
        lifts = workout_of(approved_workout(member)).exercises
        figures = SetFigures(weight_kg=40, reps=8)
        log.log_sets(
            member, [NamedSet(MONDAY - timedelta(ago), e.key, figures) for ago in days for e in lifts]
        )

    add([1])
    queries()
    few = queries()
    add(range(2, 30))
    assert queries() == few


def test_a_load_said_under_a_programme_or_in_the_chat_is_its_start(member):
    api = Api(member.account)
    made = api.post(
        "/workoutplans/generate", **WISHES | {"primary_goal": "strength"}, frequency=3, duration_minutes=60
    )
    path = f"/workoutplans/{made.json()['session_id']}"

    def loads(answer):
        days = answer["plan"]["workout_days"]
        found = {each["key"]: each["next_load_kg"] for day in days for each in day["exercises"]}
        return found["barbell_bench_press"], found["barbell_back_squat"]

    asked = api.post(f"{path}/critique", critique="Bench 225").json()
    assert (loads(asked), asked["explanation"]) == ((None, None), "Is that in kg or lb?")
    assert loads(api.post(f"{path}/critique", critique=asked["choices"][1]["critique"]).json()) == (
        102.058,
        None,
    )
    changed = api.post(f"{path}/critique", critique="I bench 80, and 4 days a week").json()
    assert (loads(changed), changed["plan"]["frequency"]) == ((80, None), 4)

    chat.say(member, "I squat 110 kg")
    member.refresh_from_db()
    assert loads(api.get(path).json()) == (80, 110)
    assert (member.health.profile.weight_kg, list(named_sets(member))) == (ADULT["weight_kg"], [])
