import threading

import pytest
from playwright.sync_api import expect

from planner.actions import members
from planner.core.day.requests import ChangeMeal
from tests.core.day.recipes import STEW, reply
from tests.factories import ADULT
from tests.model_server import asking

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]


def test_cards_arrive_one_is_changed_and_the_approved_day_is_on_the_home_page(page, account, model_server):
    members.update_member(account.member, **ADULT)
    dinner_may_come = threading.Event()

    def write(request):
        if "request" in request.data:
            return asking(ChangeMeal(meal_times=(request.data["written_under"],)))
        if "feedback" in request.data:
            return reply(STEW, title="Lentil hotpot")
        if request.data["meal"] == "dinner":
            dinner_may_come.wait(30)
        return reply(title=f"A bowl for {request.data['meal']}")

    model_server.say(write)
    page.get_by_role("link", name="Invent a day for me").click()
    page.get_by_role("button", name="Invent a day").click()
    expect(page.locator("#lunch")).to_contain_text("A bowl for lunch")
    expect(page.locator("#dinner")).to_contain_text("Being written")
    dinner_may_come.set()
    dinner = page.locator("#dinner")
    dinner.get_by_text("Change this meal").click()
    dinner.get_by_role("textbox").fill("make it vegetarian")
    dinner.get_by_role("button", name="Change").click()
    expect(dinner).to_contain_text("Lentil hotpot")
    page.get_by_role("button", name="Approve this day").click()
    expect(page.get_by_role("link", name="Take it shopping")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto("/")
    expect(page.get_by_role("link", name="Lentil hotpot")).to_be_visible()
