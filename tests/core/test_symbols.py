import pytest

from planner.core.language.lexer import load_table
from planner.core.symbols import KIND_LABELS, kind_by_name
from planner.core.vocabulary import DISH_KINDS


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Chicken noodle soup", "soup"),
        ("Salmon with rice", "fish"),
        ("Mac & Cheese", "pasta"),
        ("Tortilla de patatas", "eggs"),
        ("ALBÓNDIGAS de la abuela", "meat"),
        ("Sunday special", "plate"),
    ],
)
def test_a_name_picks_its_symbol(name, kind):
    assert kind_by_name(name) == kind


def test_every_symbol_that_can_be_picked_is_drawn_and_named():
    assert {kind for kinds in load_table("symbols").values() for kind in kinds} <= set(DISH_KINDS)
    assert tuple(KIND_LABELS) == DISH_KINDS
