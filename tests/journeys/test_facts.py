import pytest
from playwright.sync_api import expect

from planner.actions.members import update_member
from tests.factories import MemberFactory
from tests.facts import BUTTON, CUTTING, PLANS, saved

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]


def test_a_fact_is_said_on_a_plan_and_taken_back_on_a_phone(page, account):
    def say(message, answer):
        page.get_by_role("textbox", name="Say what to change").fill(message)
        page.get_by_role("button", name="Send").click()
        expect(page.locator("#conversation")).to_contain_text(answer)

    update_member(ana := account.member, **CUTTING)
    leo = MemberFactory(household=account.household, name="Leo", age=6)
    page.goto(PLANS["week"](ana).get_absolute_url())
    say("Leo is allergic to eggs", "Saved for Leo")
    expect(page.get_by_role("button", name=BUTTON)).to_be_in_viewport()
    page.get_by_role("button", name=BUTTON).click()
    expect(page.locator(".toast")).to_contain_text("Taken off for Leo")

    page.goto(PLANS["diet"](ana).get_absolute_url())
    say("I'm pregnant", "No calories are taken off")
    say("I'm no longer pregnant", "Still saved")
    assert saved(ana) == ["pregnancy"]
    page.get_by_role("button", name="Take it off").click()
    expect(page.locator(".toast")).to_contain_text("Taken off for Ana")
    assert saved(ana) == saved(leo) == []
