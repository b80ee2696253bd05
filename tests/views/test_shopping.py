import html
import re
from datetime import date, timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from planner.actions import shopping
from planner.actions.day.days import start_day
from planner.actions.households import update_household, update_rules
from planner.actions.members import update_member
from planner.actions.planning import approval
from planner.actions.week.living import record_event
from planner.actions.week.weeks import new_week, propose_week
from planner.core.week.lived.events import Event
from planner.models import Job
from planner.queries.calendars import events_of
from planner.queries.shopping import Span, list_for_dates, usual_span
from planner.queries.weeks import planning_context, week_of
from planner.views.shopping import list_url
from tests.conftest import Api, signed_in
from tests.factories import ADULT
from tests.views.lists import WEEK, as_text, rows
from tests.weeks import MONDAY, approved, changed, dish, proposed


@pytest.fixture
def plan(me):
    soup = dish(me, "Soup", "1 leek", "100 g butter", "1 tsp salt", "500 ml water")
    return approved(me, {0: soup, 2: dish(me, "Omelette", "3 eggs", "1 leek")})


def ticked(account, span=WEEK):
    return {key for key, row in rows(account, span).items() if row.ticked}


def tick(client, token, span=WEEK, field="on", **more):
    fields = {field: token, **more}
    return client.post(list_url(span, "shopping-ticks"), fields, headers={"HX-Request": "true"})


def test_the_api_lists_the_exact_need_with_staples_flagged(me, plan, stranger):
    path = f"/mealplans/{plan.pk}/shopping-list"
    items = Api(me).get(path).json()["items"]
    assert [(i["food"], i["grams"], i["quantity"], i["aisle"], i["staple"]) for i in items] == [
        ("Leek", 178, "2 leeks", "produce", False),
        ("Butter", 100, "1 pack of 250 g", "dairy", False),
        ("Egg", 150, "3 eggs (1 box of 12)", "dairy", False),
        ("Salt", pytest.approx(6, abs=0.2), "1 tsp", "spices", True),
        ("Water", pytest.approx(500, abs=2), "500 ml", "other", True),
    ]
    assert Api(stranger).get(path).status_code == 404
    assert signed_in(stranger).get(f"/weeks/{plan.pk}/shopping/").status_code == 404
    assert rows(stranger) == {}


def test_the_text_names_everything_that_is_still_to_buy(me, phone):
    stew = dish(me, "Stew", "2 tbsp zorblax & co", "2 carrots", "1 leek", "1 tsp salt", "1 l water")
    approved(me, {0: stew, 1: dish(me, "Gran’s pie")})
    shopping.add_own_item(me.household, " <b>Foil</b>\n")
    tick(phone, rows(me)["leek"].token)
    assert as_text(phone) == (
        "Shopping list\n8 March to 14 March\n\nYour own items\n- <b>Foil</b>\n\n"
        "Fruit and vegetables\n- 2 carrots (1 bag of 1 kg)\n\nOther\n- 2 tbsp zorblax & co\n\n"
        "Check you have\n- Salt: 1 tsp\n\n"
        "Meals without ingredients\n- Tuesday dinner: Gran’s pie\n\n"
    )
    assert "&lt;b&gt;Foil" in phone.get(list_url(WEEK)).text


def test_a_line_opens_to_the_meals_that_need_it(me, plan):
    assert rows(me)["leek"].reasons == [
        ("1 leek", "Monday dinner: Soup"),
        ("1 leek", "Wednesday dinner: Omelette"),
    ]


def test_a_week_that_starts_on_wednesday_covers_wednesday_to_tuesday(me, phone):
    wednesday, leek = date(2027, 3, 10), dish(me, "Leek", "1 leek")
    approved(me, {1: dish(me, "Before", "1 carrot")}, wednesday - timedelta(weeks=1))
    approved(me, {2: dish(me, "After", "1 apple")}, wednesday + timedelta(weeks=1))
    session = approved(me, {2: leek, 1: leek}, wednesday)
    shown = phone.get(f"/weeks/{session.pk}/shopping/", follow=True).context["list"]
    assert shown.span == (wednesday, date(2027, 3, 16))
    assert [row.text for row in shown.rows] == ["2 leeks"]
    assert set(rows(me, Span(date(2027, 3, 9), wednesday))) == {"carrot", "leek"}


