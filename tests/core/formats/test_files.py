import gzip
import json
import zipfile

import pytest

from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.core.formats import archives, json_events
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.tidy import minutes_of
from planner.core.formats.yields import servings_of
from tests.core.formats.samples import SOUP, as_bytes, one, page_with, read, zipped

LINES = ("200 g red lentils", "1 onion")
STEPS = ("Soften the onion.", "Simmer with the lentils.")
PAPRIKA = {
    "name": "Lentil soup",
    "servings": "4",
    "ingredients": "\n\n".join(LINES),
    "directions": "\n".join(STEPS),
}
MEALIE = {
    "name": "Lentil soup",
    "recipe_servings": 0,
    "recipe_yield": "4 servings",
    "recipe_ingredient": [
        {"quantity": 200.0, "unit": {"name": "g"}, "food": {"name": "red lentils"}, "note": ""},
        {"quantity": 1, "unit": None, "food": None, "note": "1 onion"},
    ],
    "recipe_instructions": [{"title": "", "text": text} for text in STEPS],
}
OLD_MEALIE = {key: value for key, value in SOUP.items() if key != "@type"}
BACKUP = {
    "users": [{"id": "u", "name": "Not a recipe", "password": "secret"}],
    "recipe_instructions": [{"recipe_id": "r", "position": n, "text": STEPS[n]} for n in (1, 0)],
    "recipes": [{"id": "r", "name": "Lentil soup", "recipe_servings": 4.0}],
    "recipes_ingredients": [
        {"recipe_id": "r", "position": 1, "quantity": 1.0, "food_id": None, "note": "1 onion"},
        {"recipe_id": "r", "position": 0, "quantity": 200.0, "unit_id": "g", "food_id": "l"},
    ],
    "ingredient_foods": [{"id": "l", "name": "red lentil", "plural_name": "red lentils"}],
    "ingredient_units": [{"id": "g", "name": "g"}],
}
TANDOOR = {
    "name": "Lentil soup",
    "servings": 4,
    "steps": [
        {
            "name": "",
            "instruction": STEPS[0],
            "ingredients": [
                {"food": {"name": "red lentils"}, "unit": {"name": "g"}, "amount": "200.0000000000000000"}
            ],
        },
        {"instruction": STEPS[1], "ingredients": [{"food": {"name": "onion"}, "unit": None, "amount": 1.0}]},
    ],
}
MICRODATA = """<html><div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Lentil soup</h1>
<p itemprop="recipeYield">4</p><p itemprop="recipeIngredient">200 g red lentils</p>
<p itemprop="recipeIngredient">1 onion</p><p itemprop="recipeInstructions">Soften the onion.</p>
<p itemprop="recipeInstructions">Simmer with the lentils.</p></div></html>"""
FILES = {
    "json": SOUP,
    "json in utf-16": json.dumps([SOUP]).encode("utf-16"),
    "json from a chat": f"```json\n// Soup\n{json.dumps(SOUP)}\n```",
    "graph": {"@context": "https://schema.org", "@graph": [{"@type": "WebSite", "name": "Blog"}, SOUP]},
    "page": page_with(
        {"@graph": [SOUP | {"@type": ["Recipe", "Article"]}, {"@type": "Recipe", "name": "Related"}]}
    ),
    "gzipped page": gzip.compress(page_with(SOUP).encode()),
    "microdata": MICRODATA,
    "paprika": zipped(
        {"My/Ã¼.paprikarecipe": gzip.compress(as_bytes(PAPRIKA)), "__MACOSX/._a.json": b"\0\5"}
    ),
    "mealie": zipped({"recipes/soup/soup.json": MEALIE, "recipes/soup/a.webp": bytes(range(256))}),
    "mealie alone": MEALIE,
    "old mealie": zipped({"recipes/soup.json": OLD_MEALIE, "users/users.json": [{"name": "Ana"}]}),
    "mealie backup": zipped({"database.json": BACKUP, "data/.secret": "abc"}),
    "tandoor": zipped({"1.zip": zipped({"recipe.json": TANDOOR})}),
    "nextcloud": zipped({"Soup/recipe.json": SOUP | {"recipeInstructions": {"10": STEPS[1], "2": STEPS[0]}}}),
    "plan to eat": zipped(
        {
            "a.csv": 'Title,Servings,Ingredients,Directions\nLentil soup,4,"{}\n{}","{}\n{}"'.format(
                *LINES, *STEPS
            )
        }
    ),
    "zip around a zip": zipped({"outer/x": zipped({"top/recipe.json": SOUP})}),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_recipe(kind):
    recipe = one(FILES[kind])
    assert (recipe.name, recipe.servings, recipe.ingredients, recipe.steps) == (
        "Lentil soup",
        4,
        LINES,
        STEPS,
    )


def test_sections_of_steps_are_flattened_in_order():
    sections = [
        {"@type": "HowToSection", "name": "Part", "itemListElement": [{"text": text} for text in texts]}
        for texts in (["Chop.", "Fry."], ["Boil.", "Serve."])
    ]
    assert one(SOUP | {"recipeInstructions": sections}).steps == ("Chop.", "Fry.", "Boil.", "Serve.")


@pytest.mark.parametrize(
    "name", ["Mac &amp; Cheese", "Mac &amp;amp; Cheese", "<b>Mac</b>\xa0& Cheese\0\ud800"]
)
def test_entities_and_markup_become_plain_text(name):
    assert one(SOUP | {"name": name}).name == "Mac & Cheese"


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("PT1H05M", 65), ("1 hr 10 min", 70), ("P0DT1H30M0S", 90), ("1h30", 90), ("1,5 horas", 90), ("1:10", 70),
     ("20-25 minutes", 25), (45, 45), ("1 1/2 hours", 90), ("PT0S", None), ("overnight", None), (None, None)],
)  # fmt: skip
def test_times(text, minutes):
    assert minutes_of(text) == minutes


