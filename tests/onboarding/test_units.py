import pytest

from onboarding.core.answers import Answers
from onboarding.queries.standing import Standing
from planner.core.language.readers.profile import Situation, read_message
from planner.core.language.readers.workout import read_workout
from tests.core.workout.builders import programme
from tests.factories import AccountFactory
from tests.onboarding.conftest import FOOD


def standing(account):
    account.household.refresh_from_db()
    return Standing(account.household.members.get(account=account))


@pytest.mark.parametrize("messages", [["41, male, 5'11 and 215 lbs"], ["41, male, 180 cm", "215", "215 lb"]])
def test_someone_who_weighs_in_pounds_is_heard_and_served_in_pounds(chat, bare_account, messages):
    for message in (*messages, "desk job", "beginner", "no injuries", "lose fat, get down to 185"):
        chat.say(message)

    assert standing(bare_account).answers.target_weight_kg == 83.9
    assert bare_account.household.units == "imperial"


def test_one_adult_s_pounds_leave_a_shared_household_s_units_alone(chat, bare_account):
    AccountFactory(household=bare_account.household)

    chat.say("41, male, 5'11 and 215 lbs")

    assert (standing(bare_account).imperial, bare_account.household.units) == (True, "metric")
    chat.say("desk job", "beginner", "no injuries", "get fit", "skip the workout", FOOD)
    assert "for each pound" in " ".join(chat.diet["proposed_plan"]["reasons"])


@pytest.mark.parametrize(
    ("target", "text", "facts"),
    [
        (140, "oops I meant 140 lbs", {"target_weight_kg": 63.5}),
        (80, "sorry, 78 kg", {"target_weight_kg": 78}),
        (80, "sorry, 94 kg", {"weight_kg": 94}),
        (80, "actually I'm 85 kg", {"weight_kg": 85}),
        (None, "my target is 170", {"target_weight_kg": 77.1}),
    ],
)
def test_a_figure_goes_to_the_weight_that_it_can_mean(target, text, facts):
    situation = Situation(("location",), Answers(weight_kg=95, target_weight_kg=target))
    assert read_message(text, situation).facts == facts


def test_wanna_is_heard_wherever_want_to_is():
    heard = read_message("4 meals, i dont wanna cook", Situation(("meal_frequency", "meal_prep_level")))
    assert heard.facts == {"meal_frequency": 4, "meal_prep_level": "low"}


def test_stuff_is_no_slip_for_stiff():
    reading = read_workout("more dumbbell stuff", programme(location="home"))
    assert (reading.requests, reading.choices[0].label) == ((), "I have dumbbells")
