import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.long(databases="both")]


def test_a_new_account_chats_its_way_to_a_first_week_with_a_change_at_each_proposal(page):
    def say(message, answer):
        page.get_by_label("Your message").fill(message)
        page.get_by_label("Your message").press("Enter")
        expect(page.locator("#announcer")).to_contain_text(answer)

    def tap(label, answer):
        page.get_by_role("button", name=label, exact=True).click()
        expect(page.locator("#announcer")).to_contain_text(answer)

    page.get_by_role("link", name="Start the chat").click()
    say("I'm 35 and female", "How tall")
    say("5'6\" and 150 lb", "how active")
    tap("Some walking", "beginner")
    tap("Intermediate", "injuries")
    say("a bad knee", "main goal")
    tap("Fat loss", "home or in a gym")
    page.reload()
    say("gym, 4 days a week for an hour", "4 days a week")

    say("3 days instead of 4", "3 days a week")
    expect(page.locator(".proposal .stats .changed").first).to_contain_text("3")
    tap("Approve this programme", "diet")
    say("vegetarian, allergic to peanuts, hate olives, 3 meals, medium prep", "Here is your diet plan")
    say("more protein please", "Protein:")
    expect(page.locator(".proposal .stats .changed").first).to_contain_text("Protein")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    say("Yes, looks perfect!", "all set")

    page.get_by_role("button", name="Propose my first week").click()
    expect(page.get_by_role("button", name="Approve this week")).to_be_visible()
