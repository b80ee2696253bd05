import re

import pytest
from playwright.sync_api import expect

from planner.models import Member, PlanSession
from planner.queries.members import targets_of
from planner.queries.weeks import week_of
from tests.journeys.clicks import Thumb

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]

METRIC = re.compile(r"\d\s(g|kg|ml)\b")


def chat(me):
    me.follow("Start the chat")
    me.say("hey im a 41 yo guy, 5'11 about 215 lbs", "215 lb")
    me.say("desk job, mostly sit all day", "beginner")
    me.say("pretty much a newbie", "injuries")
    me.say("lower back gets cranky sometimes, nothing else", "main goal")
    me.say("wanna drop the gut, get down to like 185", "Target weight: 185 lb")
    me.say("garage, i got some dumbbells and a bench", "How many days")
    me.say("3x a week, 45 min tops", "Here is your programme")
    me.say("can we do tue thu sat instead", "Tuesday, Thursday and Saturday")
    expect(me.page.locator(".proposal")).to_contain_text("Saturday")
    me.say("yep looks good", "diet")
    me.say("i eat anything, no allergies, cant stand mushrooms", "How many meals")
    me.say("4 meals, i dont wanna cook much", "Here is your diet plan")
    me.say("make it 3 meals", "Meals a day: 3")
    me.say("sounds good", "all set")


def test_one_person_cuts_fat_in_pounds_and_feet_for_two_weeks(open_page):
    page = open_page(locale="en-US")
    me = Thumb(page)
    page.goto("/")
    me.make_account("Mike", "mike@example.org")
    chat(me)

    me.press("Propose my first week")
    page.get_by_label("Something new every meal").check()
    me.press("Propose a week")
    expect(page.locator(".slot .amount").first).to_be_visible()
    assert not METRIC.search(" ".join(page.locator(".slot .amount, .extras").all_inner_texts()))
    me.say("no more prawns", "snacks included")
    expect(page.locator(".week")).not_to_contain_text("Prawn")
    me.say("eating out tuesday", "Eating out")
    me.approve_week()
    assert me.clicks <= 6

    page.locator("#slot-0-dinner .dish").click()
    expect(page.get_by_role("row", name="Mike").first).to_be_visible()
    page.get_by_role("checkbox").last.check()
    me.follow("The week")
    me.follow("Shopping list")
    expect(page.locator("main")).to_contain_text(re.compile(r"\d oz"))
    assert not METRIC.search(page.locator("main").inner_text())

    page.goto("/more/")
    page.get_by_role("link", name="Invent a day").click()
    me.press("Invent a day")
    expect(page.get_by_role("button", name="Approve this day")).to_be_visible()

    mike = Member.objects.get()
    before = targets_of(mike, mike.household.today()).nutrients.kcal
    me.follow("Progress")
    me.follow("Add or correct a weight")
    page.get_by_label("Today’s weight").fill("205")
    page.get_by_label("Today’s weight").press("Enter")
    expect(page.get_by_role("alert").filter(has_text="Is 205 lb right?")).to_be_visible()
    me.press("Save")
    expect(page.locator(".stats")).to_contain_text("205 lb")

    assert me.clicks_for_a_later_week() == 2
    first, second = map(week_of, PlanSession.objects.filter(kind="week").order_by("starts_on"))
    assert second.days[0].target.kcal < first.days[0].target.kcal == pytest.approx(before, abs=1)
    cooked = {slot.meal_id for slot in second.slots if not slot.from_freezer}
    assert {slot.meal_id for slot in first.slots} & cooked == {None}
