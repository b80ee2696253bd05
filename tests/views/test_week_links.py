"""Getting from week to week, old links, and dates that are taken."""

import re
from datetime import timedelta

from tests.conftest import Api
from tests.weeks import MONDAY, approved, changed, dish, proposed

WEEK = timedelta(weeks=1)


def links(phone, session):
    return dict(re.findall(r'rel="(prev|next)" href="(.*?)"', phone.get(session.get_absolute_url()).text))


def test_weeks_lead_to_the_one_before_and_the_one_after(me, phone, stranger):
    first, second = approved(me, {}, MONDAY - 3 * WEEK), approved(me, {})
    third = proposed(me, {}, MONDAY + WEEK)
    approved(stranger, {}, MONDAY - WEEK)
    assert [links(phone, session) for session in (first, second, third)] == [
        {"next": second.get_absolute_url()},
        {"prev": first.get_absolute_url(), "next": third.get_absolute_url()},
        {"prev": second.get_absolute_url()},
    ]


def test_a_link_to_a_replaced_dinner_leads_to_the_present_one(me, phone):
    old = approved(me, {0: dish(me, "Soup")})
    new = changed(me, changed(me, old, {0: dish(me, "Stew")}), {0: dish(me, "Pie")})
    answer = phone.get(f"/weeks/{old.pk}/recipes/0/dinner/", follow=True)
    assert (answer.context["session"], answer.context["pots"][0].dish.name) == (new, "Pie")
    assert "That week has been changed" in answer.text
    assert phone.get(f"/weeks/{old.pk}/prep/2027-03-07/").url == f"/weeks/{new.pk}/prep/2027-03-07/"
    assert f'href="{new.get_absolute_url()}"' in phone.get(old.get_absolute_url()).text


def test_dates_that_overlap_an_approved_week_are_said_at_once(me, phone):
    me.household.style_asked = True
    me.household.save()
    early = proposed(me, {}, MONDAY - timedelta(2))
    approved(me, {})
    approved(me, {}, MONDAY + WEEK + timedelta(1))
    said = "8 March is already in an approved week. Change that week, or plan from 23 March, which is free."
    answer = phone.post("/weeks/new/", {"week_start": "2027-03-05"})
    assert (answer.status_code, said in answer.text, me.household.plans.count()) == (422, True, 3)
    assert said in phone.get(early.get_absolute_url()).text
    made = Api(me).post("/mealplans/generate", week_start="2027-03-05").json()
    assert {"code": "dates_taken", "message": said} in made["notices"]


def test_a_week_that_is_over_is_not_offered_for_changing(me, phone):
    over, coming = approved(me, {}, me.household.today() - 2 * WEEK), approved(me, {}, me.household.today())
    assert "Change this week" not in phone.get(over.get_absolute_url()).text
    assert "Change this week" in phone.get(coming.get_absolute_url()).text
