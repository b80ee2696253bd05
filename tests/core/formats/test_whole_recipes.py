"""No way in loses an ingredient: it stays a line, to be bought, counted and judged."""

import gzip
import json

import pytest

from planner.core.foods.analysis import analyse, read_line
from planner.core.formats.pasted import read_boxes
from tests.core.formats.samples import one, page_with, read, zipped

NUTS = "3 tbsp peanut butter"
HEAD = "Noodle bowl\nServes 2\n\nIngredients\n200 g rice noodles\n1 carrot\n"
METHOD = "\nMethod\nBoil the noodles.\n"
BASE = ["200 g rice noodles", "1 carrot"]


def counted(recipe):
    """Grams by food."""
    return {line.food_key: line.grams for line in map(read_line, recipe.ingredients) if line.food_key}


def is_withheld(recipe):
    return bool(analyse(recipe.ingredients, 2).composition.unidentified)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}Tip: udon works too\n{NUTS}\n{METHOD}",
        f"{HEAD}Note: any noodles will do\n{NUTS}\n",
        f"{HEAD}Notes\nAny noodles will do.\n{NUTS}\n{METHOD}",
        f"{HEAD}Equipment: a wok\n{NUTS}\n{METHOD}",
        f"{HEAD}Equipment\nA wok\nFor the sauce\n{NUTS}\n{METHOD}",
        f"{HEAD}You can grate the carrot if the children like it better that way.\n{NUTS}\n{METHOD}",
        f"{HEAD}{METHOD}For the sauce\n{NUTS}\n1 lime\nWhisk and pour over.",
        f"{HEAD}{METHOD}Sauce:\n- {NUTS}\n- 1 lime",
        f"{HEAD}{METHOD}For the sauce: {NUTS}, 1 lime",
        f"{HEAD}{METHOD}To serve\n{NUTS}",
        f"{HEAD}{METHOD}{NUTS}",
        f"{HEAD}{METHOD}\n## Dip ingredients\n- {NUTS}\n\n## Dip directions\n1. Warm it.",
        f"{HEAD}{METHOD}\nIngredients for the sauce\n{NUTS}",
        f"{HEAD}{METHOD}\nIngredients\n{NUTS}\nMethod\nWhisk.",
        f"{HEAD}{METHOD}\nNotes\nFor the dressing\n{NUTS}",
        f"{HEAD}{METHOD}\nNutrition\n400 kcal\nFor the sauce\n{NUTS}",
        f"{HEAD}{METHOD}\n------------\nFor the sauce\nIngredients\n{NUTS}",
        f"Noodle bowl\n{NUTS}\nIngredients\n200 g rice noodles\n1 carrot\n{METHOD}",
        f"Noodle bowl\n200 g rice noodles\n1 carrot\nBoil the noodles.\n{NUTS}\nStir it in.",
        "Fideos\nIngredientes\n200 g de fideos de arroz\n1 zanahoria\nPreparación\nHierve los fideos.\n"
        "Para la salsa\n3 cdas de mantequilla de cacahuete",
    ],
)
def test_a_listed_ingredient_is_counted_wherever_it_stands_in_a_text(text):
    assert counted(one(text, typed=True)).keys() >= {"rice-noodles", "carrot", "peanut-butter"}


def test_a_second_part_keeps_its_name_in_the_lines_and_the_steps():
    recipe = one(f"{HEAD}{METHOD}## Dip ingredients\n- {NUTS}\n## Dip directions\n1. Warm it.", typed=True)
    assert recipe.ingredients == (*BASE, "Dip:", NUTS)
    assert recipe.steps[0] == "Boil the noodles." and recipe.steps[1].endswith("Dip: Warm it.")


@pytest.mark.parametrize(
    "step", ["10 minutes later, drain them.", "180 C fan", "Add 2 tbsp of the water.", "200 g rice noodles"]
)
def test_a_step_with_a_number_adds_no_ingredient(step):
    assert one(f"{HEAD}{METHOD}{step}", typed=True).ingredients == tuple(BASE)


@pytest.mark.parametrize(
    "fields",
    [
        {"recipeInstructions": ["Boil.", "For the sauce", NUTS]},
        {"recipeInstructions": [{"text": "Boil.", "ingredients": [NUTS]}]},
        {"notes": f"Sauce:\n{NUTS}"},
        {"ingredients": [NUTS]},
        {"recipeIngredient": [*BASE, {"name": "Sauce", "ingredients": [NUTS]}]},
        {"recipeIngredient": [*BASE, {"raw": NUTS}]},
        {"recipeIngredient": [*BASE, {"Sauce": [NUTS]}]},
        {"recipeIngredient": [*BASE, {"peanut butter": "3 tbsp"}]},
        {"recipeIngredient": [*BASE, {"quantity": 3, "unit": {"name": "tbsp"}, "originalText": NUTS}]},
    ],
)
@pytest.mark.parametrize("wrap", [json.dumps, page_with])
def test_a_listed_ingredient_is_counted_wherever_it_stands_in_a_record(fields, wrap):
    recipe = one(wrap({"@type": "Recipe", "name": "Noodle bowl", "recipeIngredient": BASE} | fields))
    assert counted(recipe).keys() == {"rice-noodles", "carrot", "peanut-butter"}


@pytest.mark.parametrize(
    "sheet",
    [
        f"Name,Ingredients,Sauce ingredients\nBowl,1 carrot,{NUTS}\n",
        f"Name,Ingredient 1,Ingredient 2\nBowl,1 carrot,{NUTS}\n",
        f"Name,Ingredients\nBowl,1 carrot\n,{NUTS}\n",
        f"Name,Ingredients\nBowl,1 carrot\nBowl,{NUTS}\n",
        f'Name,Ingredients,Steps\nBowl,1 carrot,"Grate it.\nFor the sauce\n{NUTS}"\n',
        f"Name,Ingredients,Sauce\nBowl,1 carrot,{NUTS}\n",
        f"Name,Type,What goes in\nBowl,lunch,1 carrot; {NUTS}\n",
    ],
)
def test_a_listed_ingredient_is_counted_wherever_it_stands_in_a_sheet(sheet):
    assert counted(one(sheet)).keys() == {"carrot", "peanut-butter"}


