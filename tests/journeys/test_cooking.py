import pytest
from playwright.sync_api import expect

from planner.queries.weeks import next_week_start
from tests.journeys.conftest import sign_in
from tests.weeks import approved, dish, proposed

pytestmark = pytest.mark.browser

COUNT_WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async (kind) => { locks.push(kind); return { released: false }; };
"""


@pytest.fixture
def me(transactional_db, bare_account):
    return bare_account


def test_ticks_and_timers_outlive_a_reload_and_the_screen_stays_on(open_page, me):
    soup = dish(me, "Soup", "2 leeks", steps=["Slice the leeks.", "Simmer for 20-25 minutes."])
    session = approved(me, {0: soup, 1: soup}, next_week_start(me.household))
    phone = sign_in(open_page(), me.email)
    phone.clock.install()
    phone.add_init_script(COUNT_WAKE_LOCKS)
    phone.goto(f"/weeks/{session.pk}/recipes/0/dinner/")
    phone.get_by_label("Slice the leeks.").check()
    phone.get_by_role("button", name="Start a timer: 20 min").click()
    phone.clock.fast_forward("05:30")
    phone.reload()
    expect(phone.get_by_label("Slice the leeks.")).to_be_checked()
    expect(phone.get_by_label("Simmer")).not_to_be_checked()
    expect(phone.get_by_role("timer")).to_contain_text("14:")
    assert phone.evaluate("locks") == ["screen"]

    phone.goto(f"/weeks/{session.pk}/recipes/1/dinner/")
    expect(phone.get_by_label("Slice the leeks.")).not_to_be_checked()
    phone.clock.fast_forward("15:00")
    expect(phone.get_by_role("timer")).to_have_text("Time is up")
    phone.get_by_role("button", name="Stop: Soup, step 2").click()
    expect(phone.get_by_role("timer")).to_have_count(0)


def test_a_meal_is_dragged_to_another_day_and_what_was_typed_stays(open_page, me):
    dinners = {0: dish(me, "Soup", "1 leek"), 1: dish(me, "Omelette", "3 eggs")}
    session = proposed(me, dinners, next_week_start(me.household))
    page = sign_in(open_page(), me.email)
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto(session.get_absolute_url())
    page.locator("#message").fill("No fish on Fri")
    page.locator("#slot-0-dinner .symbol").drag_to(page.locator("#slot-1-dinner"))
    expect(page.locator("#slot-1-dinner .dish")).to_have_text("Soup")
    expect(page.locator("#slot-0-dinner .dish")).to_have_text("Omelette")
    expect(page.locator("#message")).to_have_value("No fish on Fri")

    page.locator("#message").press("Enter")
    expect(page.locator(".chat .user")).to_contain_text("No fish on Fri")
    expect(page.locator("#message")).to_have_value("")


def test_a_phone_shows_a_slots_dishes_on_its_first_screen(open_page, me):
    dinners = {0: dish(me, "Soup", "1 leek"), 1: dish(me, "Omelette", "3 eggs")}
    session = proposed(me, dinners, next_week_start(me.household))
    phone = sign_in(open_page(), me.email)
    phone.set_viewport_size({"width": 390, "height": 750})
    phone.goto(f"/weeks/{session.pk}/slots/0/dinner/")
    expect(phone.locator(".cards button").first).to_be_in_viewport(ratio=1)


def test_on_a_short_wide_screen_approve_covers_no_part_of_a_long_conversation(open_page, me):
    session = proposed(me, {3: dish(me, "Soup", "1 leek")}, next_week_start(me.household))
    page = sign_in(open_page(), me.email)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(session.get_absolute_url())
    page.locator("#message").fill("Thursday is going to be a write-off")
    page.locator("#message").press("Enter")
    expect(page.locator(".offers")).to_be_visible()
    page.reload()
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)
    send, bar = page.locator("#send").bounding_box(), page.locator(".decide").bounding_box()
    assert send["y"] + send["height"] <= bar["y"]
