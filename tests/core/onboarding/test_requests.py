from onboarding.core.answers import Answers
from onboarding.core.requests import TellChoices, TellFigure, TellLists, heard_from


def test_requests_become_answers_and_a_figure_out_of_range_a_question():
    heard = heard_from(
        [
            TellFigure(field="frequency", value=3.0),
            TellFigure(field="weight_kg", value=700),
            TellChoices(gender="female"),
            TellLists(allergies=("kiwi",)),
            TellLists(allergies=("eggs",)),
        ]
    )
    assert Answers().told(heard.facts) == Answers(frequency=3, gender="female", allergies=("kiwi", "eggs"))
    assert [doubt.field for doubt in heard.doubts] == ["weight_kg"]


def test_empty_lists_never_say_that_someone_has_no_allergy_or_injury():
    assert heard_from([TellLists(allergies=(), limitations=())]).facts == {}
