"""What must hold for every file in planner/data/foods and planner/data/families."""

import re
import tomllib
from collections import Counter, defaultdict
from functools import cache

import pytest

from planner.core.foods.analysis import read_line
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.usda import DATA, usda_row
from planner.core.text import stems
from planner.core.vocabulary import AISLES, ALLERGENS, DIET_ORDER, suits

REQUIRED = {"name", "es", "names", "names_es", "diet", "aisle"}
OPTIONAL = {
    "usda", "blend", "allergens", "may_contain", "worst_diet", "red_meat", "families", "may_families",
    "cup_g", "cups_g", "pieces_g", "edible_share", "drained_share", "forms", "bought_as", "sold_by", "liquid",
    "perishable", "staple", "us",
}  # fmt: skip
KEYS_OF = {
    "forms": {
        "cooked", "dry", "canned", "drained", "undrained", "fresh", "frozen", "ground", "juice", "zest",
    },
    "cups_g": {"whole", "chopped", "sliced", "grated", "packed", "mashed", "ground", "leaves"},
    "pieces_g": {
        "piece", "small", "large", "clove", "head", "bulb", "bunch", "sprig", "leaf", "stalk", "stick",
        "slice", "fillet", "sheet", "cube", "block", "ball", "can", "jar", "pack", "bottle", "scoop", "ear",
        "rack", "loaf", "inch", "handful", "square", "floret", "wedge", "pod",
    },
    "allergens": set(ALLERGENS),
    "may_contain": set(ALLERGENS),
}  # fmt: skip
ALLERGEN_OF_FAMILY = {
    "wheat": "wheat", "barley": "gluten", "rye": "gluten", "crustacean": "crustaceans", "mollusc": "molluscs",
    "fish": "fish", "egg": "eggs", "dairy": "milk", "peanut": "peanuts", "tree-nut": "tree_nuts",
    "soy": "soy", "sesame": "sesame", "celery": "celery", "mustard": "mustard", "lupin": "lupin",
}  # fmt: skip
STRICTEST_DIET = {
    "milk": "vegetarian", "eggs": "vegetarian", "honey": "vegetarian", "fish": "pescatarian",
    "crustaceans": "pescatarian", "molluscs": "pescatarian", "meat": "omnivore", "gelatine": "omnivore",
}  # fmt: skip
HEAVIEST_G = {"clove": 10, "sprig": 10, "leaf": 60, "pod": 30, "floret": 40, "handful": 100, "slice": 300}


@cache
def tables(folder):
    paths = sorted((DATA / folder).glob("*.toml"))
    return [item for path in paths for item in tomllib.loads(path.read_text(encoding="utf-8")).items()]


def foods_where(is_wrong):
    return [key for key, food in kitchen_foods().items() if is_wrong(food)]


def tables_where(is_wrong):
    return [key for key, table in tables("foods") if is_wrong(table)]


def test_there_are_at_least_700_foods_and_2500_names():
    foods = kitchen_foods().values()
    assert len(foods) >= 700
    assert len({tuple(stems(name)) for food in foods for name in food.names + food.names_es}) >= 2500


