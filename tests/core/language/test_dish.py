import pytest
from django.utils import translation

from planner.core.day.requests import AskMeal, ChangeMeal
from planner.core.day.split import empty_day
from planner.core.language.readers.dish import read_feedback, read_wish
from planner.core.targets import compute_targets
from planner.core.week.dish_filter import Wish
from tests.core import builders

DAY = empty_day(compute_targets(builders.profile()), 3, seed=1)
EVERY = ("breakfast", "lunch", "dinner")


def changes(text, under="lunch"):
    asked = read_feedback(text, DAY, under).requests
    return [(each.meal_times, each.wish) for each in asked if isinstance(each, ChangeMeal)]


@pytest.mark.parametrize(
    ("text", "fish", "soup"),
    [
        ("no fish, and a soup for dinner", "fish", "soup"),
        ("sin pescado, y una sopa para cenar", "pescado", "sopa"),
    ],
)
def test_a_wish_holds_for_the_meal_that_it_names_or_else_for_all(text, fish, soup):
    assert read_wish(text, "lunch") == Wish(without_words=(fish,))
    assert read_wish(text, "dinner") == Wish(without_words=(fish,), with_words=(soup,))


@pytest.mark.parametrize("text", ["don't remove the cheese", "is it vegan?", "I had fish yesterday"])
def test_a_denial_a_question_or_news_is_no_wish(text):
    assert read_wish(text, "dinner") == Wish()


def test_a_question_changes_no_dish():
    asked = read_feedback("¿Qué lleva?", DAY, "lunch").requests
    assert asked == (AskMeal(meal_times=("lunch",), topic="ingredients"),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", [(("lunch",), Wish())]),
        ("no fish", [(("lunch",), Wish(without_words=("fish",)))]),
        ("something easier", [(("lunch",), Wish(easier=True))]),
        ("breakfast is great but swap the dinner", [(("dinner",), Wish())]),
        ("yuck, not that breakfast", [(("breakfast",), Wish())]),
        ("change everything except breakfast", [(("lunch", "dinner"), Wish())]),
        (
            "otro desayuno y de cena una sopa",
            [(("breakfast",), Wish()), (("dinner",), Wish(with_words=("sopa",)))],
        ),
        ("deja la comida y cambia lo demás", [(("breakfast", "dinner"), Wish())]),
        (
            "no fish, and a soup for dinner",
            [(EVERY, Wish(without_words=("fish",))), (("dinner",), Wish(with_words=("soup",)))],
        ),
    ],
)
def test_feedback_changes_the_meal_that_it_names_or_stands_under(text, expected):
    assert changes(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "hmm",
        "blorp",
        "I had pasta yesterday",
        "don't change it",
        "thanks!",
        "no fish if it is frozen",
        "qué rico",
    ],
)
def test_what_asks_nothing_or_is_not_understood_replaces_no_dish(text):
    reading = read_feedback(text, DAY, "lunch")
    assert changes(text) == [] and (reading.choices or reading.remark)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_choice_is_read_as_a_change_of_its_own(language):
    with translation.override(language):
        choices = read_feedback("the chicken is bonkers", DAY, "lunch").choices
        asked = {change for choice in choices for change in changes(choice.critique)}
    assert len(asked) == len(choices) == 5


def test_the_wishes_for_one_meal_share_a_sentence():
    choices = read_feedback("something easier, the chicken is bonkers", DAY, "lunch").choices
    assert "Something easier without chicken" in [choice.label for choice in choices]


def test_what_may_be_a_question_is_offered_as_one():
    assert read_feedback("blorp?", DAY, "lunch").choices[0].label == "What is in lunch?"
