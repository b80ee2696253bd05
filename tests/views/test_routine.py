from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from planner.actions import calendars
from planner.actions.households import update_household
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.queries.weeks import problems_of, week_of
from tests.conftest import Api, signed_in
from tests.factories import ADULT, AccountFactory, MemberFactory
from tests.weeks import MONDAY, approved, changed, dish, proposed


@pytest.fixture
def me(bare_account, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 9, 3, tzinfo=UTC))
    update_household(bare_account.household, time_zone="America/Chicago")
    return bare_account


def feed(token):
    return Client().get(f"/calendar/{token}.ics", headers={"Accept": "text/calendar"})


def events(token):
    return icalendar.Calendar.from_ical(feed(token).content).events


def test_mondays_dinner_is_on_monday_at_dinner_time(me, stranger):
    approved(me, {0: dish(me, "Mac; cheese, peas\nEND:VEVENT"), 6: dish(me, "Roast")})
    proposed(me, {0: dish(me, "Not approved")}, MONDAY + timedelta(weeks=1))
    approved(stranger, {0: dish(stranger, "Theirs")})
    token = calendars.issue_feed(me, "en")
    answer = feed(token)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    assert all(part in answer.text for part in ("VERSION:2.0", "PRODID:", "BEGIN:VTIMEZONE"))
    monday, sunday = events(token)
    assert monday["summary"].startswith("Dinner: Mac; cheese, peas")
    # The clocks change in between.
    assert [e.start.isoformat() for e in (monday, sunday)] == [
        "2027-03-08T18:30:00-06:00",
        "2027-03-14T18:30:00-05:00",
    ]
    assert events(calendars.issue_feed(me, "es"))[0].start.hour == 21


def test_an_event_keeps_its_id_when_the_week_changes(me):
    session, token = approved(me, {0: dish(me, "Soup")}), calendars.issue_feed(me, "en")
    (before,) = events(token)
    changed(me, session, {0: dish(me, "Stew")})
    (after,) = events(token)
    assert (after["uid"], after["summary"]) == (before["uid"], "Dinner: Stew")
    assert after["sequence"] > before["sequence"]


def test_an_events_sequence_rises_when_and_only_when_it_changes(me):
    approved(me, {3: dish(me, "Omelette", "3 eggs")})
    token, seen = calendars.issue_feed(me, "en"), []
    for allergies in ([], [], ["eggs"], []):
        update_member(me.member, allergies=allergies)
        seen.append(events(token)[0]["sequence"])
    assert seen[0] == seen[1] < seen[2] < seen[3]


def test_a_vegetarians_calendar_names_her_own_dish(me):
    partner = AccountFactory(household=me.household)
    MemberFactory(household=me.household, account=partner, name="Zoe", diet_type="vegetarian", own_dish=True)
    beans = dish(me, "Bean tacos", "200 g black beans")
    approved(me, {3: dish(me, "Beef tacos", "200 g beef mince")})
    (mine,), (hers,) = (events(calendars.issue_feed(account, "en")) for account in (me, partner))
    assert (mine["summary"], hers["summary"]) == ("Dinner: Beef tacos", "Dinner: Bean tacos")
    assert "Zoe: Bean tacos" in mine["description"]
    assert ("The shared dish: Beef tacos" in hers["description"], f"#dish-{beans.pk}" in hers["url"]) == (
        True,
        True,
    )


@pytest.mark.parametrize("zone", ["America/Chicago", "UTC"])
def test_a_calendar_with_nothing_approved_has_a_component(me, zone):
    update_household(me.household, time_zone=zone)
    (only,) = icalendar.Calendar.from_ical(feed(calendars.issue_feed(me, "en")).content).subcomponents
    assert (only.name, only["tzid"], bool(only.subcomponents)) == ("VTIMEZONE", zone, True)


