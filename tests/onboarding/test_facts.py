import pytest

from onboarding.core.requests import TellLists
from planner.actions import jobs
from tests.conftest import signed_in
from tests.factories import MemberFactory
from tests.facts import BUTTON, kcal, programme, saved, take_back
from tests.model_server import asking
from tests.onboarding.conftest import PROFILE, TO_DIET

QUESTION = "Do you have any injuries or health conditions?"
WOMAN = ("35, female, 170 cm, 80 kg, lightly active", "beginner", "none", "lose fat", *TO_DIET[4:])


@pytest.mark.parametrize(
    ("message", "limitations"),
    [
        ("beginner, my knee acts up on stairs but otherwise I'm healthy", ["knee"]),
        ("beginner, no injuries", []),
        ("beginner, no injuries. I'm on blood thinners", []),
        ("principiante, sin lesiones", []),
        ("beginner and pregnant", ["pregnancy"]),
    ],
)
def test_the_health_question_is_asked_whatever_came_up_before_it(chat, message, limitations):
    answer = chat.say(PROFILE, message)["message"]
    assert QUESTION in answer and "None" not in answer
    assert "main goal" in chat.say("None")["message"]
    assert chat.context("fitness_assessment")["limitations"] == limitations


def test_a_programme_made_elsewhere_does_not_answer_the_health_question(chat):
    programme(chat.member)
    assert QUESTION in chat.say(PROFILE)["message"]
    assert "Here is your programme" in chat.say("None")["message"]


def test_an_answer_that_is_not_read_whole_is_asked_about(chat):
    choices = chat.say(PROFILE, "beginner", "healthy other than MS")["choices"]
    assert "limitations" not in chat.context("fitness_assessment")
    assert "main goal" in chat.say(choices[0]["critique"])["message"]
    assert saved(chat.member) == ["healthy other than MS"]


def test_a_pregnancy_as_a_second_correction_ends_the_deficit_before_any_approval(chat):
    chat.say(*WOMAN, "yes", "I now weigh 78 kg", "yes")
    cutting = kcal(chat.member)
    assert "Saved for" in chat.say("I'm pregnant")["message"]
    assert (chat.stage, chat.workout["preferences"]["frequency"]) == ("workout_planning", 4)
    assert kcal(chat.member) > cutting + 340
    chat.say("yes", "yes")
    assert (chat.stage, chat.diet["proposed_plan"]["daily_calories"]) == ("done", round(kcal(chat.member)))

    assert "Take it off" in chat.say("I'm no longer pregnant")["message"]
    assert saved(chat.member) == ["pregnancy"]


def test_each_later_correction_reopens_the_diet_plan_as_the_first_did(chat):
    chat.say(*WOMAN[:5], "skip the workout", WOMAN[-1], "yes", "I now weigh 70 kg", "yes")
    chat.say("I now weigh 66 kg", "yes")
    assert chat.member.health.profile.weight_kg == 66
    assert "Here is your diet plan" in chat.say("estoy embarazada")["message"]


def test_what_is_taken_back_does_not_return_with_a_later_answer(chat):
    chat.say(WOMAN[0], "beginner", "I'm pregnant and I have asthma")
    assert signed_in(chat.account).get("/onboarding/").text.count(BUTTON) == 2
    take_back(chat.account, chat.member, "condition", "pregnancy")
    take_back(chat.account, chat.member, "concern", "asthma")
    chat.say(*WOMAN[3:], "yes")
    assert (chat.stage, saved(chat.member)) == ("done", [])


def test_denials_and_questions_save_no_allergy_and_a_childs_is_the_childs(chat):
    leo = MemberFactory(household=chat.account.household, name="Leo", age=6)
    chat.say(*TO_DIET, "I don't have a nut allergy", "I'm not allergic to anything, just picky about onions")
    assert "Nobody here has" in chat.say("Is it dairy-free?")["message"]
    chat.say("my son is allergic to sesame", "Leo es alérgico al kiwi")
    assert (saved(chat.member), saved(leo)) == ([], ["sesame", "kiwi"])
    assert chat.diet["proposed_plan"]["dislikes"] == ["onions"]


@pytest.mark.parametrize(
    ("message", "fact"),
    [
        ("I don't have a nut allergy", {"allergies": ["nut"]}),
        ("is there dairy in it?", {"allergies": ["dairy"]}),
        ("what if I get pregnant?", {"conditions": ["pregnancy"]}),
        ("my sister has diabetes", {"conditions": ["medicated_diabetes"]}),
    ],
)
def test_a_model_cannot_make_a_fact_of_a_denial_a_question_or_a_relative(
    chat, model_server, run_jobs, message, fact
):
    model_server.say(asking(TellLists(**fact)))
    assert (chat.say(message)["source"], saved(chat.member)) == ("model", [])


def test_a_condition_waits_for_no_model_and_what_only_the_model_finds_is_saved_too(
    chat, model_server, run_jobs, monkeypatch
):
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0)
    model_server.say(asking(TellLists(allergies=["prawns"])))
    chat.api.post("/onboarding/chat", message="I'm pregnant. Prawns and I fell out")
    assert saved(chat.member) == ["pregnancy"]
    run_jobs()
    assert saved(chat.member) == ["prawns", "pregnancy"]


def test_the_weeks_of_a_pregnancy_give_a_due_date_that_outlasts_the_chat(chat):
    chat.say(*WOMAN[:2], "I'm 34 weeks pregnant and allergic to kiwi", *WOMAN[3:])
    assert sorted(saved(chat.member)) == ["kiwi", "pregnancy"]
    assert (chat.member.health.profile.due_date - chat.member.household.today()).days == 42


def test_a_fathers_news_is_saved_for_his_partner(chat):
    partner = MemberFactory(household=chat.member.household, age=33)
    chat.say("35, male, 180 cm, 80 kg, lightly active", "beginner", "We're pregnant")
    assert (saved(chat.member), saved(partner)) == ([], ["pregnancy"])
    assert "pregnancy" not in chat.context("fitness_assessment").get("limitations", ())


@pytest.mark.parametrize("message", ["pregnancy is not an issue", "el embarazo no aplica"])
def test_a_dismissed_condition_is_not_saved_by_the_health_question(chat, message):
    answer = chat.say(WOMAN[0], "beginner", message)
    assert saved(chat.member) == [] and "main goal" in answer["message"]


@pytest.mark.parametrize(
    "message", ["nut allergy is not a problem", "no eggs allergy", "no more pizza nut allergy"]
)
def test_a_doubtful_allergy_leaves_the_question_open(chat, message):
    answer = chat.say(*TO_DIET[:-1], "omnivore", message)
    assert "Does anyone here have" in answer["message"] and "allergies" in answer["message"]
    assert saved(chat.member) == []
