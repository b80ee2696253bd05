import pytest
from django.urls import reverse

from planner.models import PlanSession
from planner.queries.members import targets_of
from tests.conftest import signed_in
from tests.onboarding.conftest import FOOD, PROFILE, TO_WORKOUT

CUTTING = (PROFILE, "beginner", "none", "lose fat, down to 72 kg")
WITH_WORKOUT = (*CUTTING, TO_WORKOUT[-1], "yes", FOOD, "200 fewer calories", "yes")
WITHOUT = (*CUTTING, "skip the workout", FOOD, "200 fewer calories", "yes")


def surplus(member):
    targets = targets_of(member, member.household.today())
    return targets.nutrients.kcal - targets.tdee


def test_every_correction_after_the_end_applies_in_words_and_by_form(chat):
    chat.say(*WITHOUT)
    body = {"age": 35, "gender": "male", "height_cm": 180, "activity_level": "sedentary"}
    for weight in (78, 76):
        chat.say(f"I now weigh {weight} kg")
        assert chat.member.health.profile.weight_kg == chat.diet["proposed_plan"]["weight_kg"] == weight
        assert chat.say("yes")["step_complete"]
    for weight in (75, 74):
        signed_in(chat.account).post("/onboarding/forms/profile/", body | {"weight_kg": weight})
        assert chat.member.health.profile.weight_kg == chat.diet["proposed_plan"]["weight_kg"] == weight


@pytest.mark.parametrize("messages", [WITH_WORKOUT, WITHOUT], ids=["with a programme", "without"])
def test_a_new_goal_after_the_end_reaches_the_targets(chat, messages):
    chat.say(*messages)
    assert surplus(chat.member) < 0
    chat.say("I want to build muscle now", "yes", "yes")
    assert (chat.stage, chat.member.health.profile.target_weight_kg) == ("done", None)
    assert surplus(chat.member) > 0


def test_the_chat_can_end_in_a_day_of_recipes(chat):
    chat.say(*WITHOUT)
    site = signed_in(chat.account)
    assert "Or a day of recipes for me" in site.get("/onboarding/").text
    site.post(reverse("new-day"), {"member": chat.member.pk})
    assert PlanSession.objects.filter(kind="day", member=chat.member).exists()


def test_a_bare_number_that_was_not_asked_for_waits_for_its_button(chat):
    reply = chat.say(PROFILE, "oops, 83")
    assert [each["label"] for each in reply["choices"]] == ["Weight: 83 kg", "No, leave it"]
    assert chat.context("profile")["weight_kg"] == 80
    chat.say("yes")
    assert chat.context("profile")["weight_kg"] == 83


def test_a_proposal_offers_choices_and_answers_questions(chat):
    assert "half of the body" in chat.say(*TO_WORKOUT, "Why this split?")["message"]
    choices = chat.say("lunges are the devil")["choices"]
    assert choices[0]["label"] in signed_in(chat.account).get("/onboarding/").text
    chat.say(choices[0]["critique"])
    assert "reverse_lunge" in chat.workout["proposed_plan"]["preferences"]["excluded"]


def test_a_pregnancy_that_is_over_ends_with_the_choice_and_not_before(chat):
    choices = chat.say("31, female", "I'm pregnant", "I'm no longer pregnant")["choices"]
    assert chat.member.health.profile.conditions == ("pregnancy",)
    chat.say(choices[0]["critique"])
    assert chat.member.health.profile.conditions == ()


def test_praise_for_the_meal_plan_approves_it(chat):
    assert chat.say(*WITHOUT[:-2], "This meal plan looks great!")["step_complete"]


def test_a_guess_does_not_hide_the_answers_to_the_question(chat):
    reply = chat.say("35, male, 180 cm, 80 kg", "lazy weekends, busy weekdays")
    labels = [each["label"] for each in reply["choices"]]
    assert len(labels) == 5 and "Mostly sitting" in labels[0]
    chat.say("Physical work")
    assert chat.context("profile")["activity_level"] == "very_active"
