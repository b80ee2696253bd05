"""A small library, and a week from it, that the tests of edits and of the reader share."""

from datetime import timedelta

from planner.core.foods.analysis import analyse
from planner.core.text import fold
from tests.core import builders

TODAY = builders.MONDAY + timedelta(days=1)

# A name, an effort and ingredients. The first seven of each meal are the week, from Monday.
_MENU = {
    "breakfast": """
        Porridge with berries|1|oats, milk; Scrambled eggs|2|eggs, butter
        Yoghurt and granola|1|yoghurt, oats; Banana smoothie|1|banana, milk
        Avocado toast|1|avocado, bread; Bacon roll|2|bacon, bread
        Muesli|1|oats; Blueberry pancakes|2|flour, eggs, milk
        Breakfast burrito|2|eggs, flour; Fruit cup|1|apple
    """,
    "lunch": """
        Lentil soup|2|lentils; Ham sandwich|1|ham, bread
        Greek salad|1|feta, tomato; Tuna wrap|1|tuna, flour
        Hummus plate|1|chickpeas; Chicken salad|2|chicken, lettuce
        Cheese toastie|1|cheddar, bread; Tomato soup|2|tomato
        Falafel pitta|2|chickpeas, flour; Couscous bowl|1|couscous
    """,
    "dinner": """
        Chicken curry|5|chicken, rice; Beef tacos|4|beef, flour
        Baked salmon|4|salmon; Mushroom risotto|5|mushrooms, rice
        -; Lasagne|7|beef, pasta, milk
        Roast chicken|6|chicken, potatoes; Fish and chips|4|cod, potatoes
        Pizza margherita|4|flour, mozzarella; Pepperoni pizza|5|flour, pepperoni
        Mac and cheese|3|pasta, cheddar; Bean chilli|3|black beans
        Beans on toast|1|white beans, bread; Tofu stir-fry|3|tofu
        Peanut noodles|3|peanuts, noodles; Lamb tagine|6|lamb
        Seafood paella|8|prawns, rice; Spaghetti bolognese|4|beef, pasta
        Pork chops|4|pork; Cod with peas|3|cod, peas
        Chickpea stew|4|chickpeas
    """,
    "side": """
        Steamed rice|1|rice; Garlic bread|1|bread, garlic
        Green salad|1|lettuce; Satay dip|1|peanuts
    """,
}


def _dish(entry, meal_type, id):
    name, effort, foods = entry.split("|")
    made_of = analyse([f"150 g {food}" for food in foods.split(", ")], 1, name=name).composition
    plain = builders.dish(name, meal_type, int(effort), id=id)
    return plain.replace(composition=made_of, red_meat=made_of.red_meat)


DISHES, _HELD = [], {}
for meal_type, entries in _MENU.items():
    for day, entry in enumerate(
        part.strip() for line in entries.strip().splitlines() for part in line.split(";")
    ):
        if entry != "-":
            DISHES.append(_dish(entry, meal_type, len(DISHES) + 1))
            if day < 7 and meal_type != "side":
                _HELD[day, meal_type] = DISHES[-1]


def named(name):
    return next(dish for dish in DISHES if fold(dish.name) == fold(name))


def context(dishes=DISHES, allergies=(), **fields):
    eaters = [builders.eater("Sam", id=1, kcal=2200), builders.eater("Ana", id=2, allergies=allergies)]
    return builders.context(dishes, eaters, **fields)


def changed(week, key, **fields):
    return week.replace(
        slots=tuple(slot.replace(**fields) if slot.key == key else slot for slot in week.slots)
    )


WEEK = changed(builders.week(_HELD), (4, "dinner"), eating_out=True)