def test_the_list_is_in_the_households_units(me, plan, phone):
    update_household(me.household, units="imperial", region="US")
    assert "Butter: 1 pack of 1 lb (need 3.5 oz)" in as_text(phone)
    assert rows(me)["butter"].reasons == [("3.5 oz butter", "Monday dinner: Soup")]


def test_two_people_tick_from_the_same_page_and_no_tick_is_lost(me, plan, phone):
    seen = rows(me)
    for key in ("leek", "egg", "leek"):
        assert tick(signed_in(me), seen[key].token).status_code == 204
    assert ticked(me) == {"leek", "egg"}
    tick(phone, rows(me)["egg"].token, field="was")
    assert ticked(me) == {"leek"}


def test_the_form_without_scripts_changes_only_what_the_person_changed(me, plan, phone):
    tick(phone, rows(me)["butter"].token)
    was = [html.unescape(v) for v in re.findall(r'name="was" value="(.*?)"', phone.get(list_url(WEEK)).text)]
    tick(phone, rows(me)["egg"].token)
    form = {"was": was, "on": rows(me)["leek"].token, "next": list_url(WEEK)}
    assert phone.post(list_url(WEEK, "shopping-ticks"), form).url == list_url(WEEK)
    assert ticked(me) == {"egg", "leek"}


def test_a_days_tick_counts_towards_the_week(me, plan, phone):
    monday = Span(MONDAY, MONDAY)
    tick(phone, rows(me, monday)["leek"].token, monday)
    assert (ticked(me), rows(me)["leek"].missing) == (set(), "1 leek")
    tick(phone, rows(me)["leek"].token)
    assert ticked(me, Span(MONDAY + timedelta(2), WEEK.last)) == {"leek"}


def test_an_untick_leaves_the_purchase_that_it_had_not_seen(me, plan, phone):
    token, mine = rows(me)["leek"].token, UUID(int=1)
    tick(phone, token)
    tick(phone, token, id=mine, waited=3600)
    tick(phone, f'{{"key": "leek", "seen": ["{mine}"]}}', field="was")
    assert ticked(me) == {"leek"}
    theirs, withdrawn = me.household.purchases.order_by("id")
    assert (theirs.member, withdrawn.withdrawn) == (me.member, True)
    assert (theirs.bought_at - withdrawn.bought_at).total_seconds() == pytest.approx(3600, abs=60)


def test_what_is_bought_follows_two_dinners_that_are_exchanged(me, phone):
    fish, soup = dish(me, "Fish", "300 g haddock"), dish(me, "Soup", "1 leek")
    session, monday = approved(me, {0: fish, 2: soup}), Span(MONDAY, MONDAY)
    wednesday = Span(MONDAY + timedelta(2), MONDAY + timedelta(2))
    tick(phone, rows(me)["haddock"].token)
    changed(me, session, {0: soup, 2: fish})
    assert (ticked(me, monday), ticked(me, wednesday), ticked(me)) == (set(), {"haddock"}, {"haddock"})
    assert [row.change for span in (monday, wednesday) for row in rows(me, span).values()] == ["", ""]


def test_a_skipped_dinner_leaves_the_list_and_a_postponed_one_stays_bought(me, plan, phone):
    tick(phone, rows(me)["egg"].token)
    record_event(plan, Event(kind="skipped", day_index=0, meal_type="dinner"))
    record_event(plan, Event(kind="postponed", day_index=2, meal_type="dinner"))
    (day,) = {use.batch.date for row in rows(me).values() for use in row.item.uses}
    assert (set(rows(me)), rows(me)["leek"].text) == ({"leek", "egg"}, "1 leek")
    assert (day > MONDAY + timedelta(2), ticked(me, Span(day, day))) == (True, {"egg"})


def test_unticking_the_rest_keeps_what_was_bought_before(me, phone):
    session = approved(me, {0: dish(me, "Soup", "5 leeks")})
    tick(phone, rows(me)["leek"].token)
    changed(me, session, {1: dish(me, "Pie", "1 leek")})
    tick(phone, rows(me)["leek"].token)
    assert ticked(me) == {"leek"}
    tick(phone, rows(me)["leek"].token, field="was")
    assert rows(me)["leek"].missing == "1 leek"
    assert "We have not bought any" in phone.get(list_url(WEEK)).text
    tick(phone, rows(me)["leek"].box.clearing_token, field="was")
    assert rows(me)["leek"].text == "6 leeks"


