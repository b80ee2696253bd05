import json
import re

import pytest
from playwright.sync_api import expect

from planner.actions.planning.approval import approve_plan
from planner.actions.week.weeks import propose_week
from planner.queries.shopping import Span, list_for_dates
from planner.views.shopping import list_url
from tests.factories import AccountFactory, MemberFactory
from tests.journeys.conftest import sign_in
from tests.journeys.offline import no_signal, until
from tests.weeks import approved, dish

pytestmark = pytest.mark.browser

KEPT = """async () => {
  const cache = await caches.has("weekplate") && await caches.open("weekplate");
  return cache ? (await cache.keys()).map((request) => new URL(request.url).pathname) : [];
}"""
KEPT_LIST = """async () => {
  const { aliases } = await (await caches.match("/offline/pages/")).json();
  return (await caches.match(aliases["/shopping/"], { ignoreVary: true })).text();
}"""


@pytest.fixture
def me(transactional_db, bare_account):
    today = bare_account.household.today()
    soup = dish(bare_account, "Leek soup", "2 leeks", "100 g butter", steps=["Simmer it gently."])
    approved(bare_account, {today.weekday(): soup}, today)
    return bare_account


def box(page, name):
    return page.get_by_role("checkbox", name=name)


def ticked(account):
    found = list_for_dates(account.household, Span.week_from(account.household.today()))
    return [row.item.key for row in found.rows if row.ticked]


def until_kept(page):
    until(page, lambda: sum("/recipes/" in path for path in page.evaluate(KEPT)) == 21)


@pytest.mark.long(databases="both")
def test_two_people_shop_from_one_list(open_page, me):
    mine = sign_in(open_page(permissions=["clipboard-read", "clipboard-write"]), me.email)
    theirs = sign_in(open_page(), AccountFactory(household=me.household).email)
    for phone in (mine, theirs):
        phone.get_by_role("link", name="Shopping", exact=True).click()
    theirs.get_by_label("Meals that need Butter").click()
    box(mine, "Leeks").check()
    mine.get_by_label("Add something of your own").fill("Foil")
    mine.get_by_role("button", name="Add").click()
    expect(mine.get_by_label("Add something of your own")).to_have_value("")
    expect(box(theirs, "Foil")).to_be_visible()
    expect(box(theirs, "Leeks")).to_be_checked()
    expect(theirs.get_by_text("dinner: Leek soup").last).to_be_visible()
    expect(theirs.get_by_label("Meals that need Butter")).to_be_focused()
    box(theirs, "Foil").check()
    expect(mine.get_by_text("Ticked: 2 of 3")).to_be_visible()

    mine.get_by_label("More for this list").click()
    mine.get_by_role("link", name="Copy as text").click()
    expect(mine.get_by_text("Copied.")).to_be_visible()
    assert (
        mine.evaluate("navigator.clipboard.readText()")
        == mine.request.get("/shopping/?text=1").text().strip()
    )


@pytest.mark.long(databases="both")
def test_a_pack_is_corrected_and_the_aisles_are_ordered_from_the_list(open_page, me):
    phone = sign_in(open_page(), me.email)
    phone.goto("/shopping/")
    phone.get_by_label("Meals that need Butter").click()
    phone.get_by_role("link", name="Correct it").click()
    phone.get_by_label("Price (£)").fill("3.80")
    phone.get_by_label("Size").fill("500")
    phone.get_by_role("button", name="Save").click()
    expect(box(phone, "Butter 1 × 500 g")).to_be_visible()

    phone.get_by_label("More for this list").click()
    phone.get_by_role("link", name="Order of aisles").click()
    phone.get_by_role("button", name="Dairy").click()
    expect(phone.get_by_role("button", name="Remove Dairy")).to_be_focused()
    phone.get_by_role("button", name="Frozen").click()
    expect(phone.locator("#order strong")).to_have_text(["1. Dairy, eggs and chilled", "2. Frozen"])
    phone.get_by_role("link", name="Shopping list").click()
    expect(phone.locator(".aisles h2")).to_have_text(["Dairy, eggs and chilled", "Fruit and vegetables"])


