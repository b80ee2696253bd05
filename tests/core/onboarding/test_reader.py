from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onboarding.core.answers import QUESTIONS, Answers
from onboarding.core.summary import shown
from planner.core.errors import TooLarge
from planner.core.language.readers.profile import Situation, read_message

WORDINGS = Path(__file__).with_name("wordings.txt")
BODY = Answers(age=35, gender="male", height_cm=180, weight_kg=80)


def situation(asked):
    if "age" in asked:
        return Situation(asked)
    return Situation(asked, Answers(age=35, gender="male") if "height_cm" in asked else BODY)


def rows(path=WORDINGS):
    asked = ()
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            asked = tuple(line.strip("[]").split())
        elif line and not line.startswith("#"):
            message, meaning = line.split(" =>")
            yield asked, message.replace("\\n", "\n"), set(meaning.split())


def shorthand(heard):
    def short(value):
        if isinstance(value, tuple):
            return "+".join(map(short, value))
        return f"{value:g}" if isinstance(value, float) else str(value).replace(" ", "_")

    facts = {f"{name}={short(value)}" for name, value in heard.facts.items()}
    return facts | {f"?{doubt.field}" for doubt in heard.doubts} | ({f"!{heard.intent}"} - {"!"})


@pytest.mark.parametrize(("asked", "message", "meaning"), list(rows()))
def test_a_wording_is_understood_and_nothing_more(asked, message, meaning):
    assert shorthand(read_message(message, situation(asked))) == meaning


def test_a_bare_weight_is_in_the_households_unit():
    assert read_message("176", Situation(("weight_kg",), imperial=True)).facts == {"weight_kg": 79.8}


def test_whole_pounds_are_said_back_as_they_were_given():
    for pounds in range(150, 260):
        facts = read_message(f"{pounds} lb", Situation(("weight_kg",))).facts
        assert shown("weight_kg", facts["weight_kg"], imperial=True) == f"{pounds} lb"


def test_a_unit_alone_settles_the_weight_that_was_in_doubt():
    assert read_message("pounds", Situation(("weight_kg",), unsure_weight=176)).facts == {"weight_kg": 79.8}


def test_a_message_past_the_limit_is_refused():
    with pytest.raises(TooLarge):
        read_message("a" * 2001, Situation())


WORDS = sorted({word for _, message, _ in rows() for word in message.split()})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14), st.sampled_from(QUESTIONS))
def test_whatever_is_read_from_any_message_is_a_valid_answer(words, question):
    heard = read_message(" ".join(words), situation(question.fields))
    assert heard.facts.keys() <= Answers.model_fields.keys()
    BODY.told(heard.facts)


@pytest.mark.parametrize(
    ("asked", "message", "first"),
    [
        (("age", "gender"), "35/F/165/60", {"height_cm": 165, "weight_kg": 60}),
        (("primary_goal",), "my old jeans, so 72kg", {"target_weight_kg": 72, "primary_goal": "fat_loss"}),
        (("activity_level",), "desk job, bit rusty, 3 days", {"fitness_level": "beginner", "frequency": 3}),
    ],
)
def test_the_first_button_carries_all_that_was_found(asked, message, first):
    assert read_message(message, situation(asked)).doubts[0].said[0] == first
