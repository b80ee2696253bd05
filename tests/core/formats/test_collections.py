"""Text collections and other apps' exports come in whole, with their photos and labels."""

import gzip
from base64 import b64encode

import pytest

from planner.core.errors import Refused
from planner.core.foods.analysis import analyse
from planner.core.formats.found import FoundRecipe
from planner.core.formats.inference import guess_type
from planner.core.formats.unused import Unused
from tests.core.formats.samples import SOUP, as_bytes, one, page_with, photo, read, sample, zipped

PHOTO = photo()
RICE = ("150 g rice", "100 g peas")


def summary(recipe):
    return recipe.name, recipe.servings, recipe.ingredients, recipe.steps


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (
            "cooklang.cook",
            ("Cooklang", 2, (*RICE, "20 g butter"), ("Boil rice in a pan, then stir in peas and butter.",)),
        ),
        (
            "mealmaster.mmf",
            (
                "Pea rice",
                2,
                ("150 g Rice", "1 cup Peas", "1 tbsp Butter"),
                ("Boil the rice, then stir in the peas and butter.",),
            ),
        ),
        ("recipe-keeper.html", ("Pea rice", 2, RICE, ("Boil both.",))),
        ("crouton.crumb", ("Pea rice", 2, RICE, ("Boil both.",))),
        (
            "front-matter.md",
            (
                "Plum crumble",
                6,
                ("600 g plums", "150 g flour", "100 g butter"),
                ("Rub the flour and butter together, scatter over the plums and bake.",),
            ),
        ),
        (
            "markdown-no-heading.md",
            (
                "Buttered leek pasta",
                None,
                ("300 g penne", "2 leeks, sliced", "40 g butter"),
                ("Boil the pasta. Soften the leeks in the butter, then toss together.",),
            ),
        ),
        (
            "servings-with-words.md",
            (
                "Garlic green beans",
                6,
                ("600 g green beans", "4 tbsp olive oil"),
                ("Fry the beans in the oil.",),
            ),
        ),
        ("microdata-step-section.html", ("Leek waffles", 4, ("200 g flour", "1 leek"), ("Mix and bake.",))),
    ],
)
def test_a_file_is_read_whole_alone_or_in_a_zip(file, expected):
    assert summary(one(sample(file), name=file)) == expected
    assert summary(one(zipped({f"top/{file}": sample(file)}))) == expected


def test_run_together_lines_and_steps_come_apart():
    assert len(one(sample("ingredients-as-one-string.json")).ingredients) == 3
    assert one(sample("steps-in-one-text.json")).steps == ("Boil the rice.", "Fry the chicken.", "Serve.")
    assert one(SOUP | {"recipeInstructions": "1. Heat to gas 2. Bake."}).steps == ("Heat to gas 2. Bake.",)


def test_tandoors_placeholders_are_filled_in():
    assert one(sample("tandoor-linked-step.json")).steps == ("Boil 200 g rice in 400 ml water.",)


def test_a_yield_that_is_no_number_of_servings_is_left_to_be_guessed():
    found = read(sample("yields.json"))
    assert [recipe.servings for recipe in found] == [36, None, None, None, None, 6]
    assert found[1].makes == "750 ml"
    assert one(sample("servings-slash.txt")).servings == 2


def test_a_text_without_headings_is_a_recipe_as_a_file_too():
    recipe = one(sample("family-spaghetti.txt"))
    assert (recipe.name, recipe.servings, len(recipe.ingredients)) == ("Spaghetti and Meat Sauce", 6, 5)


def test_markdown_keeps_its_words_and_labels_and_loses_its_markup():
    text = """---
title: "Pea rice"
tags: [quick, cheap]
cuisine: Ours
source: {name: Gran, url: "https://example.org/rice"}
rating: 4
---
![](/pix/rice.png)
A *very* good [weeknight](https://example.org) standby.

## Ingredients
+ **150 g** rice
+ 100 g peas

## Method
1. Boil the rice
   until it is soft.
Tip: taste it.
2. Stir.
"""
    recipe = one(zipped({"content/rice.md": text, "static/pix/rice.png": PHOTO}))
    assert summary(recipe) == ("Pea rice", None, RICE, ("Boil the rice until it is soft.", "Stir."))
    assert (recipe.description, recipe.notes) == ("A very good weeknight standby.", ("taste it.",))
    assert (recipe.tags, recipe.cuisine, recipe.rating) == (("quick", "cheap"), "Ours", 4)
    assert (recipe.source, recipe.url, recipe.photo) == ("Gran", "https://example.org/rice", PHOTO)


def test_a_markdown_link_to_a_sauce_is_read_through_or_left_in_doubt():
    rice = "# Rice\n## Ingredients\n- 150 g rice\n- [tomato sauce](/our-red-sauce)"
    sauce = "# Our red sauce\n## Ingredients\n- 50 g peanut butter"
    assert "50 g peanut butter" in read(zipped({"a.md": rice, "b.md": sauce}))[1].ingredients
    assert one(rice).ingredients == ("150 g rice", "[recipe:tomato sauce]")