@pytest.mark.parametrize("folder", ["foods", "families"])
def test_keys_are_kebab_case_and_unique_over_all_files(folder):
    counts = Counter(key for key, _ in tables(folder))
    assert [key for key, count in counts.items() if count > 1] == []
    assert [key for key in counts if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", key)] == []


def test_a_food_has_the_required_fields_and_no_unknown_one():
    assert tables_where(lambda table: not REQUIRED <= set(table) <= REQUIRED | OPTIONAL) == []
    assert tables_where(lambda table: ("usda" in table) == ("blend" in table)) == []
    assert foods_where(lambda food: not (food.names and food.names_es)) == []
    assert foods_where(lambda food: food.aisle not in AISLES) == []


@pytest.mark.parametrize("field", KEYS_OF)
def test_a_field_uses_known_keys(field):
    assert tables_where(lambda table: set(table.get(field, ())) - KEYS_OF[field]) == []


def test_a_family_has_names_and_no_unknown_field():
    wrong = [key for key, table in tables("families") if set(table) - {"within"} != {"names", "names_es"}]
    assert wrong == []
    assert set(families()).isdisjoint(DIET_ORDER)


def test_a_pinned_row_has_the_description_beside_it():
    assert tables_where(lambda t: "usda" in t and usda_row(t["usda"][0]).description != t["usda"][1]) == []


def test_a_blend_is_an_estimate_of_its_parts_and_water():
    light, full = kitchen_foods()["light-coconut-milk"], kitchen_foods()["coconut-milk"]
    assert (light.estimate, light.usda_id, full.estimate) == (True, None, False)
    assert light.per_100g.kcal == pytest.approx(0.36 * full.per_100g.kcal)


@pytest.mark.parametrize("field", ["names", "names_es"])
@pytest.mark.parametrize("load", [kitchen_foods, families])
def test_a_name_means_one_thing_within_a_language(load, field):
    owners = defaultdict(set)
    for key, item in load().items():
        for name in getattr(item, field):
            owners[" ".join(stems(name))].add(key)
    assert {name: keys for name, keys in owners.items() if len(keys) > 1} == {}


def test_every_family_that_is_named_is_defined():
    named = [food.families | food.may_families for food in kitchen_foods().values()]
    named += [family.within for family in families().values()]
    assert set().union(*named) - set(families()) == set()


def test_no_family_is_within_itself():
    assert [key for key, family in families().items() if key in family.within] == []


def test_a_food_has_its_wider_families_however_far():
    assert kitchen_foods()["mandarin"].families == {"mandarin", "orange", "citrus", "fruit"}
    assert kitchen_foods()["potato"].families == {"potato", "nightshade"}


def test_forms_and_what_is_bought_are_other_foods():
    foods = kitchen_foods()
    assert foods_where(lambda food: any(k not in foods or k == food.key for k in food.forms.values())) == []
    assert foods_where(lambda food: food.bought_as and food.bought_as[0] not in foods) == []
    assert foods_where(lambda food: food.bought_as and foods[food.bought_as[0]].bought_as) == []
    assert foods_where(lambda food: food.sold_by and food.sold_by not in food.pieces_g) == []


def test_wheat_comes_with_gluten():
    assert foods_where(lambda food: "wheat" in food.allergens and "gluten" not in food.allergens) == []
    assert (
        foods_where(lambda f: "wheat" in f.may_contain and "gluten" not in f.allergens | f.may_contain) == []
    )


def test_an_allergen_is_certain_or_depends_on_the_brand_but_not_both():
    assert foods_where(lambda food: food.allergens & food.may_contain) == []


@pytest.mark.parametrize(("family", "allergen"), ALLERGEN_OF_FAMILY.items())
def test_a_family_brings_its_allergen(family, allergen):
    def is_unflagged(food):
        return (
            family in food.families | food.may_families and allergen not in food.allergens | food.may_contain
        )

    assert family in families()
    assert foods_where(is_unflagged) == []


@pytest.mark.parametrize(("part", "diet"), STRICTEST_DIET.items())
def test_an_animal_part_rules_out_stricter_diets(part, diet):
    assert foods_where(lambda f: part in f.allergens | f.families and not suits(diet, f.diet)) == []
    assert foods_where(lambda f: part in f.may_families and not suits(diet, f.worst_diet or f.diet)) == []


def test_the_worst_diet_is_looser_than_the_usual_one():
    assert foods_where(lambda food: food.diet not in DIET_ORDER) == []
    assert foods_where(lambda food: food.worst_diet and suits(food.worst_diet, food.diet)) == []


def test_red_meat_is_meat():
    assert foods_where(lambda food: food.red_meat and "meat" not in food.families) == []


def test_calories_agree_with_the_macros():
    def disagrees(food):
        amounts = food.per_100g
        fat_and_alcohol = 9 * amounts.fat_g + 7 * amounts.get("alcohol_g", 0)
        most = 4 * (amounts.protein_g + amounts.carbs_g) + fat_and_alcohol
        # Fibre, acids and sugar alcohols count as carbohydrate and yield less.
        least = 2 * (amounts.protein_g + amounts.net_carbs_g) + 0.85 * fat_and_alcohol
        if "sweetener" in food.families:
            least = 0
        return not least - 20 <= amounts["kcal"] <= 1.1 * most + 20

    assert foods_where(disagrees) == []


def test_the_macros_fit_in_100_grams():
    assert foods_where(lambda f: f.per_100g.protein_g + f.per_100g.carbs_g + f.per_100g.fat_g > 102) == []


def test_cups_weigh_what_food_can():
    assert foods_where(lambda f: any(not 5 <= g <= 400 for g in (f.cup_g or 100, *f.cups_g.values()))) == []
    assert foods_where(lambda food: food.liquid and not 190 <= (food.cup_g or 0) <= 360) == []


def test_pieces_weigh_what_food_can():
    def is_out_of_order(food):
        sizes = [food.pieces_g[size] for size in ("small", "piece", "large") if size in food.pieces_g]
        return sizes != sorted(sizes)

    assert (
        foods_where(lambda f: any(not 0 < g <= HEAVIEST_G.get(k, 8000) for k, g in f.pieces_g.items())) == []
    )
    assert foods_where(is_out_of_order) == []


def test_shares_are_fractions():
    assert (
        foods_where(lambda f: not (0.1 <= f.edible_share <= 1 and 0.3 <= (f.drained_share or 1) <= 1)) == []
    )


def test_an_american_name_is_read_as_its_own_food():
    assert foods_where(lambda f: f.name_us and read_line(f"100 g {f.name_us}").food_key != f.key) == []