def test_a_feed_holds_its_own_accounts_workouts_alone(me):
    update_member(me.member, **ADULT)
    wishes = {"fitness_level": "beginner", "primary_goal": "muscle_gain", "frequency": 3, "location": "gym"}
    made = Api(me).post("/workoutplans/generate", **wishes, duration_minutes=45, equipment=[], limitations=[])
    approve_plan(me.household.plans.get(pk=made.json()["session_id"]), me)
    partner = MemberFactory(household=me.household, account=AccountFactory(household=me.household)).account
    workouts = events(calendars.issue_feed(me, "en"))
    assert len([event for event in workouts if date(2027, 3, 15) <= event.start <= date(2027, 3, 21)]) == 3
    assert len({event["uid"] for event in workouts}) == len(workouts)
    assert events(calendars.issue_feed(partner, "en")) == []


def test_an_address_stops_working_when_it_is_renewed_or_revoked(me):
    site = signed_in(me)
    first, second = (site.post("/calendar/", follow=True).context["address"] for _press in range(2))
    assert [Client().get(address).status_code for address in (first, second)] == [404, 200]
    site.post("/calendar/", {"revoke": ""})
    assert Client().get(second).status_code == 404


def test_a_week_is_used_again_on_todays_allergies_and_library(me):
    soup, omelette, gone = (
        dish(me, "Soup", "1 leek"),
        dish(me, "Omelette", "3 eggs"),
        dish(me, "Gone", "1 pear"),
    )
    earlier, site = approved(me, {0: soup, 1: omelette, 2: gone}, MONDAY - timedelta(weeks=4)), signed_in(me)
    assert "Omelette" in site.get("/weeks/").text
    gone.delete()
    update_member(me.member, allergies=["eggs"])
    update_household(me.household, first_day=2)
    again = site.post(f"/weeks/{earlier.pk}/reuse/", follow=True).context["session"]
    week = week_of(again)
    assert (again.is_proposed, again.starts_on) == (True, date(2027, 3, 10))
    assert (week.slot((0, "dinner")).meal_id, set(week.dishes)) == (soup.pk, {soup.pk})
    assert not any(slot.locked for slot in week.slots)
    notices = " ".join(notice.message for notice in week.notices)
    assert ("Omelette" in notices, "Gone" in notices, problems_of(again, week)) == (True, True, [])


def test_the_fridge_sheet_has_no_calories_and_no_stranger_sees_a_week(me, stranger):
    update_member(me.member, **ADULT)
    session = approved(me, {0: dish(me, "Soup", "1 leek")})
    sheet = signed_in(me).get(f"/weeks/{session.pk}/fridge/").text
    assert ("Soup" in sheet, "kcal" in sheet) == (True, False)
    other = signed_in(stranger)
    assert other.get(f"/weeks/{session.pk}/fridge/").status_code == 404
    assert other.post(f"/weeks/{session.pk}/reuse/").status_code == 404
    assert "Soup" not in other.get("/weeks/").text


def test_every_page_to_keep_opens_and_leaves_messages_for_the_person(me):
    session, site = approved(me, {0: dish(me, "Soup", "1 leek")}), signed_in(me)
    site.post("/calendar/", {"revoke": ""})
    index = site.get("/offline/pages/").json()
    assert {"/", session.get_absolute_url(), *index["aliases"].values()} <= set(index["pages"])
    for path in index["pages"]:
        copy = site.get(path, headers={"Weekplate-Keep": "1"})
        assert (copy.status_code, "no longer works" in copy.text) == (200, False)
    assert "no longer works" in site.get("/").text


def test_a_new_allergy_outdates_every_kept_page(me):
    approved(me, {0: dish(me, "Omelette", "3 eggs")})
    before = signed_in(me).get("/offline/pages/").json()["pages"]
    assert signed_in(me).get("/offline/pages/").json()["pages"] == before
    update_member(me.member, allergies=["eggs"])
    assert not signed_in(me).get("/offline/pages/").json()["pages"].items() & before.items()