def test_one_markdown_file_may_hold_several_recipes():
    text = "# Ours\n" + "".join(f"# {name}\n## Ingredients\n- 1 egg\n" for name in ("One", "Two"))
    assert [recipe.name for recipe in read(text)] == ["One", "Two"]


def test_cooklang_with_parts_notes_and_links():
    text = """---
title: Satay
servings: 2
---
> Better the next day.

= Sauce
Warm @peanut butter{3%tbsp}(smooth) and @salt. -- Not too much\0

= Rice
Boil @white rice{1/2%cup}
in a #big pot{} for ~{10%minutes}. Add @./sides/Slaw{}.
"""
    recipe = one(text)
    assert recipe.ingredients == (
        "Sauce:", "3 tbsp peanut butter, smooth", "salt", "Rice:", "1/2 cup white rice", "[recipe:Slaw]",
    )  # fmt: skip
    assert recipe.steps == (
        "Sauce: Warm peanut butter and salt.",
        "Rice: Boil white rice in a big pot for 10 minutes. Add Slaw.",
    )
    assert recipe.notes == ("Better the next day.",)


def test_meal_master_in_two_columns_with_parts():
    text = f"""---------- Recipe via Meal-Master (tm) v8.02

      Title: Satay
   Servings:  4

{"  1 1/2 lb Chicken; cut":<41}      2 T  Oil
           -into strips

----------------------------SAUCE----------------------------
      3 tb Peanut butter

  Grill the chicken
  until done.

  Warm the sauce.

-----
"""
    first, second = read(text * 2)
    assert first == second
    assert first.ingredients == (
        "1 1/2 lb Chicken, cut into strips",
        "2 tbsp Oil",
        "Sauce:",
        "3 tbsp Peanut butter",
    )
    assert first.steps == ("Grill the chicken until done.", "Warm the sauce.")


ABOUT = {"description": "Warming.", "rating": 4, "notes": "Add chilli."}
KEEPER = """<html><body><div class="recipe-details"><meta content="True" itemprop="recipeIsFavourite">
<meta content="4" itemprop="recipeRating"><img src="images/a_0.jpg"><h2 itemprop="name">Lentil soup</h2>
<meta content="Winter" itemprop="recipeCategory"><div itemprop="recipeIngredients"><p>1 onion</p></div>
<div itemprop="recipeNotes"><p>Add chilli.</p></div></div></body></html>"""
COPY_ME_THAT = """<html><body><div class="recipe"><div id="name">Lentil soup</div>
<img class="recipeImage" src="images/a.jpg"><span class="recipeCategory">Winter</span>
<span id="rating">Rated <span id="ratingValue">4</span>/5</span><span id="starred">★</span>
<ul id="recipeIngredients"><li class="recipeIngredient">1
 onion</li></ul><ol id="recipeInstructions"><li class="instruction">Boil.</li></ol>
<div id="recipeNotes"><div class="recipeNote">Add chilli.</div></div></div></body></html>"""
ID = "0a1b2c3d-0000-4000-8000-000000000001"
KEY = ID.replace("-", "")
BACKUP = {
    "recipes": [{"id": KEY, "name": "Lentil soup", "image": "x1", "total_time_seconds": 3600}],
    "recipes_ingredients": [{"recipe_id": KEY, "note": "1 onion"}],
    "notes": [{"recipe_id": KEY, "title": "", "text": "Add chilli."}],
    "tags": [{"id": "t", "name": "Winter"}],
    "recipes_to_tags": [{"recipe_id": KEY, "tag_id": "t"}],
    "users_to_recipes": [{"recipe_id": KEY, "user_id": "u", "rating": 4.0, "is_favorite": True}],
}
PAPRIKA = {"name": "Lentil soup", "ingredients": "1 onion", "categories": ["Winter"], "on_favorites": 1}
EXPORTS = {
    "paprika": {
        "a.paprikarecipe": gzip.compress(
            as_bytes(PAPRIKA | ABOUT | {"photo_data": b64encode(PHOTO).decode()})
        )
    },
    "recipe keeper": {"recipes.html": KEEPER, "images/a_0.jpg": PHOTO},
    "copy me that": {"recipes.html": COPY_ME_THAT, "images/a.jpg": PHOTO},
    "mealie backup": {"database.json": BACKUP, f"data/recipes/{ID}/images/original.webp": PHOTO},
}


@pytest.mark.parametrize("app", EXPORTS)
def test_an_export_brings_its_photo_notes_tags_rating_and_favourite(app):
    recipe = one(zipped(EXPORTS[app]))
    assert (recipe.name, recipe.ingredients, recipe.notes) == ("Lentil soup", ("1 onion",), ("Add chilli.",))
    assert (recipe.photo, recipe.rating, recipe.favourite) == (PHOTO, 4, True)
    assert recipe.tags + recipe.categories == ("Winter",)


