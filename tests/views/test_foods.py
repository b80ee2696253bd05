import re

import pytest
from django.urls import reverse

from planner.actions.library import meals
from planner.actions.library.meals import update_meal
from planner.core.foods.analysis import read_line
from planner.queries.foods import book_of
from planner.queries.shopping import list_for_week
from planner.queries.withheld import doubtful_products, withheld_from
from tests.conftest import Api, signed_in
from tests.factories import MealFactory, MemberFactory

BUTTER = read_line("butter").food_key
LABEL = {"name": "Zorbo bar", "grams": "30", "kcal": "120", "protein_g": "1,5", "carbs_g": "15", "fat_g": "6"}
LABEL |= {"diet": "vegetarian", "aisle": "snacks", "piece_g": "30"}


@pytest.fixture
def cook(bare_account):
    return signed_in(bare_account)


@pytest.fixture
def home(bare_account):
    return bare_account.household


def fix(cook, meal, **choice):
    return cook.post(f"/meals/{meal.pk}/lines/0/", {"seen": fresh(meal).version} | choice)


def fresh(meal):
    meal.refresh_from_db()
    return meal


def reasons(meal):
    return [entry.conflict.kind for entry in withheld_from(fresh(meal), book_of(meal.household))]


def test_a_correction_holds_for_all_the_households_recipes_until_it_is_removed(cook, home, stranger):
    meal = MealFactory(household=home, ingredients=["50 g blorp"])
    other = MealFactory(household=home, ingredients=["10 g Blorps, melted"])
    theirs = MealFactory(household=stranger.household, ingredients=["50 g blorp"])
    assert f'value="{BUTTER}"' in cook.get(f"/meals/{meal.pk}/lines/0/", {"q": "butter"}).text
    fix(cook, meal, food=BUTTER)
    later = MealFactory(household=home, ingredients=["1 tbsp blorp"])
    assert [fresh(m).composition.allergens for m in (meal, other, later, theirs)] == [("milk",)] * 3 + [()]

    remove = f"/foods/corrections/{home.food_corrections.get().pk}/remove/"
    assert remove in cook.get("/foods/").text
    assert signed_in(stranger).post(remove).status_code == 404
    cook.post(remove)
    assert fresh(other).needs_attention


def test_a_correction_derives_only_the_meals_that_name_it(cook, home, monkeypatch):
    meal = MealFactory(household=home, ingredients=["50 g blorp sauce"])
    MealFactory(household=home, ingredients=["50 g soy sauce"])
    derived, derive = [], meals.derive
    monkeypatch.setattr(meals, "derive", lambda meal, book: (derived.append(meal.pk), derive(meal, book)))
    fix(cook, meal, food=BUTTER)
    assert derived == [meal.pk]


def test_a_line_is_not_fixed_from_a_stale_page_or_with_a_food_of_unknown_allergens(cook, home, stranger):
    signed_in(stranger).post("/foods/add/", LABEL)
    meal = MealFactory(household=home, ingredients=["50 g blorp"])
    for key in ("usda-1001", "nonsense", stranger.household.own_foods.get().key):
        assert fix(cook, meal, food=key).status_code == 400
    seen = meal.version
    update_meal(meal, ingredients=["50 g peanuts"])
    assert fix(cook, meal, food=BUTTER, seen=seen).status_code == 409
    assert not home.food_corrections.exists()


@pytest.mark.parametrize(
    ("line", "grams", "text"),
    [("2 onions", 25, "2 onions"), ("2 cups flour", 25, "2 cups flour"), ("butter", 12.5, "12.5 g butter")],
)
def test_a_weight_can_be_corrected(cook, home, line, grams, text):
    meal = MealFactory(household=home, ingredients=[line])
    assert fix(cook, meal, grams="heavy").status_code == 422
    fix(cook, meal, grams="99")
    update_meal(meal, ingredients=[line])
    fix(cook, meal, grams="12,5")
    assert (fresh(meal).lines[0].grams, meal.ingredients) == (grams, [text])


def test_a_gram_cannot_be_given_another_weight(cook, home):
    meal = MealFactory(household=home, ingredients=["100 g butter"])
    assert fix(cook, meal, grams="5").status_code == 422
    assert fresh(meal).lines[0].grams == 100


def test_an_own_food_serves_recipes_and_the_api_until_it_is_deleted(cook, home, bare_account, stranger):
    meal = MealFactory(household=home, ingredients=["2 zorbo bars"])
    cook.post("/foods/add/", LABEL | {"contains": ["wheat"], "may_contain": ["peanuts"], "salt_g": "0.3"})
    composition = fresh(meal).composition
    assert (composition.allergens, composition.may_contain) == (("gluten", "wheat"), ["peanuts"])
    assert composition.per_serving == {
        "kcal": 240,
        "protein_g": 3,
        "carbs_g": 30,
        "fat_g": 12,
        "sodium_mg": 240,
    }
    answer = Api(bare_account).post("/nutrition/analyze", ingredients=["1 zorbo bar"]).json()
    assert answer["per_serving"]["kcal"] == 120

    url = f"/foods/{home.own_foods.get().pk}/"
    assert signed_in(stranger).get(url).status_code == 404
    assert cook.get(url).context["form"]["kcal"].value() == "400"
    cook.post(f"{url}delete/")
    assert fresh(meal).needs_attention


