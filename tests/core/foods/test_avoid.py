import pytest

from planner.core.foods.analysis import analyse
from planner.core.foods.avoid import describe, read_avoid, split_avoids
from planner.core.safety import Avoid
from planner.core.vocabulary import ALLERGENS


@pytest.mark.parametrize("key", ALLERGENS)
def test_an_allergen_key_means_itself(key):
    assert read_avoid(key).allergens == {key}


@pytest.mark.parametrize(
    ("word", "allergens"),
    [
        ("Dairy", {"milk"}),
        ("lactose intolerant", {"milk"}),
        ("shellfish", {"crustaceans", "molluscs"}),
        ("nuts", {"peanuts", "tree_nuts"}),
        ("frutos secos", {"peanuts", "tree_nuts"}),
        ("coeliac", {"gluten"}),
        ("celíaca", {"gluten"}),
        ("gluten-free", {"gluten"}),
        ("allergic to peanuts", {"peanuts"}),
        ("alergia al huevo", {"eggs"}),
        ("penuts", {"peanuts"}),
        ("seasame", {"sesame"}),
        ("prawns", {"crustaceans"}),
    ],
)
def test_everyday_words_mean_allergens(word, allergens):
    assert read_avoid(word).allergens == allergens


@pytest.mark.parametrize(
    ("word", "has_it", "lacks_it"),
    [
        ("kiwi", "2 kiwi fruit", "1 apple"),
        ("almonds", "100 g marzipan", "50 g walnuts"),
        ("mushrooms", "20 g dried porcini", "1 leek"),
        ("tomate", "2 tbsp ketchup", "1 carrot"),
        ("sesame oil", "1 tbsp tahini", "1 tbsp olive oil"),
        ("zorblax", "2 Zorblaxes", "1 egg"),
    ],
)
def test_a_food_covers_its_family_and_products(word, has_it, lacks_it):
    found = [read_avoid(word).is_in(analyse([text], 1).composition) for text in (has_it, lacks_it)]
    assert found == [True, False]


def test_an_unknown_word_is_kept_and_said_back():
    assert read_avoid(" zorblax ") == Avoid("zorblax")
    assert "zorblax" in describe(Avoid("zorblax"))


def test_what_was_understood_is_said_back():
    assert [describe(read_avoid(word)) for word in ("nuts", "setas")] == [
        "peanuts and tree nuts",
        "mushrooms",
    ]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("nuts, kiwi and shellfish", ["nuts", "kiwi", "shellfish"]),
        ("huevo y leche; Huevos.", ["Huevos", "leche"]),
        ("None", []),
        (" , ", []),
    ],
)
def test_a_list_is_split_into_its_items(text, items):
    assert split_avoids(text) == items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("pine and brazil nuts", ["pine nuts", "brazil nuts"]),
        ("cow's or goat's milk", ["cow's milk", "goat's milk"]),
        ("chocolate and goat's milk", ["chocolate", "goat's milk"]),
        ("🥜🥚", ["peanuts", "egg"]),
        ("no known allergies", []),
    ],
)
def test_splitting_loses_no_food(text, items):
    assert split_avoids(text) == items


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("pepper", "1 tsp black pepper"),
        ("pepper", "1 red bell pepper"),
        ("goat's milk", "50 g feta"),
        ("dairy products", "10 g ghee"),
        ("all nuts except almonds", "50 g almonds"),
        ("peanuts zorblax", "2 zorblaxes"),
    ],
)
def test_an_unclear_allergy_is_read_on_the_safe_side(words, text):
    assert read_avoid(words).is_in(analyse([text], 1).composition)


def test_peppers_are_not_the_spice():
    assert not read_avoid("peppers").is_in(analyse(["1 tsp black pepper"], 1).composition)


def test_every_part_of_an_allergy_is_said_back():
    assert describe(read_avoid("nuts including coconut")) == "peanuts, tree nuts and coconut"
    assert "zorblax" in describe(read_avoid("severe peanut zorblax allergy"))
    assert describe(read_avoid("peanuts (carries an EpiPen)")) == "peanuts"