def test_times_may_be_given_in_seconds_alone():
    assert one(BACKUP).total_minutes == 60
    assert one(SOUP | {"prepTimeSeconds": 600, "performTimeSeconds": 1200}).total_minutes == 30


@pytest.mark.parametrize(
    ("file", "picture"),
    [
        ("recipes/soup/soup.json", "recipes/soup/images/original.webp"),
        ("recipe.json", "image.jpeg"),
        ("Soup/recipe.json", "Soup/full.jpg"),
        ("all/soup.json", "all/soup.JPG"),
    ],
)
def test_a_photo_is_found_beside_its_recipe_and_no_other(file, picture):
    found = read(zipped({file: SOUP, picture: PHOTO, "all/stew.json": SOUP}))
    assert [recipe.photo for recipe in found] == [PHOTO, b""]


def test_a_page_gives_its_description_labels_and_the_link_to_its_picture():
    about = {"description": "Warming.", "recipeCuisine": ["Thai"], "author": {"name": "Gran"}}
    more = {"image": [{"url": "/a.jpg"}], "aggregateRating": {"ratingValue": "4.6"}}
    recipe = one(page_with(SOUP | about | more), address="https://example.org/soup/")
    assert (recipe.description, recipe.cuisine, recipe.source, recipe.rating) == (
        "Warming.",
        "Thai",
        "Gran",
        5,
    )
    assert recipe.photo_link == "https://example.org/a.jpg"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"%PDF-1.7 1 egg", "PDF"),
        (rb"{\rtf1 Ingredients 1 egg}", "RTF"),
        (PHOTO, "PNG"),
        (zipped({"word/document.xml": "<p>1 egg</p>"}), "Word"),
        ("* Exported from MasterCook *\nSoup\n1 cup milk\n2 cups rice", "MasterCook"),
        ('<?xml version="1.0"?><recipeml/>', "XML"),
    ],
    ids=range(6),
)
def test_a_format_that_is_not_read_is_called_that(content, name):
    with pytest.raises(Refused, match=rf"does not read this format \({name}\)"):
        read(content)


def test_steps_of_an_unknown_shape_are_not_left_out_silently():
    assert "does not read" in one(SOUP | {"recipeInstructions": [{"body": "Add peanuts."}]}).reason


def test_files_and_columns_that_nothing_took_are_named():
    sheet = "Name,Who,Empty\nToast,,\nSoup,Ana,"
    read(
        zipped({"a.csv": sheet, "b.pdf": b"%PDF-1.7", "README.md": "Hello", ".git/x": "y"}),
        unused=(left := Unused()),
    )
    assert (left.columns, left.files) == ({"Who": "Ana"}, ["b.pdf", "README.md"])


def test_lists_as_families_keep_them():
    assert [len(each.ingredients) for each in read(sample("ingredient-column-unknown.csv"))] == [3, 3]
    assert [each.meal_type for each in read(sample("tick-columns.csv"))] == ["breakfast", "lunch"]
    assert [each.name for each in read(sample("names-only.csv"))] == [
        "Lentil soup",
        "Fish tacos",
        "Mushroom risotto",
    ]


def test_what_a_dish_is_made_of_corrects_its_name():
    found = read(sample("meal-types.csv"))
    types = [guess_type(recipe, analyse(recipe.ingredients, 1).composition) for recipe in found]
    assert types == ["other", "side", "other", "dinner", "dinner", "dinner", "dinner"]


@pytest.mark.parametrize(
    ("name", "lines", "servings", "meal_type"),
    [
        ("Chicken bites", ["500 g chicken breast", "100 g breadcrumbs"], 24, "snack"),
        ("Chicken bites", ["500 g chicken breast", "100 g breadcrumbs"], 2, "dinner"),
        ("Zorb", ["2 tbsp cumin seeds", "1 tbsp paprika"], 1, "other"),
        ("Chicken stock", ["500 g chicken wings", "1 l water"], 4, "other"),
    ],
)
def test_bites_spices_and_stock_are_no_dinners(name, lines, servings, meal_type):
    recipe = FoundRecipe(name=name, servings=servings, ingredients=lines)
    assert guess_type(recipe, analyse(lines, servings).composition) == meal_type


def test_a_part_under_its_own_title_stays_in_a_recipe_that_front_matter_names():
    parts = "# Skewers\n## Ingredients\n- 1 onion\n# Dip\n## Ingredients\n- 50 g tahini"
    assert "50 g tahini" in one(f"---\ntitle: Satay\n---\n{parts}").ingredients


def test_what_surrounds_a_bare_list_is_no_dish():
    assert [each.name for each in read("sep=,\r\n# Ours\r\nFish tacos,\r\nStew,")] == ["Fish tacos", "Stew"]