def test_a_tick_that_names_no_purchases_sets_the_amount(me, plan, phone):
    one, both = '"2027-03-08": 89', '"2027-03-08": 89, "2027-03-10": 89'
    for sizes in (one, one, both, one, both):
        tick(phone, f'{{"key": "leek", "sizes": {{{sizes}}}}}')
    assert (ticked(me), rows(me)["leek"].cover.have) == ({"leek"}, 178)
    tick(phone, '{"key": "leek"}', field="was")
    assert rows(me)["leek"].text == "2 leeks"


def test_a_changed_week_keeps_the_ticks_that_still_cover_the_need(me, phone):
    session = approved(me, {0: dish(me, "Old", "1/2 leek", "2 eggs", "1 apple", "50 g butter")})
    seen = rows(me)
    for row in seen.values():
        tick(phone, row.token, id=UUID(int=1))
    new = dish(me, "New", "1 leek", "15 eggs", "200 g butter")
    changed(me, session, {0: dish(me, "Toast", "1 carrot"), 3: new})
    tick(phone, seen["egg"].token, id=UUID(int=1))  # Sent again, since its answer was lost
    assert {key: (row.ticked, row.change, row.missing) for key, row in rows(me).items()} == {
        "carrot": (False, "new", ""),
        "leek": (True, "", ""),
        "butter": (True, "", ""),
        "egg": (False, "more", "3 eggs (1 box of 12)"),
    }


@pytest.mark.parametrize(
    "token",
    [
        "",
        "{",
        '{"key": "a\\u0000"}',
        '{"key": "egg", "sizes": {"2027-03-08": -1}}',
        '{"key": "egg", "sizes": {"2028-01-01": 1}}',
    ],
)
def test_a_broken_tick_is_refused(me, phone, token):
    assert tick(phone, token).status_code == 400
    assert not me.household.purchases.exists()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("first=2027-03-08&last=2027-03-01", "cannot come before"),
        ("first=2027-03-08&last=2028-03-01", "62 days"),
        ("first=soon", "valid date"),
        ("first=0001-01-01", "greater than"),
    ],
)
def test_bad_dates_are_explained(phone, query, cause):
    answer = phone.get(f"/shopping/?{query}")
    assert (answer.status_code, cause in answer.text) == (422, True)


def test_an_open_list_is_sent_again_only_when_it_has_changed(me, plan, phone):
    seen = {"Weekplate-Seen": phone.get(list_url(WEEK)).context["etag"]}
    assert phone.get(list_url(WEEK), headers=seen).status_code == 204
    tick(phone, rows(me)["egg"].token)
    assert phone.get(list_url(WEEK), headers=seen).status_code == 200


def test_own_items_belong_to_their_household(me, phone, stranger):
    phone.post("/shopping/change/", {"text": "Foil", "next": "//example.org/"})
    item = me.household.own_items.get()
    token = f'{{"key": "{item.key}"}}'
    tick(signed_in(stranger), token)
    signed_in(stranger).post("/shopping/change/", {"remove": item.pk})
    assert ("Foil" in as_text(phone), "Foil" in as_text(signed_in(stranger))) == (True, False)
    tick(phone, token)
    assert "Foil" not in as_text(phone)
    assert phone.post("/shopping/change/", {"remove": item.pk, "next": "//example.org/"}).url == "/shopping/"
    assert not me.household.own_items.exists()
    assert phone.post("/shopping/change/", {"text": " "}).status_code == 400


def test_the_list_warns_of_a_new_allergy_and_names_the_safe_brand(me, plan, phone):
    me.household.safe_products.create(food_key="butter", doubt="soy")
    update_member(me.member, allergies=["eggs"])
    for shown in (phone.get(list_url(WEEK)).text, as_text(phone)):
        assert "Wednesday dinner: Omelette contains eggs." in shown
    assert "Butter: 1 pack of 250 g (need 100 g) · Use your safe brand" in as_text(phone)


