from datetime import timedelta

import pytest

from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.training.diets import propose_diet
from planner.actions.training.workouts import propose_workout
from planner.core.diet import DietPreferences
from planner.core.errors import Refused
from planner.core.workout import WorkoutPreferences
from planner.models import PlanSession
from planner.queries.training import approved_workout, diet_of, workout_of, workouts_between
from tests.conftest import Api, signed_in
from tests.factories import ADULT
from tests.facts import WISHES


@pytest.fixture
def member(bare_account):
    update_member(member := bare_account.member, **ADULT)
    return member


def test_the_api_reads_everyday_words_and_approves(member, stranger):
    api = Api(member.account)
    made = api.post(
        "/workoutplans/generate", **WISHES, equipment=["dumbbells"], limitations=["bad knee"]
    ).json()
    path = f"/workoutplans/{made['session_id']}"

    assert (made["plan"]["equipment"], made["plan"]["preferences"]["limitations"]) == (
        ["dumbbells"],
        ["knee"],
    )
    assert approved_workout(member) is None
    assert Api(stranger).post(f"{path}/approve").status_code == 404
    assert api.post(f"{path}/approve", revision=2).status_code == 409
    assert api.post(f"{path}/approve").json()["state"] == api.get(path).json()["state"] == "approved"
    today = member.household.today()
    assert len(workouts_between(member, today, today + timedelta(days=13))) == 6


def test_the_hold_binds_the_api_and_the_form(member):
    api, site = Api(member.account), signed_in(member.account)
    heart = WISHES | {"limitations": ["heart"]}
    assert api.post("/workoutplans/generate", **heart).json()["error"] == "needs_clearance"
    assert site.post(f"/members/{member.pk}/workout/preferences/", heart).status_code == 422
    assert not PlanSession.objects.exists()
    assert api.post("/workoutplans/generate", **heart, clinician_cleared=True).status_code == 200


def test_chest_pain_in_a_change_hides_the_programme_and_cannot_be_undone(member):
    site, session = signed_in(member.account), propose_workout(member, WorkoutPreferences(**WISHES))
    page = site.post(f"/plans/{session.pk}/talk/", {"message": "I get chest pain"}, follow=True)

    assert "On hold" in page.text and "Warm-up" not in page.text
    assert site.post(f"/plans/{session.pk}/undo/").status_code == 400
    assert site.post(f"/plans/{session.pk}/approval/").status_code == 400
    site.post(f"/plans/{session.pk}/clearance/")
    assert site.post(f"/plans/{session.pk}/approval/").status_code == 302


def test_an_approved_programme_holds_until_its_change_is_approved(member):
    site, first = signed_in(member.account), propose_workout(member, WorkoutPreferences(**WISHES))
    approve_plan(first, member.account)
    path = site.post(f"/plans/{first.pk}/reopen/").url

    assert "What changed" in site.post(f"{path}talk/", {"message": "4 days"}, follow=True).text
    assert approved_workout(member) == first
    site.post(f"{path}talk/", {"message": "that works"})
    assert workout_of(approved_workout(member)).frequency == 4
    assert 'aria-label="Today’s workout"' in site.get("/").text

    site.post(site.post(f"{path}reopen/").url + "talk/", {"message": "I fainted"})
    assert "On hold until a clinician" in site.get("/").text


def test_approval_refuses_a_programme_from_before_a_pregnancy(member):
    session = propose_workout(member, WorkoutPreferences(**WISHES))
    update_member(member, conditions=["pregnancy"])
    with pytest.raises(Refused, match="up to date"):
        approve_plan(session, member.account)


def test_approval_refuses_a_diet_plan_from_before_an_allergy_or_a_new_diet(account, site):
    update_member(member := account.member, **ADULT)
    session = propose_diet(member, DietPreferences())
    update_member(member, allergies=["milk"], diet_type="vegetarian")

    assert site.post(f"/plans/{session.pk}/approval/").status_code == 400
    site.post(f"/plans/{session.pk}/update/")
    assert site.post(f"/plans/{session.pk}/approval/", follow=True).status_code == 200
    session.refresh_from_db()
    samples = account.household.meals.filter(pk__in=[meal.meal_id for meal in diet_of(session).sample_meals])
    assert len(samples) >= 3
    assert not any("milk" in meal.stored_composition.get("allergens", ()) for meal in samples)
    assert (session.is_approved, diet_of(session).diet_type) == (True, "vegetarian")


def test_a_diet_plan_shows_no_calories_to_someone_who_hides_them(member):
    update_member(member, hide_numbers=True)
    site, form = signed_in(member.account), f"/members/{member.pk}/diet/preferences/"
    chosen = {"diet_type": "vegan", "meal_frequency": 3, "meal_prep_level": "low", "workout_time": "evening"}
    assert site.get("/diet/").url == form
    page = site.post(site.post(form, chosen).url + "talk/", {"message": "more protein"}, follow=True)
    assert page.status_code == 200 and "kcal" not in page.text
