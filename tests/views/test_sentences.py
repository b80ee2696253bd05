"""Names in the middle of a sentence."""

from datetime import date

import pytest
from django.template import Context, Template
from django.utils import translation

from planner.core.i18n import uncapitalised


@pytest.mark.parametrize(("language", "name"), [("en", "Saturday"), ("es", "sábado")])
def test_a_weekday_has_its_capital_in_english_alone(language, name):
    with translation.override(language):
        assert Template("{{ day|weekday }}").render(Context({"day": date(2027, 1, 2)})) == name


def test_a_food_keeps_the_capital_of_a_place():
    assert list(map(uncapitalised, ["Red onion", "Greek yoghurt"])) == ["red onion", "Greek yoghurt"]
