import re

import pytest
from playwright.sync_api import expect

from planner.actions import jobs
from planner.models import Job, Meal, PlanSession
from tests.factories import PASSWORD
from tests.journeys.conftest import DESKTOP, sign_in

pytestmark = pytest.mark.browser


def test_from_an_empty_site_through_the_admin_a_critique_and_the_mail_to_an_approved_week(
    open_page, mailoutbox
):
    page = open_page(timezone_id="America/Chicago")
    page.goto("/")
    page.get_by_label("Email address").fill("owner@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()

    page.goto("/admin/planner/meal/add/")
    page.locator("[name=name]").fill("Sunshine skillet")
    page.locator("[name=meal_type]").select_option("dinner")
    page.locator("[name=effort]").fill("1")  # too easy to be proposed for a dinner unasked
    page.locator("[name=ingredients]").fill("2 eggs\n200 g potatoes")
    page.locator("[name=_save]").first.click()
    page.wait_for_url("**/admin/planner/meal/")
    assert Meal.objects.get(name="Sunshine skillet").composition.allergens == ("eggs",)

    page.goto("/week/")
    expect(page.get_by_label("Region")).to_have_value("US")
    page.get_by_label("Something new every meal").check()
    page.get_by_role("button", name="Propose a week").click()
    page.get_by_role("textbox").fill("Eat out on Monday night, and put sunshine skillet on Friday dinner")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#slot-0-dinner.changed")).to_contain_text("Eating out")
    expect(page.locator("#slot-4-dinner.changed")).to_contain_text("Sunshine skillet")
    page.get_by_label("More for this plan").click()
    page.get_by_role("button", name="Email this plan").click()
    expect(page.locator(".toast")).to_contain_text("outbox")
    assert jobs.wait_for(Job.objects.all())

    signed_out = open_page()
    signed_out.goto(re.search(r"http\S+/approve/\S+", mailoutbox[0].body)[0])
    expect(signed_out.get_by_text("Sunshine skillet")).to_be_visible()
    assert PlanSession.objects.get().is_proposed
    signed_out.get_by_role("button", name="Approve").click()
    expect(signed_out.get_by_role("heading", name="Approved")).to_be_visible()
    approved = PlanSession.objects.get()
    assert (approved.is_approved, approved.household.time_zone) == (True, "America/Chicago")


@pytest.mark.long(databases="both")
def test_a_week_takes_two_clicks_and_the_keyboard_keeps_its_place(open_page, account):
    page = sign_in(open_page(viewport=DESKTOP), account.email)
    page.get_by_role("button", name="Propose a week").click()
    menu, dish = page.get_by_label("Change Tuesday dinner"), page.locator("#slot-1-dinner .dish")
    before = dish.inner_text()

    menu.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(dish).not_to_have_text(before)
    expect(menu).to_be_focused()
    page.get_by_role("button", name="Undo").press("Enter")
    expect(dish).to_have_text(before)

    page.get_by_role("button", name="Approve this week").click()
    expect(page.get_by_role("button", name="Change this week")).to_be_visible()


@pytest.mark.long(databases="both")
def test_a_week_is_changed_and_approved_without_javascript(open_page, account):
    page = sign_in(open_page(java_script_enabled=False), account.email)
    page.get_by_role("button", name="Propose a week").click()
    page.get_by_role("textbox").fill("We are away on Sunday")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".slot.changed")).to_have_count(3)

    page.get_by_role("button", name="Approve this week").click()

    expect(page.get_by_role("button", name="Change this week")).to_be_visible()


@pytest.mark.parametrize("with_script", [True, False])
@pytest.mark.long(databases="both")
def test_extra_is_made_and_a_day_away_is_taken_back(open_page, account, with_script):
    page = sign_in(open_page(java_script_enabled=with_script), account.email)
    page.get_by_role("button", name="Propose a week").click()
    page.get_by_label("Change Monday dinner").click()
    page.get_by_role("link", name="Make extra").click()
    page.get_by_label("Wednesday lunch").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#slot-2-lunch")).to_contain_text("Leftovers of Monday dinner")

    page.get_by_role("textbox").fill("We are away on Sunday")
    page.get_by_role("button", name="Send").click()
    page.get_by_role("button", name="Take back: Nothing planned: Sunday").click()

    expect(page.locator(".slot.changed a.dish")).to_have_count(3)
