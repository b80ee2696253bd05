import re

import pytest
from playwright.sync_api import expect

from planner.actions import jobs
from planner.models import Job, Member, PlanSession
from planner.queries.weeks import problems_of, week_of
from tests.journeys.clicks import Thumb

pytestmark = pytest.mark.browser

RECIPE = """Nana's potato bake
Serves 4
Ingredients
800g potatoes
4 eggs
100 g of Nana's red relish
Method
Chop everything. Bake for 45 minutes."""


def founded(open_page):
    sam = Thumb(open_page())
    sam.page.goto("/")
    sam.make_account("Sam", "sam@example.org")
    return sam


def add_the_family(sam):
    field = sam.page.get_by_label
    sam.follow("Today")
    sam.follow("Add a person")
    field("Name").fill("Jo")
    sam.press("Save and add another")
    expect(sam.page.locator(".toast")).to_contain_text("Jo is added")
    field("Name").fill("Maya")
    field("Age").fill("15")
    field("Diet", exact=True).select_option("vegetarian")
    field("Give them their own dish").check()
    field("Has lunch at school").check()
    sam.press("Save and add another")
    expect(sam.page.locator(".toast")).to_contain_text("Maya is added")
    field("Name").fill("Leo")
    field("Age").fill("8")
    field("peanuts").check()
    field("Has lunch at school").check()
    sam.press("Save")
    expect(sam.page.get_by_role("heading", name="Leo")).to_be_visible()


def bring_a_recipe(sam):
    page = sam.page
    page.goto("/meals/import/")
    sam.follow("Text")
    page.get_by_role("textbox").fill(RECIPE)
    sam.press("Import")
    page.get_by_role("link", name="Nana's potato bake").click()
    expect(page.get_by_role("heading", name="Withheld")).to_be_visible()
    sam.follow("Fix this line")
    page.get_by_role("searchbox").fill("tomato ketchup")
    page.get_by_role("searchbox").press("Enter")
    page.get_by_role("listitem").filter(has_text="Ketchup").get_by_role("button").first.click()
    expect(page.get_by_role("heading", name="Nana's potato bake")).to_be_visible()
    expect(page.get_by_role("heading", name="Withheld")).to_have_count(0)


def link_in(mailoutbox):
    assert jobs.wait_for(Job.objects.all())
    return re.search(r"http\S+", mailoutbox[-1].body)[0]


def approved_weeks():
    return [
        (each, week_of(each)) for each in PlanSession.objects.filter(state="approved").order_by("starts_on")
    ]


@pytest.mark.long(databases="both")
def test_a_first_week_takes_two_clicks_after_the_account_form(open_page):
    sam = founded(open_page)
    sam.press("Propose a week")
    sam.approve_week()
    assert sam.clicks == 2


@pytest.mark.long
def test_a_family_with_an_allergy_a_vegetarian_and_school_lunches_eats_for_two_weeks(open_page, mailoutbox):
    sam = founded(open_page)
    page = sam.page
    add_the_family(sam)
    bring_a_recipe(sam)

    sam.follow("Today")
    sam.press("Propose a week")
    page.get_by_label("Something new every meal").check()
    sam.press("Propose a week")
    page.get_by_text("Too much variety?").click()
    page.get_by_label("Also cook dinners larger").check()
    sam.press("Keep it simple")
    expect(page.locator(".toast")).to_contain_text("later weeks stay simple")
    sam.say("Nana's potato bake for Friday dinner, 2 guests for Sunday dinner", "2 guests")
    page.get_by_label("More for this plan").click()
    sam.press("Email this plan")
    expect(page.locator(".toast", has_text="outbox")).to_be_visible()
    jo = Thumb(open_page())
    jo.page.goto(link_in(mailoutbox))
    jo.page.get_by_role("button", name="Approve").click()
    expect(jo.page.get_by_role("heading", name="Approved")).to_be_visible()

    [(session, week)] = approved_weeks()
    lunchers = [{plate.member_id for plate in week.slot((day, "lunch")).plates} for day in range(7)]
    assert list(map(len, lunchers)) == [2] * 5 + [4] * 2
    assert "Nana's potato bake" in [dish.name for dish in week.dishes.values()]
    page.goto(session.get_absolute_url())
    page.get_by_label("More for this plan").click()
    sam.follow("Print for the fridge")
    expect(page.get_by_role("table")).to_contain_text("Nana's potato bake")

    page.goto("/more/")
    sam.follow("Invite someone")
    page.get_by_label("Their email address").fill("jo@example.org")
    page.get_by_label("this household, as Jo").check()
    page.get_by_label("Their email address").press("Enter")
    expect(page.get_by_text("pass this link on")).to_be_visible()
    jo.page.goto(page.locator("pre").inner_text())
    jo.make_account("Jo")
    for each in (sam, jo):
        each.page.goto(f"/weeks/{session.pk}/shopping/")
    jo.page.get_by_role("checkbox", name="Eggs").first.check()
    expect(page.get_by_role("checkbox", name="Eggs").first).to_be_checked()

    page.goto(f"/members/{Member.objects.get(name='Leo').pk}/eating/")
    page.get_by_label("eggs").check()
    sam.press("Save")
    expect(page.get_by_role("heading", name="Leo")).to_be_visible()
    page.goto("/foods/brands/")
    page.get_by_role("button", name="Confirm").first.click()
    expect(page.get_by_role("heading", name="You buy a safe brand")).to_be_visible()
    sam.follow("Today")
    page.locator("[role=alert] a").click()
    sam.press("Replace these dishes")
    expect(page.get_by_role("button", name="Replace these dishes")).to_have_count(0)

    assert jo.clicks_for_a_later_week() == 2
    assert Member.objects.count() == 4
    assert [problems_of(*each) or [] for each in approved_weeks()] == [[], []]
    eaten = [dish for _session, each in approved_weeks() for dish in each.dishes.values()]
    assert not {"eggs", "peanuts"} & {allergen for dish in eaten for allergen in dish.composition.allergens}
