import pytest
from playwright.sync_api import expect

from tests.factories import MemberFactory

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]


def test_a_pasted_recipe_is_withheld_until_its_line_is_fixed(page, household):
    MemberFactory(household=household, name="Ana", allergies=["sesame"])
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Meals").click()
    page.get_by_role("link", name="Add a meal").click()
    page.get_by_label("Name", exact=True).fill("Nana’s zesty eggs")
    page.get_by_label("Type").select_option("breakfast")
    page.get_by_label("Effort").fill("2")
    page.get_by_label("Ingredients").fill("2 eggs\n10 g blorp")
    expect(page.locator("#analysis")).to_contain_text("Not identified")
    page.get_by_role("button", name="Save", exact=True).click()

    expect(page.get_by_text("For Ana: it has a line that is not identified")).to_be_visible()
    page.get_by_role("link", name="Fix this line", exact=True).click()
    page.get_by_label("Search for a food").fill("butter")
    page.get_by_role("button", name="Choose").first.click()
    expect(page.get_by_role("heading", name="Nana’s zesty eggs")).to_be_visible()
    expect(page.get_by_role("heading", name="Withheld")).to_have_count(0)
    page.get_by_role("button", name="Favourite").click()
    expect(page.get_by_role("button", name="Favourite")).to_have_attribute("aria-pressed", "true")

    page.goto("/admin/planner/meal/?meal_type__exact=breakfast")
    page.locator("#action-toggle").check()
    page.get_by_role("button", name="Select all").click()
    page.locator("[name=action]").select_option("never_again")
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_text("meals were changed")).to_be_visible()
    assert set(household.meals.filter(never_again=True)) == set(household.meals.filter(meal_type="breakfast"))
