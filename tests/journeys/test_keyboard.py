"""The keyboard reaches everything, focus survives each swap, and a screen reader is told what changed."""

import pytest
from playwright.sync_api import expect

from planner.actions import members
from planner.actions.day import days
from planner.actions.planning import approval
from planner.actions.training import diets, workouts
from planner.core.diet import DietPreferences
from planner.core.workout import WorkoutPreferences
from tests.factories import ADULT

pytestmark = pytest.mark.browser


def tab_to(page, selector):
    target = page.locator(selector).first
    for _press in range(120):
        if target.evaluate("node => node === document.activeElement"):
            return target
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def use(page, selector, typed="", key="Enter"):
    target = tab_to(page, selector)
    page.keyboard.type(typed)
    page.keyboard.press(key)
    return target


def expect_told(page, text):
    expect(page.locator("#announcer")).to_contain_text(text, ignore_case=True)


def approve(page):
    use(page, "#approve")
    expect_told(page, "Approved")
    expect(page.locator("#plan")).to_be_focused()


@pytest.mark.long(databases="both")
def test_a_week_keeps_the_focus_and_tells_what_changed(page, week):
    page.goto(week.get_absolute_url())
    message = use(page, "#message", "eat out on Monday")
    expect_told(page, "Monday")
    expect(message).to_be_focused()

    menu = use(page, "#menu-0-lunch summary")
    page.keyboard.press("Escape")
    expect(page.locator(".menu[open]")).to_have_count(0)
    page.keyboard.press("Enter")
    use(page, "#menu-0-lunch button")
    expect(page.get_by_role("status")).to_contain_text("Monday lunch")
    expect(menu).to_be_focused()
    approve(page)


@pytest.mark.long(databases="both")
def test_personal_plans_keep_the_focus_and_tell_what_changed(page, account):
    member = account.member
    members.update_member(member, **ADULT)
    wishes = {"fitness_level": "beginner", "primary_goal": "general_fitness", "location": "gym"}
    workout = workouts.propose_workout(member, WorkoutPreferences(**wishes, frequency=3, duration_minutes=45))
    page.goto(workout.get_absolute_url())
    message = use(page, "#message", "2 days a week")
    expect_told(page, "from 3 to 2")
    expect(message).to_be_focused()
    approve(page)

    page.goto(diets.propose_diet(member, DietPreferences()).get_absolute_url())
    use(page, "#message", "more protein")
    expect_told(page, "Protein")
    expect(message).to_be_focused()
    approve(page)

    page.goto(days.start_day(member, seed=1).get_absolute_url())
    fold = use(page, "#lunch-change summary")
    use(page, "#lunch-change button")
    expect_told(page, "Lunch · changed")
    expect(fold).to_be_focused()
    approve(page)


def test_the_chat_keeps_the_focus_and_tells_each_question(page):
    page.goto("/onboarding/")
    message = use(page, "#message", "I'm 35 and female, 170 cm and 65 kg")
    expect_told(page, "how active")
    expect(message).to_be_focused()
    page.locator(".replies button").first.press("Enter")
    expect_told(page, "beginner")
    expect(page.locator("#chat:focus-within")).to_be_visible()


@pytest.mark.long(databases="both")
def test_the_shopping_list_keeps_the_focus_and_counts_aloud(page, account, week):
    approval.approve_plan(week, account)
    page.goto(f"/weeks/{week.pk}/shopping/")
    field = use(page, "#add [name=text]", "Candles")
    expect(page.get_by_role("checkbox", name="Candles")).to_be_visible()
    expect(field).to_be_focused()
    box = use(page, "[name=on]", key="Space")
    expect(page.get_by_role("status").filter(has_text="Ticked: 1 of")).to_be_visible()
    expect(box).to_be_focused()
    use(page, "[name=remove]")
    expect(page.get_by_role("checkbox", name="Candles")).to_have_count(0)
    expect(page.locator("#list:focus-within")).to_be_visible()
