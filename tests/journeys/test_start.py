import pytest
from playwright.sync_api import expect

from planner.actions import accounts
from planner.core import limits
from planner.models import Household
from tests.factories import PASSWORD
from tests.journeys.clicks import Thumb
from tests.journeys.conftest import sign_in

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.long(databases="both")
def test_a_parent_adds_a_child_with_an_allergy_and_approves_a_week_in_five_clicks(open_page, has_script):
    page = open_page(java_script_enabled=has_script, locale="en-US", timezone_id="America/Denver")
    sam = Thumb(page)
    page.goto("/")
    sam.make_account("Sam", "sam@example.org")
    page.get_by_role("textbox", name="Age").fill("40")

    sam.press("Add a person")
    child = page.get_by_role("group", name="Person 2")
    expect(child.get_by_label("Name")).to_be_focused()
    child.get_by_label("Name").fill("Leo")
    child.get_by_role("textbox", name="Age").fill("6")
    for target in (child.locator("summary"), child.get_by_label("peanuts")):
        sam.click(target)
    sam.press("Propose a week")
    sam.approve_week()

    home = Household.objects.get()
    assert [(m.health.profile.age, m.allergies) for m in home.members.all()] == [(40, []), (6, ["peanuts"])]
    assert (home.style, home.region, home.units, sam.clicks) == ("everyday", "US", "imperial", 5)
    assert home.time_zone == ("America/Denver" if has_script else "UTC")


@pytest.mark.long(databases="both")
def test_an_account_from_the_command_gets_its_browsers_place_and_picks_a_favourite(open_page):
    account = accounts.create_account("sam@example.org", PASSWORD)
    page = sign_in(open_page(locale="en-US", timezone_id="Europe/Madrid"), account.email)
    sam = Thumb(page)

    sam.press("Propose a week")
    expect(page.get_by_label("Region")).to_have_value("ES")
    page.get_by_label("Meal prep").check()
    expect(page.get_by_label("weeknight dinner")).to_be_hidden()
    sam.press("First pick some dishes that you like")
    page.get_by_role("checkbox").first.check()
    sam.press("Propose a week")
    sam.approve_week()

    home = Household.objects.get()
    assert (home.style, home.units, home.time_zone) == ("meal_prep", "metric", "Europe/Madrid")
    assert home.meals.filter(favourite=True).count() == 1


def test_people_are_added_with_no_request_that_could_wipe_an_allergy(page, household):
    page.goto("/start/")
    page.context.set_offline(True)
    add = page.get_by_role("button", name="Add a person")

    for _ in range(3):
        add.click()
    child = page.get_by_role("group", name="Person 3")
    child.get_by_label("Name").fill("Leo")
    child.locator("summary").click()
    child.get_by_label("peanuts").check()
    for _ in range(limits.MEMBERS - 4):
        add.click()

    expect(page.locator(".person")).to_have_count(limits.MEMBERS)
    expect(add).to_be_hidden()
    expect(page.get_by_text("A person left blank is not added.")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="First pick some dishes").click()
    page.wait_for_url("/start/dishes/*")
    assert [(m.name, m.allergies) for m in household.members.filter(account=None)] == [("Leo", ["peanuts"])]


def test_a_standing_dish_is_added_without_losing_unsaved_rules(page):
    page.goto("/household/rules/")
    page.get_by_label("Minutes for a weeknight dinner").fill("25")

    page.get_by_role("button", name="Add").click()

    expect(page.locator("#standing li")).to_have_count(2)
    expect(page.get_by_label("Minutes for a weeknight dinner")).to_have_value("25")
