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
