import re

import pytest

from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.kinds import undo_change
from planner.actions.training.diets import change_diet, propose_diet
from planner.actions.training.workouts import change_workout, propose_workout
from planner.core.diet import DietPreferences
from planner.core.diet.requests import ChangeFigure, SetWeight
from planner.core.workout.requests import SetGoal
from planner.queries.members import targets_of
from planner.queries.training import diet_of, workout_of
from tests.conftest import Api, signed_in
from tests.core.workout.builders import preferences
from tests.factories import ADULT


@pytest.fixture
def member(bare_account):
    update_member(member := bare_account.member, **ADULT | {"objective": "fat_loss"})
    return member


def surplus(member):
    member.refresh_from_db()
    targets = targets_of(member, member.household.today())
    return targets.nutrients.kcal - targets.tdee


def test_a_programmes_new_goal_reaches_the_targets_with_its_approval(member):
    diet = propose_diet(member, DietPreferences())
    change_diet(diet, [ChangeFigure(nutrient="calories", how="less")])
    approve_plan(diet, member.account)
    session = propose_workout(member, preferences(primary_goal="fat_loss"))

    assert "targets follow" in change_workout(session, [SetGoal(goal="muscle_gain")]).text
    assert surplus(member) < 0
    approve_plan(session, member.account)
    assert surplus(member) > 0


def test_a_goal_that_was_undone_leaves_the_targets(member):
    session = propose_workout(member, preferences(primary_goal="general_fitness"))
    change_workout(session, [SetGoal(goal="muscle_gain")])
    undo_change(session)
    approve_plan(session, member.account)
    assert surplus(member) < 0


def test_a_diet_plan_takes_a_new_goal_and_weight(member):
    session = propose_diet(member, DietPreferences())
    outcome = change_diet(session, [SetGoal(goal="muscle_gain"), SetWeight(which="now", kg=70)])
    assert outcome.text.startswith("Goal: Muscle gain. Weight: 70 kg. Calories:")
    approve_plan(session, member.account)
    assert surplus(member) > 0
    assert member.health.profile.weight_kg == diet_of(session).weight_kg == 70


def test_a_diet_plan_is_made_changed_and_approved_through_the_api(member, stranger):
    api = Api(member.account)
    made = api.post("/dietplans/generate", diet_type="vegan", allergies=["sesame"]).json()
    path = f"/dietplans/{made['session_id']}"
    changed = api.post(f"{path}/critique", critique="4 meals").json()

    assert (changed["plan"]["meal_frequency"], changed["plan"]["allergies"]) == (4, ["sesame"])
    assert changed["explanation"] and changed["choices"] == []
    assert Api(stranger).post(f"{path}/critique", critique="5 meals").status_code == 404
    assert api.post(f"{path}/approve").json()["state"] == api.get(path).json()["state"] == "approved"
    assert api.post(f"{path}/critique", critique="5 meals").status_code == 400


def test_an_exercises_button_and_an_offer_are_messages_that_the_reader_reads(member):
    session = propose_workout(member, preferences(limitations=("knee",)))
    site, path = signed_in(member.account), f"/workoutplans/{session.pk}"
    first = workout_of(session).exercises[0]
    swap = re.search(r'name="message" value="(Swap [^"]+)"', site.get(session.get_absolute_url()).text)
    site.post(f"/plans/{session.pk}/talk/", {"message": swap[1]})
    offered = Api(member.account).post(f"{path}/critique", critique="my knee is better now").json()
    lifted = Api(member.account).post(f"{path}/critique", critique=offered["choices"][0]["critique"]).json()

    assert offered["plan"]["preferences"]["swaps"] == {first.key: first.substitute_key}
    assert [each["plan"]["preferences"]["limitations"] for each in (offered, lifted)] == [["knee"], []]
