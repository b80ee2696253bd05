import pytest

from planner.core.errors import Refused
from tests.core.formats.samples import one, read

LINES = ("3 eggs", "20 g butter", "salt")
STEPS = ("Beat the eggs with the salt.", "Cook 2 minutes in the butter.")


@pytest.mark.parametrize(
    "text",
    [
        "Omelette\nServes 2\nIngredients\n{}\n{}\n{}\nMethod\n{}\n{}",
        "# Omelette\nQuick, and everyone in the house likes it a lot.\nPrep: 5 min | Servings: 2\n"
        "## Ingredients\n- {}\n- {}\n- {}\n## Steps\n1. {}\n2. {}",
        "Omelette\r\n\r\nFor 2 people\r\n{}\r\n{}\r\n{}\r\n\r\n{}\r\n{}",
        "Title: Omelette\nINGREDIENTS (serves 2): {}, {}, {}\nDirections:\nStep 1\n{}\nStep 2\n{}",
        "Omelette\n2 servings\nYou will need:\n▢ {}\n▢ {}\n▢ {}\n1) {}\n2) {}",
    ],
)
def test_a_recipe_reads_the_same_however_it_is_laid_out(text):
    recipe = one(text.format(*LINES, *STEPS), typed=True)
    assert (recipe.name, recipe.servings, recipe.ingredients, recipe.steps) == ("Omelette", 2, LINES, STEPS)


def test_a_spanish_recipe():
    recipe = one(
        "Tortilla de patatas\nPreparación: 15 min\nTiempo total: 1 hora\nIngredientes para 4 personas:\n"
        "• 6 huevos\nPara freír:\n• 0,5 l de aceite\nElaboración\n1.- Fríe las patatas.\nPaso 2: Cuaja."
    )
    assert (recipe.servings, recipe.active_minutes, recipe.total_minutes) == (4, 15, 60)
    assert recipe.ingredients == ("6 huevos", "Para freír:", "0,5 l de aceite")
    assert recipe.steps == ("Fríe las patatas.", "Cuaja.")


def test_rules_separate_several_recipes():
    text = "-" * 14 + "\nTitle: {}\nIngredients:\n1 egg\nDirections:\nBoil.\n"
    assert [recipe.name for recipe in read(text.format("One") + text.format("Two"))] == ["One", "Two"]


@pytest.mark.parametrize(
    ("text", "message"), [("200 g rice\n1 onion", "name of the dish"), ("Hello there", "No ingredients")]
)
def test_a_text_that_is_no_recipe_is_told_what_it_lacks(text, message):
    with pytest.raises(Refused, match=message):
        read(text, typed=True)


def test_a_blogs_card_is_read_without_its_buttons():
    recipe = one(
        "Jump to Recipe · Print Recipe\nOmelette\n★★★★★ 4.2 from 1,212 votes\nPin Recipe\n"
        "Course Breakfast\nCuisine French\nKeyword quick, cheap\nServings 2 people\n"
        "Ingredients\nUS Customary - Metric\n1x 2x 3x\n▢\n{}\n▢\n{}\n▢\n{}\n"
        "Cook Mode Prevent your screen from going dark\nInstructions\n{}\nAdvertisement\n{}".format(
            *LINES, *STEPS
        ),
        typed=True,
    )
    assert (recipe.name, recipe.servings, recipe.ingredients, recipe.steps) == ("Omelette", 2, LINES, STEPS)
    assert (recipe.rating, recipe.cuisine, recipe.description) == (4, "French", "")
    assert (recipe.categories, recipe.tags) == (("Breakfast",), ("quick", "cheap"))


def test_a_line_that_only_opens_like_a_button_or_a_label_is_kept():
    recipe = one(
        "Course of tapas\nKeyword peanuts\nIngredients\n2x eggs\nMethod\nSave the peanut oil.", typed=True
    )
    assert (recipe.name, recipe.ingredients) == ("Course of tapas", ("2x eggs",))
    assert (recipe.steps, recipe.notes) == (("Save the peanut oil.",), ("Keyword peanuts",))


@pytest.mark.parametrize("heading", ["Preparación\n", ""])
def test_spanish_ordinals_number_the_steps(heading):
    recipe = one(
        f"Pisto\n2 calabacines\n1 cebolla\n{heading}1º Pocha la cebolla\n2.º Añade el resto", typed=True
    )
    assert recipe.ingredients == ("2 calabacines", "1 cebolla")
    assert recipe.steps == ("Pocha la cebolla", "Añade el resto")


@pytest.mark.parametrize(
    "text",
    [
        "Omelette\nSave\nTotal Time:\n10 mins\nServings:\n2\nIngredients\n1/2X\n1X\n2X\n3 eggs\n20 g butter\n"
        "salt\nDirections\n{}\n{}\nNutrition Facts (per serving)\n210\nCalories",
        "Omelette\nTotal Time\n10 minutes\nIngredients\nYield:\n2 servings\n3\neggs\n20 g\nbutter\nsalt\n"
        "Method\n1\n{}\n2\n{}",
        "Omelette\nTotal: 10 min\nIngredients\nOriginal recipe (1X) yields 2 servings\no\t3 eggs\n"
        "\uf0b7\t20 g butter\no\tsalt\nMethod\n{}\n{}",
        "[12/03/2024, 18:02:11] Mum: *Omelette*\nServes 2\nTime: 10 min\n🔸3 eggs\n✅ 20 g butter\n👉 salt\n"
        "[12/03/2024, 18:03:40] Mum: 1\ufe0f\u20e3 {}\n2\ufe0f\u20e3 {}",
    ],
)
def test_what_copying_does_to_the_lines_is_undone(text):
    recipe = one(text.format(*STEPS), typed=True)
    assert (recipe.name, recipe.servings, recipe.ingredients, recipe.steps) == ("Omelette", 2, LINES, STEPS)
    assert (recipe.total_minutes, recipe.description) == (10, "")


def test_a_label_takes_no_ingredient_for_its_value():
    recipe = one("Omelette\nIngredients\nPrep\n3 eggs\n2 leeks\nsalt\nMethod\nFry.", typed=True)
    assert recipe.ingredients[-3:] == ("3 eggs", "2 leeks", "salt")


def test_how_to_make_it_ends_the_ingredients_and_keeps_its_words():
    recipe = one(
        "Pollo\nDificultad\nFácil\nIngredientes\n1 pollo\nCómo hacer pollo con almendras\nÁsalo.", typed=True
    )
    assert (recipe.effort, recipe.ingredients) == (2, ("1 pollo",))
    assert recipe.steps == ("Cómo hacer pollo con almendras: Ásalo.",)