def test_the_pantry_decides_what_to_check(me, plan, phone):
    assert 'value="staple butter"' in phone.get("/pantry/?q=butter").text
    phone.post("/pantry/change/", {"do": "staple butter"})
    phone.post("/shopping/change/", {"not_staple": "salt"})
    assert [row.item.key for row in list_for_dates(me.household, WEEK).staples] == ["butter"]
    assert [row.purchase.need for row in list_for_dates(me.household, WEEK).staples] == [""]
    assert phone.post("/pantry/change/", {"do": "staple zorblax"}).status_code == 400


def test_a_food_to_use_up_draws_proposals_for_two_weeks(me, phone):
    for number in range(30):
        dish(me, f"Dish {number}", "100 g pasta", "1 leek" if number < 3 else "1 carrot")

    def leek_dinners():
        weeks = [week_of(propose_week(me.household, MONDAY, seed)) for seed in range(4)]
        return sum("leek" in each.composition.foods for week in weeks for each in week.dishes.values())

    before = leek_dinners()
    phone.post("/pantry/change/", {"do": "use_up leek"})
    assert leek_dinners() >= before + 4
    me.household.pantry.update(use_up_until=me.household.today() - timedelta(1))
    assert planning_context(new_week(me.household, MONDAY)).use_up == frozenset()


def test_leftovers_are_bought_once_and_follow_their_dinner(me):
    update_rules(me.household, {"leftovers": True})
    dish(me, "Stew", "1 leek", keeps=True)
    update_rules(me.household, {"dinner": {"max_repeats": 7}})
    session = propose_week(me.household, MONDAY, seed=1)
    approval.approve_plan(session, me)
    slots = [slot for slot in week_of(session).slots if slot.meal_id]
    assert week_of(session).slot((1, "lunch")).leftovers
    assert rows(me)["leek"].item.grams == 89 * len(slots)
    monday = Span(MONDAY, MONDAY)
    assert [row.text for row in rows(me, monday).values()] == ["2 leeks"]

    curry = dish(me, "Curry", "1 parsnip", keeps=True)
    assert week_of(changed(me, session, {0: curry})).slot((1, "lunch")).meal_id == curry.pk
    assert [row.text for row in rows(me, monday).values()] == ["2 parsnips"]
    assert (rows(me)["parsnip"].text, rows(me)["leek"].item.grams) == ("2 parsnips", 89 * (len(slots) - 2))


def test_an_approved_day_of_recipes_joins_the_list_and_the_calendar(account, site, run_jobs):
    update_member(account.member, **ADULT)
    today = account.household.today()
    session, span = start_day(account.member, today, seed=1), Span(today, today)
    run_jobs()
    assert rows(account, span) == {}
    approval.approve_plan(session, account)
    assert [event.start for event in events_of(account)] == [today]
    food = next(row.item.food for row in rows(account, span).values() if row.item.food.allergens)
    assert "no longer suits" not in as_text(site, span)
    update_member(account.member, allergies=sorted(food.allergens))
    assert "a recipe no longer suits their allergies" in as_text(site, span)


def test_approval_leads_to_the_list(me, phone):
    session = proposed(me, {0: dish(me, "Soup", "1 leek")})
    assert "not approved yet" in phone.get(f"/weeks/{session.pk}/shopping/").text
    approval.email_plan(session, me)
    link = re.search(r"/approve/\S+", Job.objects.get().payload["text"])[0]
    action = f'class="button primary" href="/weeks/{session.pk}/shopping/"'
    assert action in Client().post(link).text
    assert action in phone.get(session.get_absolute_url()).text


def test_the_tab_turns_to_next_week_two_days_before_it_starts(me):
    today = me.household.today()
    assert usual_span(me.household) is None
    approved(me, {}, today - timedelta(5))
    assert usual_span(me.household).first == today - timedelta(5)
    approved(me, {}, today + timedelta(2))
    assert usual_span(me.household).first == today + timedelta(2)


def test_a_long_list_takes_as_many_queries_as_a_short_one(me, phone):
    foods = ["leek", "carrot", "apple", "egg", "onion", "lemon", "pear"]
    dinners = {day: dish(me, food, f"1 {food}") for day, food in enumerate(foods)}
    counts = []
    for menu in ({0: dinners[0]}, dinners):
        me.household.plans.all().delete()
        session = approved(me, menu)
        with CaptureQueriesContext(connection) as queries:
            phone.get(list_url(Span.week_from(session.starts_on)))
        counts.append(len(queries))
    assert counts[0] == counts[1]