@pytest.mark.parametrize(
    ("text", "servings"),
    [
        ("4 to 6 servings", 4),
        ("1 loaf (10 servings)", 10),
        ("24 cookies, serves 8", 8),
        ("1,5", 1.5),
        ("", None),
        ("4/6", 4),
        ("1 1/2", 1.5),
        ("para cuatro personas", 4),
        ("2 1/2 dozen cookies", 30),
        ("24 2-inch cookies", 24),
        ("1 loaf", None),
        ("1 1/2 cups", None),
        (["750", "750 ml"], None),
    ],
)
def test_servings(text, servings):
    assert servings_of(text) == servings


def test_headings_of_each_app_become_ours():
    tandoor = [{"is_header": True, "note": "Top"}, {"food": {"name": "salt"}, "amount": 1, "no_amount": True}]
    assert one(TANDOOR | {"steps": [{"instruction": "", "ingredients": tandoor}]}).ingredients == (
        "Top:",
        "salt",
    )
    assert one(SOUP | {"recipeIngredient": ["## Top", "salt"]}).ingredients == ("Top:", "salt")
    assert one(MEALIE | {"recipe_ingredient": [{"title": "Top", "note": "salt"}]}).ingredients == (
        "Top:",
        "salt",
    )


def test_a_template_in_a_step_is_text():
    assert one(SOUP | {"recipeInstructions": "Add {{ ingredients[0] }}."}).steps == (
        "Add {{ ingredients[0] }}.",
    )


def test_one_unreadable_recipe_is_named_and_stops_nothing():
    found = read(zipped({"a.json": SOUP, "b/recipe.json": '{"name": "Cut sh', "c.json": MEALIE}))
    assert [type(each) for each in found] == [FoundRecipe, Unreadable, FoundRecipe]
    assert found[1] == Unreadable("b/recipe.json", "The JSON is damaged or cut short at line 1.")


def test_a_list_names_the_entries_that_are_no_recipes():
    found = read([SOUP, SOUP | {"name": None}, SOUP | {"recipeIngredient": 5}, "oops", {"name": "Bare"}])
    assert [(type(each), each.name) for each in found[1:]] == [
        (Unreadable, name) for name in ("Recipe 2", "Lentil soup", "Recipe 4", "Bare")
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"notes.txt": "hello", "a.jpg": bytes(range(256))}), "No recipes were found"),
        (zipped({}), "No recipes were found"),
        ({"hello": "world"}, "No recipes were found"),
        (bytes(range(256)), "not text that can be read"),
        ("Name\nToast".encode("utf-16-le"), "as UTF-8"),
        (b"", "empty"),
        (zipped({"a.json": SOUP})[:-30], "damaged"),
        (gzip.compress(b"x" * 99)[:-9], "damaged"),
        ("[" * 100_000, "damaged"),
        ("<html><p>Hello</p></html>", "No recipe was found on this page"),
        (b"\xd0\xcf\x11\xe0" + bytes(range(32)) * 9, "Save it as XLSX or CSV"),
    ],
    ids=range(11),
)
def test_a_file_without_recipes_is_refused_with_the_cause(content, message):
    with pytest.raises(Refused, match=message):
        read(content)


def test_a_list_is_read_across_chunks(monkeypatch):
    recipes = [SOUP | {"name": f"Soup é {n}", "ratio": 1.5e-3} for n in range(20)]
    whole = read({"count": 1234.5, "items": recipes})
    monkeypatch.setattr(json_events, "_CHUNK", 7)
    assert len(whole) == 20
    assert read({"count": 1234.5, "items": recipes}) == whole


@pytest.mark.parametrize(
    "bomb",
    [
        zipped({"a.json": b" " * 200_000}),
        gzip.compress(b" " * 200_000),
        zipped({f"{n}.paprikarecipe": gzip.compress(b" " * 60_000) for n in range(2)}),
        zipped({f"{n}.zip": zipped({"a.json": b" " * 60_000}) for n in range(2)}),
    ],
    ids=range(4),
)
def test_the_unpacked_limit_holds_across_nested_archives(bomb, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with pytest.raises(TooLarge, match="unpacked"):
        read(bomb)


def test_depth_members_and_recipes_are_limited(monkeypatch):
    nested = as_bytes(SOUP)
    for _ in range(archives.DEEPEST + 1):
        nested = zipped({"a.zip": nested})
    monkeypatch.setattr(archives, "MOST_MEMBERS", 50)
    monkeypatch.setattr(limits, "UPLOAD_RECIPES", 2)
    crowd = zipped({f"{n}.txt": "x" for n in range(51)})
    for content, message in (nested, "nested 5 deep"), (crowd, "50 files"), ([SOUP] * 3, "2 recipes"):
        with pytest.raises(TooLarge, match=message):
            read(content)


def test_a_method_that_unpacks_without_bound_is_not_used():
    assert "ordinary zip" in one(zipped({"a.json": SOUP}, zipfile.ZIP_BZIP2)).reason


def test_a_member_is_never_written_to_the_path_it_names(tmp_path):
    assert one(zipped({f"{tmp_path}/recipe.json": SOUP})).name == "Lentil soup"
    assert list(tmp_path.iterdir()) == []
