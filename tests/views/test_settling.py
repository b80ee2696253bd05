"""The ways out for a meal that is withheld: a word in its steps, or a product that is not known."""

import re
from html import unescape

import pytest

from planner.actions import members
from planner.actions.day import days
from planner.actions.day.recipes import keep_in_library
from planner.actions.library import meals
from planner.queries.members import restrictions_in
from planner.queries.weeks import problems_of, week_of
from tests.conftest import signed_in
from tests.factories import ADULT, MemberFactory
from tests.weeks import approved, dish

LINES = ["150 g rice noodles", "200 g chicken breast", "1 carrot"]
STEP = "Toss with 3 tbsp peanut butter."


@pytest.fixture
def cook(bare_account):
    members.update_member(bare_account.member, **ADULT, meals_per_day=1, allergies=["peanuts"])
    return bare_account


@pytest.fixture
def site(cook):
    return signed_in(cook)


@pytest.fixture
def noodles(cook):
    return dish(cook, "Noodles", *LINES, steps=["Boil.", STEP])


def is_offered(meal):
    meal.refresh_from_db()
    return restrictions_in(meal.household).allows(meal.composition)


def button(site, meal, label):
    """Opens the meal's page now, and returns a function that presses the button."""
    for action, form in re.findall(r'<form[^>]* action="([^"]+)"(.*?)</form>', page(site, meal), re.DOTALL):
        if pressed := re.search(rf'<button name="(\w+)" value="([^"]*)">(?:(?!<button).)*?{label}', form):
            fields = [*re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form), pressed.groups()]
            data = {name: unescape(value) for name, value in fields}
            return lambda action=action, data=data: site.post(action, data, follow=True).text
    raise AssertionError(f"no button says {label}")


def page(site, meal):
    return site.get(meal.get_absolute_url()).text


def test_a_word_that_is_added_is_counted_and_still_withholds(site, noodles):
    assert noodles.needs_attention and "peanut butter" in site.get("/meals/attention/").text
    kcal, add = noodles.composition.per_serving.kcal, button(site, noodles, "Add it as an ingredient")
    add(), add()
    assert not is_offered(noodles) and not noodles.needs_attention
    assert noodles.ingredients == [*LINES, "3 tbsp peanut butter"]
    assert noodles.composition.per_serving.kcal > kcal + 200


@pytest.mark.parametrize(
    ("step", "allergy"), [("Top with kiwi.", "kiwi"), ("Decora con fresas.", "strawberries")]
)
def test_a_word_needs_attention_once_it_withholds_a_meal_from_this_house(site, cook, step, allergy):
    meal = dish(cook, "Noodles", *LINES, steps=["Boil.", step])
    assert meal.get_absolute_url() not in site.get("/meals/attention/").text
    members.update_member(cook.member, allergies=[allergy])
    listed = site.get("/meals/attention/").text
    assert meal.get_absolute_url() in listed and "named, but not listed" in listed
    button(site, meal, "We leave it out")()
    assert meal.get_absolute_url() not in site.get("/meals/attention/").text


def test_the_attention_page_leads_to_the_brands_that_withhold_a_dish(site, cook):
    dish(cook, "Porridge", "50 g oats", "200 ml milk")
    assert "confirm a safe brand" not in site.get("/meals/attention/").text
    members.update_member(cook.member, allergies=["gluten"])
    assert "confirm a safe brand" in site.get("/meals/attention/").text


@pytest.mark.parametrize("answer", ["We leave it out", "It is not an ingredient"])
def test_a_word_is_settled_in_one_press_and_can_be_taken_back(site, noodles, answer):
    assert not is_offered(noodles)
    shown = button(site, noodles, answer)()
    assert is_offered(noodles) and "Withheld" not in shown
    assert ("Leave out: peanut butter." in shown) == (answer == "We leave it out")
    button(site, noodles, "Withdraw")()
    assert not is_offered(noodles)


def test_a_press_settles_no_sentence_that_was_not_seen(site, noodles):
    press = button(site, noodles, "We leave it out")
    meals.update_meal(noodles, steps=[STEP, "Finish with more peanut butter."])
    assert "changed since you saw it" in press() and not is_offered(noodles)


