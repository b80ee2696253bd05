from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.facts import read_facts

NAMES = {1: "Leo", 2: "Zoe Park", 3: "Olive"}


def rows():
    setting = ""
    for line in Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            setting = line.strip("[]")
        elif line and not line.startswith("#"):
            yield setting, *line.split(" =>")


def shorthand(statement):
    mark = {"stated": "", "denied": "-", "asked": "?", "unsure": "~"}[statement.stance]
    who = "+".join(NAMES.get(each, each).split()[0] for each in statement.who)
    return f"{mark}{who}:{'+'.join(statement.values).replace(' ', '_')}"


@pytest.mark.parametrize(("setting", "message", "meaning"), list(rows()))
def test_a_wording_is_understood_and_nothing_more(setting, message, meaning):
    reading = read_facts(message, setting, NAMES)
    statements, has_rest, rest = meaning.partition("|")
    assert list(map(shorthand, reading.statements)) == statements.split()
    if has_rest or not reading.statements:
        assert reading.rest == (rest.strip() if has_rest else message)


def test_a_first_name_that_two_members_share_needs_the_rest_of_it():
    names = {1: "Sam Park", 2: "Sam Diaz"}
    assert read_facts("Sam is allergic to eggs", names=names).statements[0].who == ("outsider",)
    assert read_facts("Sam Diaz is allergic to eggs", names=names).statements[0].who == (2,)


WORDS = sorted({word for _, message, _ in rows() for word in message.split()})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14))
def test_any_message_gives_statements_about_its_own_words(words):
    text = " ".join(words)
    for statement in read_facts(text, "personal", NAMES).statements:
        assert text[statement.start : statement.end]
        assert all(fact.label for fact in statement.facts)


@pytest.mark.parametrize(
    ("message", "allergies"),
    [
        ("I eat loads of fish, nothing I'm allergic to", ()),
        ("love prawns, allergic to nothing", ()),
        ("lots of fish, allergy free", ()),
        ("nothing I'm allergic to except nuts", ("nuts",)),
        ("prawns, no I'm allergic to them", ("prawns",)),
        ("no peanuts, that's what I'm allergic to", ("peanuts",)),
        ("no nuts which I'm allergic to", ("nuts",)),
        ("los frutos secos me dan alergia", ("frutos secos",)),
    ],
)
def test_a_food_beside_the_word_is_an_allergy_unless_that_is_denied(message, allergies):
    assert read_facts(message, "personal").stated("allergy") == allergies
