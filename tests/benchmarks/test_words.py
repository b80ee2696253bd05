import pytest

from planner.actions.accounts import issue_token
from tests.benchmarks.words import run, try_message
from tests.benchmarks.words_labels import NOT_READ, ONE_PRESS, RIGHT, WRONG
from tests.benchmarks.words_scenes import Caller, Reply, Workout


@pytest.fixture
def caller(bare_account):
    return Caller(bare_account.email, issue_token(bare_account, "tests"))


def case(text, *must, **more):
    return {"reader": "workout", "lang": "en", "text": text, "must": list(must), **more}


def test_a_verdict_follows_from_what_changed(caller):
    expected = [
        (case("5 days a week", "days 5"), RIGHT),
        (case("5 days a week", "days 3"), WRONG),
        (case("5 days a week"), WRONG),
        (case("5 days a week", "days 5", "length 45"), NOT_READ),
        (case("zzz", "days 5"), NOT_READ),
        (case("zzz", answers=True), NOT_READ),
        (case("zzz"), RIGHT),
    ]
    results = run([each for each, _verdict in expected], caller)
    assert [(each, verdict) for each, verdict, _why in results] == expected


def test_each_choice_is_pressed_on_the_plan_as_it_was(caller):
    class Unsure(Workout):
        def send(self, text, case):
            return (
                Reply(choices=["45 minutes", "5 days a week"]) if text == "zzz" else super().send(text, case)
            )

    scene = Unsure(caller, "")
    assert try_message(scene, case("zzz", "days 5"), set())[0] == ONE_PRESS
    assert try_message(scene, case("zzz", "days 2"), set())[0] == NOT_READ
