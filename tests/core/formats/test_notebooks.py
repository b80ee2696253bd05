"""Recipes as families keep them in a folder of notes."""

import zipfile
from io import BytesIO

import pytest

from planner.core.formats.files import read_file
from planner.core.formats.pasted import read_text
from planner.core.formats.unused import Unused

SOUP = "## {}\nServes 4\n### Ingredients\n- 2 {}\n- 1 onion\n### Steps\n1. Simmer for 20 minutes.\n"


@pytest.mark.parametrize(
    "table",
    [
        "| Amount | Ingredient |\n|---|---|\n| 500 g | gnocchi |\n| 2 tbsp | pesto |",
        "Ingredient | Qty | Unit\n:--|--:|:-:\ngnocchi | 500 | g\n**pesto** | 2 | tbsp",
        "| 500 g | gnocchi |\n|---|---|\n| 2 tbsp | pesto |",
        "## Ingredients\n| | |\n|-|-|\n| 500 g | gnocchi |\n| 2 tbsp | pesto |",
    ],
)
def test_a_table_of_ingredients_is_read_as_lines(table):
    text = f"# Gnocchi\n\n{table}\n\n## Method\nBoil the gnocchi and toss with the pesto.\n"
    (recipe,) = read_file(BytesIO(text.encode()), name="gnocchi.md")
    assert recipe.ingredients == ("500 g gnocchi", "2 tbsp pesto")


def test_a_table_keeps_its_remarks_and_its_facts():
    facts = "| Serves | Total time |\n|-|-|\n| 3 | 25 min |"
    (recipe,) = read_text(
        f"# Rice\n{facts}\n\n| Item | Amount | Note |\n|-|-|-|\n| rice | 1 cup | or peanuts |\n| salt | | |"
    )
    assert (recipe.servings, recipe.total_minutes) == (3, 25)
    assert recipe.ingredients == ("1 cup rice, or peanuts", "salt")


@pytest.mark.parametrize(
    ("title", "names"), [("Winter soups", ["Tomato soup", "Leek soup"]), ("Two-tone soup", ["Two-tone soup"])]
)
def test_only_a_collections_title_makes_recipes_of_its_parts(title, names):
    text = f"# {title}\n\n" + SOUP.format("Tomato soup", "tomatoes") + SOUP.format("Leek soup", "leeks")
    assert [recipe.name for recipe in read_text(text)] == names


def test_a_table_of_contents_is_named_as_unread():
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(
            "README.md", "# Ours\n\nThe things that we cook.\n\n- [[Tomato soup]]\n- [[Leek soup]]\n"
        )
        archive.writestr("tomato.md", SOUP.format("Tomato soup", "tomatoes"))
    unused = Unused()
    assert [recipe.name for recipe in read_file(file, unused=unused)] == ["Tomato soup"]
    assert list(unused.files) == ["README.md"]


def test_a_credit_keeps_its_link():
    (recipe,) = read_text("# Rice\n*From [A Blog](https://example.com/rice), serves 3*\n\n- 200 g rice\n")
    assert (recipe.source, recipe.url, recipe.servings) == ("A Blog", "https://example.com/rice", 3)


@pytest.mark.parametrize(
    "text",
    [
        "Tuna bake\nIngredients\n2 cans tuna\nMethod\nBake it.\nFrom: Parish magazine, 1987\n",
        "MMMMM----- Meal-Master\n Title: TUNA BAKE\n\n      2 cn tuna\n\n"
        " Bake it.\n\n From: Parish magazine, 1987\n",
    ],
)
def test_the_year_of_a_credit_is_no_amount(text):
    (recipe,) = read_file(BytesIO(text.encode()))
    assert (recipe.name, recipe.ingredients, recipe.steps) == ("Tuna bake", ("2 cans tuna",), ("Bake it.",))
    assert recipe.source == "Parish magazine, 1987"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "soups.md",
            "# Our soups\n" + SOUP.format("Tomato soup", "tomatoes") + SOUP.format("Leek soup", "leeks"),
        ),
        ("dal.cook", "---\nservings: 3\ntags: [quick, vegan]\n---\nBoil @red lentils{200%g}. -- or yellow\n"),
    ],
)
def test_no_break_spaces_change_nothing(name, text):
    plain, copied = (BytesIO(text.replace(" ", space).encode()) for space in " \xa0")
    assert list(read_file(copied, name=name)) == list(read_file(plain, name=name))


def test_a_wiki_link_to_a_plain_food_is_that_food():
    text = "# Rice\n## Ingredients\n- 200 g [[rice]]\n- 1 tbsp [[butter]]\n- 2 tbsp [[Nana's sauce]]\n"
    (recipe,) = read_file(BytesIO(text.encode()), name="rice.md")
    assert recipe.ingredients == ("200 g rice", "1 tbsp butter", "2 tbsp [recipe:Nana's sauce]")


@pytest.mark.parametrize(("last", "notes"), [("cheap", ()), ("peanuts", ("weeknight peanuts",))])
def test_a_line_of_hashtags_gives_tags_and_hides_no_food(last, notes):
    (recipe,) = read_text(
        f"---\ntags: [quick]\n---\n# Rice\n#Ingredients\n- 200 g rice\n#Method\nBoil it.\n#weeknight #{last}"
    )
    assert (recipe.tags, recipe.steps, recipe.notes) == (("quick", "weeknight", last), ("Boil it.",), notes)


def test_an_empty_file_among_others_is_named():
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.mkdir("soups")
        archive.writestr("soups/leek.md", "")
        archive.writestr("soups/tomato.md", SOUP.format("Tomato soup", "tomatoes"))
    unused = Unused()
    assert [recipe.name for recipe in read_file(file, unused=unused)] == ["Tomato soup"]
    assert unused.files == ["soups/leek.md"]