def test_a_meal_without_ingredients_does_not_trade_its_ticks_for_one_line(site, cook):
    soup = dish(cook, "Soup", steps=[STEP], given_contents={"contains": ["milk"], "diet": "vegetarian"})
    assert "Add it as an ingredient" not in page(site, soup)
    button(site, soup, "We leave it out")()
    assert is_offered(soup) and soup.composition.allergens == ("milk",)


def test_the_cook_is_told_what_to_leave_out_of_a_week_and_a_day(site, cook, noodles):
    button(site, noodles, "We leave it out")()
    week = approved(cook, {0: noodles})
    assert "Leave out: peanut butter." in site.get(f"/weeks/{week.pk}/recipes/0/dinner/").text
    [meal] = days.day_of(days.start_day(cook.member)).meals.values()
    assert meal.draft.steps[0] == "Leave out: peanut butter."
    assert is_offered(keep_in_library(cook.household, meal, "dinner"))

    button(site, noodles, "Withdraw")()
    assert problems_of(week, week_of(week))


def test_a_recipe_frozen_before_steps_were_read_is_judged_by_them(site, cook, noodles):
    members.update_member(cook.member, allergies=[])
    session = approved(cook, {0: noodles})
    week, unread = week_of(session), noodles.composition.by_lines.replace(step_stems="", unlisted=())
    old = week.replace(dishes={noodles.pk: week.dishes[noodles.pk].replace(composition=unread)})
    meals.update_meal(noodles, steps=["Boil."])
    assert not problems_of(session, old)
    members.update_member(cook.member, allergies=["peanuts"])
    assert "contains peanuts" in problems_of(session, old)[0].message


def test_the_allergens_beside_the_form_follow_the_steps(site):
    typed = {"ingredients": "150 g rice", "steps": "Top with cashews."}
    assert "Tree nuts" in site.post("/foods/analyse/", typed).text


@pytest.fixture
def glazed(cook):
    return dish(cook, "Glazed rice", "150 g rice", "2 tbsp Zorbo glaze")


def test_a_checked_label_clears_that_product_for_those_allergies(site, cook, glazed):
    other = dish(cook, "Glazed carrots", "3 carrots", "1 jar zorbo glaze, warmed")
    unlike = dish(cook, "Hot rice", "150 g rice", "2 tbsp Zorbo fire glaze")
    button(site, glazed, "I checked the label: it has no peanuts")()
    assert [is_offered(meal) for meal in (glazed, other, unlike)] == [True, True, False]
    assert "Zorbo glaze" in site.get("/foods/brands/").text

    MemberFactory(household=cook.household, allergies=["zorbaline"])
    assert not is_offered(glazed)
    button(site, glazed, "it has no peanuts or zorbaline")()
    assert is_offered(glazed)
    assert not cook.household.safe_products.filter(doubt__contains="zorb")
    button(site, glazed, "Withdraw")()
    assert not is_offered(glazed) and not is_offered(other)


def test_a_stale_press_clears_no_allergy_that_came_later(site, cook, glazed):
    press = button(site, glazed, "I checked the label")
    MemberFactory(household=cook.household, allergies=["milk"])
    assert "changed since you saw it" in press() and not cook.household.safe_products.exists()


def test_a_diet_with_its_own_dishes_is_asked_about_apart(site, cook, glazed):
    MemberFactory(household=cook.household, name="Vera", diet_type="vegan", own_dish=True)
    assert "For Vera" in button(site, glazed, "I checked the label: it has no peanuts")()
    assert "Withheld" not in button(site, glazed, "it is vegan and has no peanuts")()


@pytest.mark.parametrize("line", ["2 tbsp Zorbo peanut glaze", "[recipe:Zorbo glaze]", "2 tbsp sauce"])
def test_no_label_clears_a_named_allergen_another_recipe_or_a_vague_name(site, cook, line):
    shown = page(site, dish(cook, "Rice", "150 g rice", line))
    assert "Withheld" in shown and "I checked the label" not in shown
