"""A programme is stored in one language, and read in either."""

import pytest
from django.utils import translation

from planner.actions.members import update_member
from planner.actions.training.workouts import change_workout, propose_workout
from planner.core.workout import WorkoutPreferences, build_programme
from planner.core.workout.requests import SetGoal
from planner.queries.training import workout_of
from planner.queries.training_outline import latest_differences
from tests.conftest import signed_in
from tests.facts import CUTTING, WISHES, programme


@pytest.fixture
def ana(bare_account):
    update_member(bare_account.member, **CUTTING)
    return bare_account.member


@pytest.mark.parametrize(("written", "read"), [("en", "es"), ("es", "en")])
@pytest.mark.parametrize(
    "wishes",
    [
        {},
        {"frequency": 7, "location": "gym", "fitness_level": "advanced", "primary_goal": "strength"},
        {"primary_goal": "general_fitness", "limitations": ("knee",), "duration_minutes": 90},
    ],
)
def test_it_reads_as_if_it_had_been_made_in_the_readers_language(ana, written, read, wishes):
    with translation.override(written):
        stored = workout_of(session := propose_workout(ana, WorkoutPreferences(**WISHES | wishes)))

    with translation.override(read):
        assert workout_of(session) == build_programme(stored.preferences, stored.start, stored.seed) != stored
    assert session.revisions.get().document == stored.stored()


def test_its_page_follows_the_browser(ana):
    session = programme(ana)

    page = signed_in(ana.account).get(session.get_absolute_url(), headers={"Accept-Language": "es"}).text

    assert "Cuerpo completo A" in page and "Full body" not in page


@pytest.mark.parametrize("asked", [SetGoal(goal="fat_loss"), SetGoal(goal="muscle_gain")])
def test_a_translation_is_not_reported_as_a_change(ana, monkeypatch, asked):
    monkeypatch.setattr("planner.actions.training.workouts.new_seed", lambda: 1)
    reports = []
    for written in ("es", "en"):
        with translation.override(written):
            session = programme(ana)
        with translation.override("es"):
            reports.append((change_workout(session, [asked]), latest_differences(session)))

    assert reports[0] == reports[1]


def test_exercises_that_would_not_be_chosen_today_stay(ana):
    stored = workout_of(session := programme(ana))
    first, second, third = stored.workout_days
    days = (first.replace(exercises=first.exercises[::-1]), second, third)
    session.revisions.update(document=(stored := stored.replace(workout_days=days)).stored())

    with translation.override("es"):
        shown = workout_of(session)

    assert [(each.key, each.sets, each.rep_range) for each in shown.exercises] == [
        (each.key, each.sets, each.rep_range) for each in stored.exercises
    ]
    assert shown.workout_days[0].day_name == "Cuerpo completo A"
    assert shown.exercises[0].notes != stored.exercises[0].notes
