import pytest

from planner.core.foods.analysis import analyse, read_line
from planner.core.foods.avoid import read_avoid
from planner.core.foods.book import STANDARD_BOOK, Correction, FoodBook
from planner.core.foods.food import Food
from planner.core.nutrients import Nutrients

BAR = Food("own-1", "Zorblax kiwi bar", Nutrients(kcal=400), allergens=frozenset({"tree_nuts"}))


def test_a_corrected_food_holds_for_later_lines_of_that_household_alone():
    book = FoodBook(corrections=[Correction(read_line("2 Zorblaxes").name, "carrot")])
    line = read_line("300 g zorblax, sliced", book)
    assert (line.status, line.food_key, line.grams, line.identified) == ("matched", "carrot", 300, True)
    assert read_line("300 g zorblax").status == "unmatched"


def test_a_corrected_weight_holds_for_its_unit():
    book = FoodBook(corrections=[Correction("banana", grams=80), Correction("flour", unit="cup", grams=140)])
    texts = ["2 bananas", "1/2 cup flour", "50 g flour"]
    assert [read_line(text, book).grams for text in texts] == [160, 70, 50]


def test_a_correction_does_not_reach_another_state_or_a_longer_name():
    book = FoodBook(corrections=[Correction("rice", "brown-rice")])
    keys = [read_line(f"90 g {name}", book).food_key for name in ("rice", "rice, cooked", "rice flour")]
    assert keys == ["brown-rice", "white-rice-cooked", "rice-flour"]


def test_picking_another_main_food_keeps_the_allergens_of_the_rest():
    text = "200 g chicken in satay sauce"
    line = read_line(text, FoodBook(corrections=[Correction(read_line(text).name, "chicken-thigh")]))
    assert (line.food_key, line.allergens) == ("chicken-thigh", ("peanuts",))


def test_a_correction_to_a_deleted_food_is_ignored():
    assert read_line("1 egg", FoodBook(corrections=[Correction("egg", "own-9")])).food_key == "egg"


def test_an_own_food_is_found_by_its_name_and_judged_by_it():
    lines, dish = analyse(["50 g zorblax kiwi bars, chopped"], 1, FoodBook([BAR]))
    assert (lines[0].food_key, lines[0].kcal, lines[0].allergens) == ("own-1", 200, ("tree_nuts",))
    assert read_avoid("kiwi").is_in(dish)
    assert read_avoid("cashews").is_in(dish)


def test_an_own_food_wins_a_name_that_the_kitchen_also_has():
    book = FoodBook([Food("own-2", "Granola", Nutrients(kcal=1))])
    assert {read_line(text, book).food_key for text in ("50 g granola", "50 g granola, crushed")} == {"own-2"}


@pytest.mark.parametrize(
    ("text", "key"),
    [("egg", "egg"), ("chicken brea", "chicken-breast"), ("JALAPEÑO", "jalapeno"), ("cebolla", "onion"),
     ("brocolli", "broccoli"), ("zorb", "own-1")],
)  # fmt: skip
def test_search_puts_the_closest_food_first(text, key):
    assert FoodBook([BAR]).search(text, 5)[0].key == key


def test_search_keeps_to_its_limit_and_invents_nothing():
    assert len(STANDARD_BOOK.search("cheese", 3)) == 3
    assert STANDARD_BOOK.search("qqqq", 3) == []
