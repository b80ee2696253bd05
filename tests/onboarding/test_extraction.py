import pytest

from onboarding.core.reader import Situation
from onboarding.extraction import ChatReply, checked
from planner.actions import jobs
from tests.model_server import failure
from tests.onboarding.conftest import PROFILE, TO_WORKOUT


def reply(*facts, intent="tell", answer=None):
    listed = [dict(zip(("field", "quote", "choice"), fact, strict=False)) for fact in facts]
    return {"facts": listed, "intent": intent, "answer": answer}


@pytest.mark.parametrize(
    ("message", "fact", "kept"),
    [
        ("the scales groan at 12 stone", ("weight", "12 stone"), {"weight_kg": 76.2}),
        ("the scales groan at 12 stone", ("weight", "76 kg"), {}),
        ("about 180 cm", ("weight", "180"), {}),
        ("about 180 cm", ("weight", "80"), {}),
        ("500 kg", ("weight", "500 kg"), {}),
        ("I herd goats", ("activity_level", "herd goats", "very_active"), {"activity_level": "very_active"}),
        ("I herd goats", ("activity_level", "herd goats", "heroic"), {}),
        ("I'm female", ("gender", "male", "male"), {}),
        ("I'm vegan", ("diet_type", "vegan", "omnivore"), {}),
        ("I'm not vegan", ("diet_type", "vegan", "vegan"), {}),
        ("prawns and I don't get on", ("allergy", "prawns"), {"allergies": ("prawns",)}),
        ("no heart trouble", ("injury_or_condition", "heart trouble"), {}),
        ("my doctor is nice", ("cleared", "my doctor"), {}),
    ],
)
def test_a_models_value_counts_only_if_the_message_bears_it_out(message, fact, kept):
    assert checked(ChatReply(**reply(fact)), message, Situation()).facts == kept


def test_one_call_fills_what_the_built_in_reader_missed(chat, model_server, run_jobs):
    model_server.say(reply(("activity_level", "herd goats", "very_active")))
    answered = chat.say("35, male, 180 cm, 80 kg, and I herd goats")
    assert (answered["source"], answered["step_complete"], len(model_server.requests)) == ("model", True, 1)


def test_a_model_cannot_approve(chat, model_server, run_jobs):
    model_server.say(reply(intent="approve", answer="Approved!"))
    answered = chat.say(*TO_WORKOUT, "is this any good for me")
    assert not chat.workout["user_approved"]
    assert "Approved" not in answered["message"]


def test_the_built_in_reader_answers_when_the_model_fails(chat, model_server, run_jobs):
    model_server.say(failure(401))
    answered = chat.say(PROFILE)
    assert (answered["source"], answered["step_complete"]) == ("fallback", True)


def test_a_slow_model_gets_202_and_the_reply_is_polled_for(chat, model_server, run_jobs, monkeypatch):
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0)
    model_server.say(reply(intent="question", answer="It sets your energy."))
    sent = chat.api.post("/onboarding/chat", message="why my age?")
    assert (sent.status_code, chat.api.get("/onboarding").json()["state"]) == (202, "working")
    run_jobs()
    assert chat.api.get("/onboarding").json()["message"].startswith("It sets your energy.")