@pytest.mark.long(databases="both")
def test_the_week_opens_with_no_signal_and_ticks_arrive_later(open_page, me):
    phone = sign_in(open_page(service_workers="allow"), me.email)
    tools = phone.context.new_cdp_session(phone)
    # A test's profile is a private one, in which nothing may be installed.
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    until_kept(phone)

    with no_signal(phone):
        phone.goto("/")
        phone.get_by_role("link", name="Week", exact=True).click()
        phone.get_by_role("link", name="Leek soup").click()
        expect(phone.get_by_text("Simmer it gently.")).to_be_visible()
        phone.get_by_role("link", name="More", exact=True).click()
        expect(phone.get_by_role("heading", name="This page needs a signal")).to_be_visible()
        phone.get_by_role("link", name="Shopping list").click()
        box(phone, "Leeks").check()
        phone.reload()
        expect(box(phone, "Leeks")).to_be_checked()
        expect(phone.get_by_text("There is no signal.")).to_be_visible()
        phone.get_by_role("link", name="Today").first.click()
        assert ticked(me) == []

    until(phone, lambda: ticked(me) == ["leek"])
    until(phone, lambda: 'name="was"' in phone.evaluate(KEPT_LIST))


@pytest.mark.long(databases="both")
def test_two_phones_with_a_poor_signal_lose_no_purchase(open_page, me):
    mine = sign_in(open_page(service_workers="allow"), me.email)
    theirs = sign_in(open_page(), AccountFactory(household=me.household).email)
    until_kept(mine)
    for phone in (mine, theirs):
        phone.goto("/shopping/")

    with no_signal(mine):
        box(mine, "Leeks").check()
        box(mine, "Butter").check()
        box(mine, "Leeks").uncheck()
        mine.get_by_label("Dates", exact=True).get_by_role("link", name="Today").click()
        expect(box(mine, "Butter")).to_be_checked()
        expect(box(mine, "Leeks")).not_to_be_checked()
        mine.goto("about:blank")

    box(theirs, "Leeks").check()
    until(theirs, lambda: ticked(me) == ["leek"])
    mine.goto("/shopping/")
    for phone in (mine, theirs):
        expect(phone.get_by_text("That is everything.")).to_be_visible()
    assert ticked(me) == ["leek", "butter"]
    box(theirs, "Butter").uncheck()
    expect(box(mine, "Butter")).not_to_be_checked()
    mine.reload()
    expect(mine.get_by_text("Ticked: 1 of 2")).to_be_visible()


@pytest.mark.long(databases="both")
def test_a_tick_queued_by_the_first_release_arrives_and_its_rest_is_ticked_offline(open_page, me):
    phone, span = sign_in(open_page(), me.email), Span.week_from(me.household.today())
    token = json.dumps({"key": "leek", "sizes": {str(span.first): 89}})
    queued = json.dumps({"url": list_url(span, "shopping-ticks"), "token": token, "on": True, "at": 1})
    phone.evaluate("([key, value]) => localStorage.setItem(key, value)", [f"ticks:{me.pk}:leek", queued])
    phone.goto("/shopping/")
    expect(phone.get_by_text("Still to buy: 1 leek")).to_be_visible()

    with no_signal(phone):
        for _press in range(4):
            box(phone, "Leeks").click()
        expect(box(phone, "Leeks")).to_have_js_property("indeterminate", True)
    until(phone, lambda: me.household.purchases.filter(withdrawn=True).count() == 2)
    assert me.household.purchases.get(withdrawn=False).sizes == {str(span.first): 89}

    phone.get_by_label("Meals that need Leeks").click()
    phone.get_by_role("button", name="We have not bought any").click()
    expect(phone.get_by_text("Still to buy")).to_have_count(0)
    expect(box(phone, "Leeks")).to_have_js_property("indeterminate", False)


@pytest.mark.long(databases="both")
def test_signing_out_or_in_as_someone_else_clears_what_was_kept(open_page, me, stranger):
    phone = sign_in(open_page(service_workers="allow"), me.email)
    until_kept(phone)
    phone.goto("/shopping/")
    phone.route("**/shopping/ticks/**", lambda route: route.abort())
    box(phone, "Leeks").check()
    assert phone.evaluate("localStorage.length") == 1
    phone.goto("/more/")
    phone.get_by_role("button", name="Sign out").click()
    phone.wait_for_url("**/accounts/login/**")
    until(phone, lambda: phone.evaluate(KEPT) == [])
    assert phone.evaluate("localStorage.length") == 0

    sign_in(phone, me.email)
    until_kept(phone)
    other = sign_in(open_page(), stranger.email)
    phone.context.add_cookies(other.context.cookies())
    phone.goto("/")
    until(phone, lambda: not any("/weeks/" in path for path in phone.evaluate(KEPT)))


def test_the_fridge_week_prints_on_one_page(page, account):
    for number in range(8):
        MemberFactory(
            household=account.household, name=f"Maximiliana {number}", diet_type="vegan", own_dish=True
        )
    approve_plan(session := propose_week(account.household, seed=1), account)
    page.goto(f"/weeks/{session.pk}/fridge/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
