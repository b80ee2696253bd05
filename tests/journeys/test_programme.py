import pytest
from playwright.sync_api import expect

from planner.actions.members import update_member
from planner.actions.training.workouts import propose_workout
from tests.core.workout.builders import preferences
from tests.factories import ADULT

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_a_programme_changes_by_an_exercises_button_and_by_a_choice(page, account, live_server):
    update_member(member := account.member, **ADULT)
    session = propose_workout(member, preferences(duration_minutes=60, circuits=True))
    page.goto(live_server.url + session.get_absolute_url())
    reply = page.locator("#conversation .chat .assistant").last

    page.locator("details.exercise summary").first.click()
    page.get_by_role("button", name="Swap for that").first.click()
    expect(reply).to_contain_text("Left out from now on")
    page.locator("#message").fill("Choir practice on Tuesdays")
    page.locator("#message").press("Enter")
    page.get_by_role("button", name="Never train on Tuesday").click()
    expect(reply).to_contain_text("Days off: Tuesday")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
