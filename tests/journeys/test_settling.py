"""A withheld meal is brought back on a phone, with one press for each doubt."""

import pytest
from playwright.sync_api import expect

from planner.actions import members
from tests.weeks import dish

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]


def test_a_named_food_and_an_unknown_product_are_settled_on_the_meals_page(page, account):
    members.update_member(account.member, allergies=["peanuts", "sesame"])
    lines = ["150 g rice noodles", "200 g chicken breast", "2 tbsp Zorbo glaze"]
    steps = ["Boil the noodles and fry the chicken.", "Toss with 3 tbsp peanut butter.", "Top with 1 lime."]
    page.goto(dish(account, "Friday noodles", *lines, steps=steps).get_absolute_url())
    main = page.locator("main")
    expect(main).to_contain_text("Withheld")

    page.get_by_role("button", name="We leave it out").click()
    expect(main).to_contain_text("Leave out: peanut butter.")
    page.get_by_role("button", name="I checked the label: it has no peanuts or sesame").click()
    expect(main).not_to_contain_text("Withheld")

    page.get_by_text("Foods that are named, but not listed").click()
    page.get_by_role("button", name="Add it as an ingredient").click()
    expect(page.get_by_text("“1 lime” is now an ingredient.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
