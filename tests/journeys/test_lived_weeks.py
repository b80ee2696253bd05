"""Two weeks in which little goes as planned, under a clock that the test moves."""

import re
from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from planner.actions import jobs
from planner.actions.households import update_rules
from planner.actions.members import update_member
from planner.actions.week import weekly_schedule
from planner.queries.weeks import coming_weeks, week_of
from tests.factories import AccountFactory, MemberFactory
from tests.journeys.clicks import Thumb
from tests.journeys.conftest import sign_in
from tests.weeks import MONDAY, approved, dish, in_style

pytestmark = [pytest.mark.browser, pytest.mark.long]

SATURDAY = 5
PLAIN = ("potatoes", "pasta", "couscous", "white rice", "bulgur", "quinoa", "polenta")


@pytest.fixture
def go_to(monkeypatch, settings):
    """The evening of a day, counted from the first Monday. Jobs wait for the test."""
    settings.SESSION_COOKIE_AGE = 10**7
    monkeypatch.setattr(jobs, "_send", lambda job_id: None)

    def go_to(day):
        moment = datetime.combine(MONDAY + timedelta(days=day), time(19), UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    go_to(-1)
    return go_to


@pytest.fixture
def ana(transactional_db, go_to, bare_account):
    household = bare_account.household
    update_member(bare_account.member, name="Ana")
    MemberFactory(household=household, name="Ben", account=AccountFactory(household=household))
    in_style(household, "dinners", "GB")
    update_rules(household, {"standing": [], "cooked_dinners": None})
    for starch in PLAIN:
        dish(bare_account, f"Plain {starch}", f"100 g {starch}", effort=3, total_minutes=20)
    dish(bare_account, "Green eggs", "60 g spinach", "2 eggs", effort=3, total_minutes=20)
    dish(bare_account, "Grilled chicken", "150 g chicken breast", effort=3, total_minutes=20)
    dinners = {
        0: dish(bare_account, "Chilli", "150 g minced beef", "100 g carrots", keeps=True, freezes=True),
        1: dish(bare_account, "Cod", "150 g cod"),
        3: dish(bare_account, "Cheese on toast", "2 slices bread", "50 g cheddar"),
        4: dish(bare_account, "Satay", "150 g chicken breast", "30 g peanut butter"),
        6: dish(bare_account, "Saag", "60 g spinach", "100 g paneer"),
    }
    approved(bare_account, dinners)
    weekly_schedule.set_rhythm(household, SATURDAY, 9, [bare_account.pk], "en")
    return bare_account


class Today(Thumb):
    def open(self):
        self.page.goto("/")
        self.clicks = 0

    def unfold(self):
        self.click(self.page.locator("#today-dinner summary"))

    def shows(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        assert self.clicks <= 2
        self.open()


def test_a_household_lives_two_weeks(open_page, ana, go_to, run_jobs, mailoutbox):
    household, ben = ana.household, ana.household.members.get(name="Ben")
    hers, his = (Today(sign_in(open_page(), account.email)) for account in (ana, ben.account))
    for phone, food in ((hers, "Cod"), (his, "Spinach")):
        phone.follow("Shopping")
        phone.page.get_by_role("checkbox", name=food).check()
    expect(hers.page.get_by_role("checkbox", name="Spinach")).to_be_checked()
    expect(his.page.get_by_role("checkbox", name="Cod")).to_be_checked()

    go_to(0)
    hers.open()
    hers.unfold()
    hers.press("Freeze a batch")
    hers.shows("2 servings more for the freezer")
    hers.press("We cooked it")
    hers.shows("Cooked: Chilli.")
    hers.click(hers.page.locator("#rating summary"))
    hers.press("Loved it")
    expect(hers.page.locator("#rate-1-loved")).to_have_attribute("aria-pressed", "true")

    go_to(1)
    his.open()
    his.press("Not tonight")
    his.shows("Cod moves to Wednesday dinner.")

    go_to(2)
    hers.open()
    hers.unfold()
    hers.page.get_by_label("Guests").fill("2")
    hers.click(hers.page.locator("#meal-dinner").get_by_role("button", name="Save"))
    hers.shows("2 guests: Wednesday dinner.")
    hers.unfold()
    hers.page.get_by_label("A new allergy").fill("peanuts")
    hers.page.get_by_label("Who has it?").select_option(label="Ben")
    hers.press("Keep it off the menu")
    hers.shows("Friday dinner is now Grilled chicken")

    go_to(3)
    his.open()
    his.unfold()
    his.press("We ate something else")
    his.shows("Not eaten: Cheese on toast")

    go_to(SATURDAY)
    weekly_schedule.start_due_weeks()
    run_jobs()
    hers.page.goto(re.search(r"http\S+/approve/\S+", mailoutbox[-1].body)[0])
    hers.press("Approve")
    hers.follow("Shopping list")
    expect(hers.page.locator("section", has_text="Check you have").last).to_contain_text("Spinach")

    lived, following = map(week_of, coming_weeks(household))
    assert [slot.status for slot in lived.shown_slots[:4]] == ["cooked", "skipped", "planned", "skipped"]
    [thawed] = [slot for slot in following.slots if slot.from_freezer]
    go_to(7 + thawed.day_index - 1)
    hers.open()
    hers.shows("Move it from the freezer to the fridge")
    go_to(7 + thawed.day_index)
    hers.open()
    hers.press("We ate it")
    hers.shows("Cooked: Chilli.")