def test_a_line_follows_the_own_food_that_it_was_corrected_to(cook, home):
    MemberFactory(household=home, allergies=["kiwi", "quuxol"])
    meal = MealFactory(household=home, ingredients=["50 g blorp"])
    assert cook.post(f"/foods/add/?for=blorp&meal={meal.pk}", LABEL).url == meal.get_absolute_url()
    assert reasons(meal) == []
    cook.post(f"/foods/{home.own_foods.get().pk}/", LABEL | {"other_foods": "kiwis and quuxol"})
    assert reasons(meal) == ["allergy", "allergy"]


def test_a_label_whose_macros_disagree_is_accepted_with_a_note(cook, home):
    page = cook.post("/foods/add/", LABEL | {"grams": "100", "kcal": "90"}, follow=True)
    assert "add up to 120" in page.text
    assert home.own_foods.get().per_100g["kcal"] == 90


@pytest.mark.parametrize(("tick", "carbs_g"), [({}, 19), ({"carbs_include_fibre": "on"}, 15)])
def test_fibre_is_counted_once_whichever_way_the_label_gives_it(cook, home, tick, carbs_g):
    cook.post("/foods/add/", LABEL | {"grams": "100", "fiber_g": "4"} | tick)
    assert home.own_foods.get().per_100g["carbs_g"] == carbs_g


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"kcal": "502"}, "not kJ"),
        ({"carbs_g": "40"}, "weigh more than the food"),
        ({"name": "zorbo bars"}, "already have a food"),
        ({"contains": ["fish"]}, "contains fish is not vegetarian"),
        ({"salt_g": "1", "sodium_mg": "1"}, "do not agree"),
    ],
)
def test_an_impossible_label_is_refused(cook, home, bad, said):
    cook.post("/foods/add/", LABEL)
    response = cook.post("/foods/add/", LABEL | {"name": "Other"} | bad)
    assert (response.status_code, home.own_foods.count()) == (422, 1)
    assert said in response.text


def test_confirming_a_safe_brand_frees_its_dishes_until_it_is_withdrawn(cook, home):
    MemberFactory(household=home, allergies=["gluten"])
    meal, _second = MealFactory.create_batch(2, household=home, ingredients=["50 g rolled oats"])
    MealFactory(household=home, ingredients=["50 g rolled oats", "50 g wheat flour"])
    (oats,) = doubtful_products(home)
    assert (oats.dishes, oats.promise) == (2, "The brand we buy is free from gluten.")
    product = {"food": oats.food_key, "doubt": oats.doubt}

    assert cook.post("/foods/brands/", product | {"doubt": "anything"}).status_code == 400
    page = cook.post("/foods/brands/", product | {"meal": meal.pk}, follow=True)
    assert (reasons(meal), doubtful_products(home)) == ([], [])
    assert "Use your safe brand" in page.text
    cook.post("/foods/brands/", product | {"withdraw": ""})
    assert reasons(meal) == ["brand"]


def test_any_pasted_list_is_analysed_or_refused_with_its_text_kept(cook):
    page = cook.post("/foods/analyse/", {"ingredients": "150 g mantequilla\n2 blorps", "servings": "1,5"})
    assert page.context["report"].composition.per_serving.kcal == pytest.approx(717)
    assert "Not identified" in page.text
    refused = cook.post("/foods/analyse/", {"ingredients": "saffron\n" * 201})
    assert (refused.status_code, refused.text.count("saffron")) == (422, 201)


def test_no_brand_is_asked_about_for_someone_who_cannot_have_the_dish_anyway(home):
    MemberFactory(household=home, diet_type="vegetarian")
    meal = MealFactory(household=home, ingredients=["1 tbsp gravy granules"])
    assert set(reasons(meal)) == {"brand"}
    update_meal(meal, ingredients=[*meal.ingredients, "200 g pork"])
    assert reasons(meal) == ["diet"]
    MemberFactory(household=home, allergies=["gluten"])
    update_meal(meal, ingredients=["50 g rolled oats", "200 g pork"])
    assert sorted(reasons(meal)) == ["brand", "diet"]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("2 tbsp zorblax paste", []),
        ("1 packet magic mix", []),
        ("100 g cusk", []),
        ("1 plum tart", ["plum"]),
        ("200 g arroz negro", ["black-rice", "squid-ink-rice", "white-rice"]),
    ],
)
def test_only_plausible_foods_are_suggested_for_a_line(cook, home, line, offered):
    meal = MealFactory(household=home, ingredients=[line])
    page = cook.get(f"/meals/{meal.pk}/lines/0/")
    assert [food.key for food in page.context["foods"]] == offered


def test_an_imperial_household_cooks_in_ounces_and_shops_by_american_names(site, household, week):
    household.units = "imperial"
    household.save()
    page = site.get(reverse("cook", args=[week.pk, 0, "dinner"]))
    texts = [line.text for pot in page.context["pots"] for line in pot.ingredients]
    assert any(re.search(r"\d (oz|lb)", text) for text in texts)
    assert not any(re.search(r"\d{3} (g|ml)", text) for text in texts)
    renamed = [row.item for row in list_for_week(week).rows if row.item.food and row.item.food.name_us]
    assert renamed and all(item.name == item.food.name_us for item in renamed)
