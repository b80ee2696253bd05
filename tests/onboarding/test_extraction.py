from typing import get_args

import pytest

from onboarding.core.requests import ChatRequest, Navigate, TellChoices, TellFigure, TellLists
from onboarding.extraction import checked
from planner.actions import jobs
from planner.core.language.readers.profile import Heard, Situation
from planner.core.workout.requests import ChangeCardio, SetDays
from tests.model_server import asking, failure
from tests.onboarding.conftest import PROFILE, TO_WORKOUT

ACTIVE = TellChoices(activity_level="very_active")
WEIGHT = ("weight_kg",)


def weight(kg):
    return TellFigure(field="weight_kg", value=kg)


@pytest.mark.parametrize(
    ("message", "asked", "told", "kept", "confirmed"),
    [
        ("the scales groan at 12 stone", WEIGHT, weight(75), {"weight_kg": 76.2}, None),
        ("the scales groan at 12 stone", ("age",), weight(76), {}, {"weight_kg": 76.2}),
        ("the scales groan at 12 stone", WEIGHT, weight(90), {}, None),
        ("about 180 cm", WEIGHT, weight(180), {}, None),
        ("about 180 cm", WEIGHT, weight(80), {}, None),
        ("500 kg", WEIGHT, weight(500), {}, None),
        ("I herd goats", ("activity_level",), ACTIVE, {"activity_level": "very_active"}, None),
        ("I herd goats", ("age",), ACTIVE, {}, {"activity_level": "very_active"}),
        ("do goats count?", ("activity_level",), ACTIVE, {}, None),
        ("call me Sam", ("gender",), TellChoices(gender="male"), {}, {"gender": "male"}),
        ("Hi", ("age",), ACTIVE.replace(gender="male", location="gym", keto=True), {}, None),
        (
            "prawns and I fell out",
            (),
            TellLists(allergies=("prawns", "kiwi")),
            {"allergies": ("prawns",)},
            None,
        ),
        ("no heart trouble", (), TellLists(limitations=("heart",)), {}, None),
        (
            "stairs are a trial",
            ("limitations",),
            TellLists(limitations=("knee",)),
            {},
            {"limitations": ("knee",)},
        ),
    ],
)
def test_a_models_value_is_kept_confirmed_or_dropped(message, asked, told, kept, confirmed):
    heard = checked([told], message, Situation(asked), Heard())
    assert (heard.facts, [doubt.said[0] for doubt in heard.doubts]) == (
        kept,
        [confirmed] if confirmed else [],
    )


def test_a_number_that_is_already_a_figure_is_not_also_another():
    assert checked([weight(45)], "45", Situation(("age", "weight_kg")), Heard({"age": 45})) == Heard()


@pytest.mark.parametrize("kind", get_args(ChatRequest))
def test_a_model_can_tell_the_chat_each_request(chat, model_server, run_jobs, kind):
    told, message, shown = {
        TellFigure: (TellFigure(field="experience_years", value=7), "abracadabra 7 years", "7"),
        TellChoices: (TellChoices(fitness_level="advanced"), "abracadabra", "Advanced"),
        TellLists: (TellLists(dislikes=("kale",)), "abracadabra kale", "kale"),
        Navigate: (Navigate(to="skip_workout"), "abracadabra", "No programme for now"),
    }[kind]
    model_server.say(asking(), asking(told))
    answered = chat.say(PROFILE, message)
    conversation = model_server.requests[-1].data["conversation"]
    assert answered["source"] == "model" and shown in str(answered) and {"user": PROFILE} in conversation


def test_a_button_confirms_what_only_the_model_found(chat, model_server, run_jobs):
    model_server.say(asking(ACTIVE))
    assert "Do you mean this?" in chat.say("35, male, 180 cm, 80 kg, and I herd goats")["message"]
    assert chat.say("Daily activity: Physical work")["step_complete"] and len(model_server.requests) == 1


def test_a_model_cannot_approve(chat, model_server, run_jobs):
    model_server.say({"operations": [{"action": "approve"}], "explanation": "Approved!"})
    answered = chat.say(*TO_WORKOUT, "is this any good for me")
    assert not chat.workout["user_approved"]
    assert "Approved" not in answered["message"]


def test_the_built_in_reader_answers_when_the_model_fails(chat, model_server, run_jobs):
    model_server.say(failure(401))
    answered = chat.say(PROFILE)
    assert (answered["source"], answered["step_complete"]) == ("fallback", True)


def test_a_slow_model_gets_202_and_the_reply_is_polled_for(chat, model_server, run_jobs, monkeypatch):
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0)
    model_server.say(asking(explanation="It sets your energy."))
    sent = chat.api.post("/onboarding/chat", message="why my age?")
    assert (sent.status_code, chat.api.get("/onboarding").json()["state"]) == (202, "working")
    run_jobs()
    assert chat.api.get("/onboarding").json()["message"].startswith("It sets your energy.")


def test_a_model_changes_the_plan_under_review_and_offers_what_was_not_said(chat, model_server, run_jobs):
    model_server.say(asking())
    chat.say(*TO_WORKOUT)
    model_server.say(asking(ChangeCardio(change="more"), SetDays(count=2)))
    answered = chat.say("abracadabra the cardio")
    assert "programme" in model_server.requests[-1].data and "cardio" in answered["message"].lower()
    assert answered["choices"][0]["label"] == "2 days a week" and "4 days a week" in answered["message"]
    assert "2 days a week, up to" in chat.say("2 days a week")["message"]