def test_a_food_without_an_amount_in_another_column_is_kept_as_a_note():
    recipe = one("Name,Ingredients,Topping,Rating\nBowl,1 carrot,peanuts,5 stars\n")
    assert (recipe.ingredients, recipe.notes) == (("1 carrot",), ("Topping: peanuts",))


@pytest.mark.parametrize("title", ["Main Ingredient", "Ingrediente principal"])
def test_the_food_that_a_recipe_is_filed_under_is_not_listed_twice(title):
    recipe = one(f"Title,{title},Ingredients\nBowl,Carrots,1 carrot\n")
    assert (recipe.ingredients, recipe.notes) == (("1 carrot",), ())


def test_a_forms_boxes_are_read_as_an_import_is():
    found = read_boxes(
        "Bowl",
        ["Serves 6", "Ingredients:", "• 1 carrot", "Tip: or a leek", "Method", "1. Grate it."],
        ["For the sauce", f"- {NUTS}", "2. Whisk."],
    )
    assert (found.servings, found.steps) == (6, ("Grate it.", "For the sauce: Whisk."))
    assert found.ingredients == ("1 carrot", "For the sauce:", NUTS)
    assert found.notes == ("or a leek",)


def row(amount, unit, food):
    return {"quantity": amount, "unit": unit and {"name": unit}, "food": {"name": food}, "note": ""}


def mealie(name, *rows, **fields):
    return {"name": name, "recipeIngredient": list(rows), "recipeInstructions": []} | fields


SAUCE = mealie("Tomato sauce", row(400, "g", "tomatoes"), row(100, "g", "peanut butter"), recipeServings=4)


def linking(amount, unit=None, part=SAUCE):
    link = {"quantity": amount, "unit": unit and {"name": unit}, "referencedRecipe": part, "note": ""}
    return mealie("Rice", row(300, "g", "rice"), link)


@pytest.mark.parametrize(
    ("amount", "unit", "grams"),
    [(1, None, 100), (0, None, 100), (2, None, 200), (0.5, "batch", 50), (1, "serving", 25), (250, "g", 50)],
)
def test_a_linked_recipe_is_read_through_in_batches(amount, unit, grams):
    recipe = one(linking(amount, unit))
    assert counted(recipe)["peanut-butter"] == grams and not is_withheld(recipe)


def test_links_are_followed_to_any_depth():
    assert counted(one(linking(2, part=linking(3) | {"name": "Base"})))["peanut-butter"] == 600


def test_a_link_in_a_backup_is_read_through():
    backup = {
        "recipes": [{"id": "a", "name": "Rice"}, {"id": "b", "name": "Tomato sauce"}],
        "recipes_ingredients": [
            {"recipe_id": "a", "position": 0, "quantity": 2, "referenced_recipe_id": "b", "note": ""},
            {"recipe_id": "b", "position": 0, "quantity": 1, "note": "50 g peanut butter"},
        ],
    }
    found = {recipe.name: counted(recipe) for recipe in read(zipped({"database.json": backup}))}
    assert found == {"Rice": {"peanut-butter": 100}, "Tomato sauce": {"peanut-butter": 50}}


def paprika(*recipes):
    files = (gzip.compress(json.dumps({"name": n, "ingredients": i}).encode()) for n, i in recipes)
    return {r.name: r for r in read(zipped({f"{at}.paprikarecipe": file for at, file in enumerate(files)}))}


def test_a_link_by_name_finds_its_recipe_anywhere_in_the_file():
    found = paprika(("Rice", "300 g rice\n2 [recipe:Tomato sauce]"), ("Tomato sauce", "50 g peanut butter"))
    assert found["Rice"].ingredients == ("300 g rice", "Tomato sauce:", "100 g peanut butter")


@pytest.mark.parametrize(
    "others",
    [
        [],
        [("Tomato sauce", "")],
        [("Tomato sauce", "4 tomatoes"), ("Tomato sauce", "4 anchovies")],
        [("Tomato sauce", "4 tomatoes\n[recipe:Rice]")],
    ],
    ids=["absent", "empty", "two of that name", "a ring"],
)
def test_a_link_that_cannot_be_followed_is_never_identified(others):
    assert is_withheld(paprika(("Rice", "300 g rice\n[recipe:Tomato sauce]"), *others)["Rice"])


@pytest.mark.parametrize(
    "text", ["1 cup [recipe:Tomato sauce]", "[[Tomato sauce]]", "2 cups [tomato sauce](../sauce.md)"]
)
def test_a_typed_link_is_not_taken_for_the_bought_food(text):
    line = read_line(text)
    assert (line.identified, line.doubt, line.food_key) == (False, "linked_recipe", None)


def test_the_empty_step_that_tandoor_leaves_of_a_link_is_a_doubt():
    rice = {"food": {"name": "rice"}, "unit": {"name": "g"}, "amount": 200}
    steps = [
        {"name": "", "instruction": "Boil it.", "ingredients": [rice]},
        {"name": "Peanut dressing", "instruction": "", "ingredients": []},
    ]
    recipe = one({"name": "Rice", "steps": steps})
    assert recipe.ingredients == ("200 g rice", "[recipe:Peanut dressing]")
    assert is_withheld(recipe) and "peanuts" in analyse(recipe.ingredients, 2).composition.allergens
