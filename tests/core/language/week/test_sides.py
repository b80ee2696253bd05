"""What is said of a side leaves the main dish alone."""

import pytest
from django.utils import translation

from planner.core.language.readers.week import read_week
from planner.core.week.edits.fulfilment import fulfil
from planner.core.week.portions.refit import refit
from tests.core import builders
from tests.core.week.household import changed

WEDNESDAY, THURSDAY = (2, "dinner"), (3, "dinner")
SCHNITZEL, POTATOES, BROCCOLI, RICE = (
    "Turkey schnitzel",
    "Boiled new potatoes",
    "Steamed broccoli",
    "Steamed rice",
)
SPANISH = {SCHNITZEL: "Escalopes de pavo", POTATOES: "Patatas nuevas cocidas", RICE: "Arroz blanco"}


class Table:
    """Schnitzel with potatoes and broccoli on Wednesday, from the starter library."""

    def __init__(self, names=None, thursday="Mild chicken curry", **eater):
        self.english = {dish.id: dish.name for dish in builders.starter_dishes()}
        named = {d.name: d.replace(name=(names or {}).get(d.name, d.name)) for d in builders.starter_dishes()}
        self.home = builders.context(named.values(), [builders.eater(**eater)], today=builders.MONDAY)
        week = builders.week({WEDNESDAY: named[SCHNITZEL], THURSDAY: named[thursday]})
        self.week = refit(changed(week, WEDNESDAY, sides=(named[POTATOES].id, named[BROCCOLI].id)), self.home)

    def read(self, text):
        return read_week(text, self.week, self.home)

    def after(self, text):
        return fulfil(self.week, self.read(text).requests, self.home, 1).outcome

    def served(self, text):
        week = self.after(text).week
        assert week.slot(THURSDAY).meal_id == self.week.slot(THURSDAY).meal_id
        return {self.english[each] for each in (week.slot(WEDNESDAY).meal_id, *week.slot(WEDNESDAY).sides)}


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("no potatoes on wednesday, rice instead", {RICE, BROCCOLI}),
        ("no potatoes on wednesday rice instead", {RICE, BROCCOLI}),
        ("no potatoes or noodles this week, pasta instead", {"Pasta", BROCCOLI}),
        ("no potatoes with the schnitzel, couscous instead", {"Couscous", BROCCOLI}),
        ("no potatoes on Wednesday, peas instead", {"Garden peas", BROCCOLI}),
        ("rice instead of the potatoes on Wednesday", {RICE, BROCCOLI}),
        ("rice on Wednesday, not potatoes", {RICE, BROCCOLI}),
        ("swap Wednesday's potatoes for pasta", {"Pasta", BROCCOLI}),
        ("replace the boiled potatoes with mash", {"Mashed potatoes", BROCCOLI}),
        ("peas instead of the broccoli", {POTATOES, "Garden peas"}),
        ("can we have the schnitzel with rice", {RICE, BROCCOLI}),
        ("the schnitzel with rice and peas", {RICE, "Garden peas"}),
        ("Wednesday's dinner with rice", {RICE, BROCCOLI}),
        ("chips with Wednesday's dinner", {"Oven chips", BROCCOLI}),
        ("the schnitzel without broccoli", {POTATOES}),
        ("don't swap the potatoes for rice", {POTATOES, BROCCOLI}),
    ],
)
def test_only_the_side_changes(text, sides):
    assert Table().served(text) == {SCHNITZEL, *sides}


@pytest.mark.parametrize(
    "text",
    [
        "sin patatas el miércoles, mejor arroz",
        "arroz en vez de patatas el miércoles",
        "cambia las papas del miércoles por arroz",
        "el miércoles arroz, no patatas",
        "¿podemos comer el escalope con arroz?",
        "la cena del miércoles con arroz",
    ],
)
def test_only_the_side_changes_in_spanish(text):
    assert Table(SPANISH).served(text) == {SCHNITZEL, RICE, BROCCOLI}


@pytest.mark.parametrize("text", ["swap the schnitzel for pasta", "no turkey on Wednesday, rice instead"])
def test_what_is_said_of_the_main_dish_changes_it(text):
    assert SCHNITZEL not in Table().served(text)


@pytest.mark.parametrize(
    "text",
    [
        "no potatoes on Wednesday, pizza instead",
        "swap the potatoes for pizza",
        "pizza on Wednesday, no potatoes",
    ],
)
def test_a_dish_in_place_of_a_side_is_offered_either_way(text):
    table = Table()
    reading = table.read(text)
    assert not reading.requests
    offered = [table.served(choice.critique) for choice in reading.choices[:2]]
    assert sorted((SCHNITZEL in each, POTATOES in each) for each in offered) == [
        (False, False),
        (True, False),
    ]


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_food_that_also_names_a_dish_gets_a_button_for_each(language):
    table = Table(thursday="Mac and cheese with broccoli")
    with translation.override(language):
        reading = table.read("swap the broccoli for peas")
        side, dish = (choice.critique for choice in reading.choices[:2])
        assert not reading.requests
        assert table.served(side) == {SCHNITZEL, POTATOES, "Garden peas"}
        assert table.after(dish).week.slot(THURSDAY).meal_id != table.week.slot(THURSDAY).meal_id


def test_a_side_that_someone_is_allergic_to_is_refused_and_the_old_one_stays():
    table = Table(allergies=["pasta"])
    outcome = table.after("swap Wednesday's potatoes for pasta")
    assert (outcome.week, [error.code for error in outcome.errors]) == (table.week, ["unsafe"])
