import pytest

from planner.core.language.assent import is_clear_assent
from planner.core.language.days import weekdays_in
from planner.core.language.lexer import Phrases, expand, load_phrases, values
from planner.core.language.quantities import join_numbers
from planner.core.language.typos import Speller

scan = load_phrases("common").scan


def test_a_listing_stands_for_every_choice_of_its_words():
    assert set(expand("I'm/we're not? in,\nSí")) == {
        ("im", "in"),
        ("im", "not", "in"),
        ("were", "in"),
        ("were", "not", "in"),
        ("si",),
    }


def test_the_longest_phrase_wins_and_keeps_its_place_in_the_text():
    phrases = Phrases({("red",): ("colour", "red"), ("red", "meat"): ("food", "beef")})
    assert phrases.scan("Más RED-meat, red") == [
        ("word", "mas", 0, 3),
        ("food", "beef", 4, 12),
        ("comma", ",", 12, 13),
        ("colour", "red", 14, 17),
    ]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("lnuch", "lunch"),
        ("swpa", "swap"),
        ("swappp", "swap"),
        ("snap", "snap"),
        ("bunch", "bunch"),
        ("brekfest", "breakfast"),
        ("butter", "butter"),
        ("locke", "locke"),
    ],
)
def test_only_a_plain_slip_is_mended(word, meant):
    speller = Speller(["lunch", "swap", "breakfast", "better", "locked", "locker"])
    assert speller.mend(word, spare=lambda word: word == "butter") == meant


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Mon, Weds & fri", [0, 2, 4]),
        ("tue-thu", [1, 2, 3]),
        ("Saturday to Monday", [0, 5, 6]),
        ("weekdays except wensday", [0, 1, 3, 4]),
        ("de lunes a miércoles", [0, 1, 2]),
        ("el finde", [5, 6]),
        ("every day but Sunday", [0, 1, 2, 3, 4, 5]),
        ("not weekends", [0, 1, 2, 3, 4]),
        ("whenever", []),
    ],
)
def test_weekdays_are_read_as_people_write_them(text, days):
    assert weekdays_in(load_phrases("common").scan(text), text) == days


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("forty-five", [45]),
        ("ciento ochenta y dos", [182]),
        ("two thousand", [2000]),
        ("1,5 or 2,000", [1.5, 2000]),
        ("80 5", [80, 5]),
        ("three and four", [3, 4]),
        ("one hundred and ten", [110]),
        ("80kg", [80]),
    ],
)
def test_numbers_are_read_in_figures_and_words(text, numbers):
    assert [float(value) for value in values(join_numbers(scan(text)), "number")] == numbers


@pytest.mark.parametrize(
    "text",
    [
        "Yes, looks perfect!",
        "let's do it",
        "that works",
        "This looks good",
        "yesss 👍🏽",
        "works for me, thanks :)",
        "Sí, me parece perfecto",
        "vale, adelante",
        "I approve",
    ],
)
def test_clear_assent_approves(text):
    assert is_clear_assent(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "thanks",
        "looks good?",
        "is it good",
        "not good",
        "yes but no lunges",
        "ok if it is shorter",
        "I guess that works",
        "yes, and more cardio",
        "fine...",
        "ok :(",
        "maybe",
        "no me gusta",
        "¿está bien?",
        "sí, pero 3 días",
        "creo que sí",
        "yes 4",
        "good grief",
        "don't approve",
        "👎",
        "vale si funciona",
        "si es bien corto",
    ],
)
def test_a_question_negation_doubt_condition_or_request_never_approves(text):
    assert not is_clear_assent(text)
