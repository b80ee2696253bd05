"""An approved week bends from Today, and the days that have passed stay as they were."""

import io
from datetime import UTC, datetime, time, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from lxml import html

from planner.actions import members
from planner.actions.erasure import delete_account
from planner.actions.households import update_rules
from planner.actions.importing import imports
from planner.actions.library import meals
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.kinds import reopen_plan, undo_change
from planner.actions.week import weeks
from planner.queries.exports import write_archive
from planner.queries.kitchen_pages import boxes_today
from planner.queries.shopping import list_for_week
from planner.queries.week_outline import week_outline
from planner.queries.weeks import planning_context, recipes_in, summary_in, week_of
from tests.conftest import Api, signed_in
from tests.factories import AccountFactory, MemberFactory
from tests.views.reading import cell, text, texts
from tests.weeks import MONDAY, approved, dish, edited, proposed

TUESDAY, WEDNESDAY, NEXT_MONDAY = (MONDAY + timedelta(days) for days in (1, 2, 7))


@pytest.fixture
def go_to(monkeypatch, settings):
    settings.SESSION_COOKIE_AGE = 10**7

    def go_to(day):
        monkeypatch.setattr(timezone, "now", lambda: datetime.combine(day, time(12), UTC))

    go_to(MONDAY)
    return go_to


@pytest.fixture
def me(bare_account, go_to):
    members.update_member(bare_account.member, name="Ana")
    update_rules(bare_account.household, {"standing": []})
    return bare_account


@pytest.fixture
def satay(me):
    return dish(me, "Satay", "150 g chicken breast", "40 g peanut butter", keeps=True, freezes=True)


@pytest.fixture
def session(me, satay):
    """Satay on Tuesday with its leftovers for Wednesday's lunch, and mash on Monday and Saturday."""
    dish(me, "Toast", "2 slices bread", meal_type="lunch", effort=1)
    mash = dish(me, "Mash", "400 g potatoes")
    session = proposed(me, {0: mash, 1: satay, 5: dish(me, "Rice", "100 g white rice")})
    edited(session, "leftovers", 2, "lunch", source=(1, "dinner"))
    approve_plan(session, me)
    return session


def press(site, label, within="", path="/", page=None, **typed):
    """Send the form of this button, as a browser without scripts would."""
    tree = html.fromstring((page or site.get(path)).text)
    [button] = tree.xpath(f"{within and f'//*[@id={within!r}]'}//button[normalize-space()='{label}']")
    form = next(button.iterancestors("form"))
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value or "")
    values |= {button.get("name"): button.get("value", "")} if button.get("name") else {}
    return site.post(form.action, values | typed, follow=True)


def now(session):
    session.refresh_from_db()
    return week_of(session)


def menu(session):
    week = now(session)
    return {slot.key: week.dishes[slot.meal_id].name for slot in week.slots if slot.meal_id}


def to_buy(session):
    session.refresh_from_db()
    return {row.item.key: row.item.size for row in list_for_week(session).rows}


def test_not_tonight_moves_the_dish_with_its_leftovers_and_undo_takes_it_back(phone, session, go_to):
    go_to(TUESDAY)
    before, bought = now(session), to_buy(session)

    page = press(phone, "Not tonight")

    assert menu(session) == {
        (0, "dinner"): "Mash",
        (2, "dinner"): "Satay",
        (3, "lunch"): "Satay",
        (5, "dinner"): "Rice",
    }
    assert (session.is_approved, to_buy(session)) == (True, bought)
    assert "Satay moves to Wednesday dinner. Undo Thursday lunch is now leftovers of Satay." in text(page)
    assert "changed" in cell(phone.get(session.get_absolute_url()), 2)
    assert list(session.events.values_list("kind", "date", "meal__name")) == [("postponed", TUESDAY, "Satay")]
    assert session.dates.get(meals__meal__name="Satay", date__lte=WEDNESDAY).date == WEDNESDAY

    press(phone, "Undo")

    assert (now(session), session.events.count()) == (before, 0)


def test_after_something_else_tomorrows_lunch_is_one_that_can_be_made(phone, session, go_to):
    go_to(TUESDAY)

    page = press(phone, "We ate something else")

    assert (menu(session)[2, "lunch"], now(session).carried) == ("Toast", ())
    assert "Not eaten: Satay" in text(page) and "peanut-butter" not in to_buy(session)


def test_a_cooked_meal_is_settled_and_a_second_tap_adds_nothing(phone, session):
    page = phone.get("/")

    for _ in range(2):
        answer = press(phone, "We cooked it", page=page)

    assert "Cooked" in text(answer, "//*[@id='meal-dinner']") and "Not tonight" not in answer.text
    assert session.events.count() == 1
    assert "changed since you saw it" in press(phone, "Not tonight", page=page).text


def test_a_page_left_open_still_works_for_a_meal_that_nobody_has_touched(phone, session, go_to):
    go_to(TUESDAY)
    page = phone.get("/")
    press(phone, "Skip it", "slot-5-dinner", session.get_absolute_url())

    press(phone, "We cooked it", page=page)

    assert now(session).slot((1, "dinner")).status == "cooked"


def test_yesterdays_page_changes_nothing(phone, session, go_to):
    page = phone.get("/")
    go_to(TUESDAY)

    assert "That day has passed" in press(phone, "Not tonight", page=page).text
    assert menu(session)[0, "dinner"] == "Mash"


def test_what_was_skipped_yesterday_cannot_be_undone(phone, session, go_to):
    page = press(phone, "We ate something else")
    go_to(TUESDAY)

    assert "Undo" not in text(phone.get("/"))
    assert "That day has passed" in press(phone, "Undo", page=page).text


def test_guests_and_someone_who_is_usually_out_are_cooked_for(me, phone, go_to):
    leo = members.add_member(me.household, name="Leo", misses=[[0, "dinner"]])
    session = approved(me, {0: dish(me, "Mash", "400 g potatoes")})

    page = press(phone, "Save", "meal-dinner", present=[leo.pk], guests=2)

    week = now(session)
    assert ([plate.member_id for plate in week.slots[2].plates], week.cooks[0].servings) == ([leo.pk], 3)
    assert "2 guests Away: Ana" in text(page, "//*[@id='meal-dinner']/a")
    assert "0 to 50 guests" in press(phone, "Save", "meal-dinner", guests=51).text


def test_guests_do_not_make_yesterdays_pot_larger(phone, session, go_to):
    go_to(WEDNESDAY)

    page = press(phone, "Save", "meal-lunch", guests=2)

    assert now(session).cooks[1].servings == 2
    assert "Satay is already made, and is 2 servings short" in text(page)


def test_a_batch_is_frozen_from_today_or_from_the_page_for_making_extra(phone, session, go_to):
    go_to(TUESDAY)

    press(phone, "Freeze a batch")
    assert now(session).cooks[1].frozen == 1
    press(phone, "Save", path=reverse("week-extra", args=[session.pk, 1, "dinner"]), frozen=4)

    assert (now(session).cooks[1].frozen, session.is_approved, session.events.count()) == (4, True, 2)


def test_a_dish_that_has_become_unsafe_is_not_postponed_or_brought_back(me, phone, session, go_to):
    go_to(TUESDAY)
    press(phone, "We ate something else")
    members.update_member(me.member, allergies=["peanuts"])

    assert "Satay contains peanuts" in press(phone, "Undo").text
    assert "Satay" not in menu(session).values()


def test_an_allergy_on_wednesday_leaves_tuesday_and_replaces_its_leftovers(me, phone, session, go_to):
    go_to(WEDNESDAY)
    before = now(session)
    members.update_member(me.member, allergies=["peanuts"])

    page = press(phone, "Replace these dishes")

    assert now(session).slots[:6] == before.slots[:6] and now(session).cooks[1].servings == 2
    assert "Wednesday lunch is now Toast." in text(page) and not texts(page, "//*[@role='alert']")
    assert "changed" in cell(phone.get(session.get_absolute_url()), 2, "lunch")


def test_a_reopened_week_shows_what_replacing_its_dishes_changed(me, phone, session, go_to):
    go_to(WEDNESDAY)
    members.update_member(me.member, allergies=["peanuts"])

    page = press(phone, "Replace these dishes", path=reopen_plan(session).get_absolute_url())

    assert texts(page, "//*[contains(@class, 'changed')]//a[@class='dish']") == ["Toast"]
    assert cell(page, 1).startswith("Dinner Satay") and not texts(page, "//*[@id='menu-1-dinner']")


def test_an_allergy_or_a_deletion_that_touches_only_the_past_stops_nothing(me, phone, session, satay, go_to):
    go_to(MONDAY + timedelta(days=3))
    members.update_member(me.member, allergies=["peanuts"])
    meals.delete_meals(me.household, [satay.pk])
    assert not texts(phone.get("/"), "//*[@role='alert']")

    edited(again := reopen_plan(session), "eat_out", 5)
    approve_plan(again, me)

    assert (menu(again)[1, "dinner"], recipes_in(again, now(again))[satay.pk].name) == ("Satay", "Satay")


def test_a_change_that_is_approved_too_late_leaves_the_day_as_it_was_lived(me, session, go_to):
    again = reopen_plan(session)
    edited(again, "eat_out", 1)
    edited(again, "eat_out", 5)
    go_to(WEDNESDAY)

    approve_plan(again, me)

    assert now(again).slots[:6] == now(session).slots[:6] and now(again).slot((5, "dinner")).eating_out


def test_another_week_and_its_undo_leave_the_days_that_have_passed(session, go_to):
    weeks.propose_again(again := reopen_plan(session))
    monday = now(again).slots[:3]
    go_to(TUESDAY)

    undo_change(again)

    assert now(again).slots[:3] == monday and menu(again)[5, "dinner"] == "Rice"


def test_a_reopened_week_follows_what_happens_meanwhile(phone, session, go_to):
    go_to(TUESDAY)
    edited(again := reopen_plan(session), "eat_out", 5)

    press(phone, "Not tonight")

    assert menu(again) == {(0, "dinner"): "Mash", (2, "dinner"): "Satay", (3, "lunch"): "Satay"}


@pytest.mark.parametrize("is_proposed_already", [False, True])
def test_a_dish_without_a_later_day_opens_the_next_week(me, phone, satay, go_to, is_proposed_already):
    approved(me, {6: satay})
    for number in range(8):
        dish(me, f"Dinner {number}", "400 g potatoes")
    go_to(NEXT_MONDAY - timedelta(days=1))
    following = weeks.propose_week(me.household) if is_proposed_already else None

    assert "Satay goes into the next week that is proposed." in text(press(phone, "Not tonight"))

    following = following or weeks.propose_week(me.household)
    monday = cell(phone.get(following.get_absolute_url()), 0)
    assert monday.startswith("Dinner Satay") and "Carried over" in monday


def test_a_new_member_gets_food_for_the_remaining_days_in_one_press(me, phone, session, go_to):
    go_to(TUESDAY)
    assert "out of date" not in phone.get("/").text
    members.add_member(me.household, name="Leo")
    assert "No food is planned for Leo." in text(phone.get("/"))

    page = press(phone, "Bring it up to date")

    assert [cook.servings for cook in now(session).cooks] == [1, 4, 2] and "out of date" not in page.text


def test_the_food_of_an_adult_who_has_left_is_no_longer_bought(me, phone, go_to):
    MemberFactory(household=me.household, account=(other := AccountFactory(household=me.household)))
    session = approved(me, {3: dish(me, "Mash", "400 g potatoes")})
    delete_account(other)
    assert "someone who has left" in text(phone.get(session.get_absolute_url()))

    press(phone, "Bring it up to date", path=session.get_absolute_url())

    assert to_buy(session) == {"potato": 400}


def test_a_corrected_recipe_reaches_what_is_still_to_cook_and_nothing_else(me, phone, session, go_to):
    go_to(TUESDAY)
    for meal in me.household.meals.filter(name__in=["Mash", "Rice"]):
        meal.ingredients = [*meal.ingredients, "20 g butter" if meal.name == "Rice" else "50 g milk"]
        meals.save_meal(meal)
    assert "since you approved it: Rice." in text(phone.get("/"))

    assert "out of date" not in press(phone, "Bring it up to date").text
    assert {"butter", "milk", "whole-milk"} & to_buy(session).keys() == {"butter"}


def test_today_names_what_to_pack_and_starts_a_slow_cooker_in_the_morning(me, phone):
    stew = dish(
        me, "Stew", "200 g beef", steps=["Leave it in the slow cooker."], total_minutes=375, keeps=True
    )
    edited(session := proposed(me, {0: stew}), "leftovers", 1, "lunch", source=(0, "dinner"))
    approve_plan(session, me)

    assert texts(phone.get("/"), "//section[@aria-label='To do today']//small") == [
        "Start it in the morning, by 12:15 at the latest. It can wait on warm",
        "Stew, for Ana",
    ]
    assert "Start in the morning" in cell(phone.get(session.get_absolute_url()), 0)


def test_today_tells_the_cook_what_is_made_fresh_beside_leftovers(me, phone, satay, go_to):
    rice = dish(me, "Rice", "60 g white rice", meal_type="side")
    edited(session := proposed(me, {0: satay}), "leftovers", 1, source=(0, "dinner"))
    edited(session, "side", 1, meal_id=rice.pk)
    approve_plan(session, me)
    go_to(TUESDAY)

    assert "To cook: Rice" in text(phone.get("/"), "//*[@id='meal-dinner']/a")


def test_the_api_takes_events_on_an_approved_week_and_reopens_it(me, session, go_to):
    go_to(TUESDAY)
    api, path = Api(me), f"/mealplans/{session.pk}"

    week = api.post(f"{path}/events", event="postponed", date=TUESDAY, meal_type="dinner").json()

    dinners = [(slot["status"], slot["meal_name"]) for slot in week["plan"] if slot["meal_type"] == "dinner"]
    assert dinners[:3] == [("cooked", "Mash"), ("skipped", None), ("planned", "Satay")]
    assert (week["is_finalized"], week["session_id"]) == (True, str(session.pk))
    again = api.post(f"{path}/reopen").json()
    assert (again["state"], again["plan"]) == ("proposed", week["plan"])
    proposal, monday = f"/mealplans/{again['session_id']}", {"date": MONDAY, "meal_type": "dinner"}
    answers = [
        api.post(f"{path}/events", event="skipped", **monday),
        api.post(f"{path}/events", event="skipped", date=NEXT_MONDAY, meal_type="dinner"),
        api.post(f"{path}/events", event="skipped", date=WEDNESDAY, meal_type="dinner", revision=1),
        api.post(f"{path}/events", event="burnt", **monday),
        api.post(f"{path}/edits", action="empty", date=WEDNESDAY, meal_type="dinner"),
        api.post(f"{path}/critique", critique="No fish"),
        api.post(f"{proposal}/events", event="skipped", date=WEDNESDAY, meal_type="dinner"),
        api.post(f"{proposal}/edits", action="empty", **monday),
        api.post(f"{proposal}/reopen"),
    ]
    assert [answer.status_code for answer in answers] == [400, 400, 409, 422, 400, 400, 400, 400, 400]


def test_events_move_with_the_household_and_go_when_it_is_erased(me, phone, session, stranger, run_jobs):
    press(phone, "We ate something else")
    write_archive(me, archive := io.BytesIO())
    archive.seek(0)

    imports.import_file(stranger, archive, "household.zip")
    delete_account(me)
    run_jobs()

    [event] = session.events.model.objects.all()
    assert (event.kind, event.date, event.meal.name) == ("skipped", MONDAY, "Mash")
    assert {event.household, event.meal.household, event.session.household} == {stranger.household}
    assert "Skipped: Mash." in text(signed_in(stranger).get("/"))


def test_skipping_the_only_meal_of_a_batch_can_be_undone(me, phone, satay, go_to):
    update_rules(me.household, {"cooking_days": [-1]})
    go_to(MONDAY - timedelta(days=1))
    before = now(session := approved(me, {0: satay}))
    go_to(MONDAY)
    assert "Made on Sunday" in text(phone.get("/"))

    press(phone, "Undo", page=press(phone, "We ate something else"))

    assert now(session) == before


def test_a_batch_whose_meals_are_all_skipped_stays_on_its_cooking_day(me, phone, satay, go_to):
    update_rules(me.household, {"cooking_days": [-1]})
    go_to(sunday := MONDAY - timedelta(days=1))
    bought = to_buy(session := approved(me, {0: satay, 5: dish(me, "Rice", "100 g white rice")}))
    go_to(MONDAY)

    page = press(phone, "We ate something else")
    press(phone, "Skip it", "slot-5-dinner", session.get_absolute_url())

    assert [(cook.meal_id, cook.date, cook.spare) for cook in now(session).cooks] == [(satay.pk, sunday, 1)]
    assert to_buy(session)["peanut-butter"] == bought["peanut-butter"] and "Satay: 1 serving" in text(page)
    assert "Satay" in text(phone.get(reverse("week-prep", args=[session.pk, sunday])))
    assert "nothing to cook" in text(phone.get(reverse("cook", args=[session.pk, 0, "dinner"])))


def test_an_allergy_typed_on_today_is_saved_and_its_dishes_are_replaced(me, phone, session, satay, go_to):
    go_to(TUESDAY)
    following = proposed(me, {3: satay}, NEXT_MONDAY)

    page = press(phone, "Keep it off the menu", foods="peanuts, kiwi")

    assert me.household.members.get().allergies == ["peanuts", "kiwi"]
    assert "Satay" not in [*menu(session).values(), *menu(following).values()]
    assert "Tuesday dinner is now" in text(page)
    assert "That is not right" in text(page) and "Undo" not in text(page)

    phone.post(reverse("take-back-fact", args=[me.member.pk]), {"kind": "allergy", "value": "peanuts"})
    press(phone, "Undo")

    assert menu(session)[1, "dinner"] == "Satay"


def test_an_allergy_can_be_added_after_dinner_and_a_misspelt_one_is_said_back(me, phone, session, stranger):
    press(phone, "We cooked it")

    assert "not a food that Weekplate knows" in press(phone, "Keep it off the menu", foods="xqzt").text
    assert "name the food" in press(phone, "Keep it off the menu", foods=" , ").text
    other = MemberFactory(household=stranger.household)
    assert press(phone, "Keep it off the menu", foods="egg", member=other.pk).status_code == 404
    assert (me.household.members.get().allergies, session.events.count()) == (["xqzt"], 1)


def test_today_names_the_dishes_that_have_become_unsafe(me, phone, session):
    members.update_member(me.member, allergies=["peanuts"])

    assert "Tuesday dinner: Satay contains peanuts" in text(phone.get("/"))


def test_bringing_a_week_up_to_date_can_be_undone(me, phone, session):
    before = now(session)
    members.add_member(me.household, name="Leo")

    page = press(phone, "Undo", page=press(phone, "Bring it up to date"))

    assert now(session) == before and "No food is planned for Leo." in text(page)


def test_a_frozen_meal_that_no_longer_feeds_everyone_is_said_to_need_cooking(me, phone, satay):
    me.household.freezer.create(meal=satay, frozen_on=MONDAY - timedelta(days=9), servings=1)
    edited(session := proposed(me, {}), "set", 3, meal_id=satay.pk, from_freezer=True)
    approve_plan(session, me)
    members.add_member(me.household, name="Leo")

    assert "the freezer has too little Satay" in text(press(phone, "Bring it up to date"))


def test_taking_a_corrected_recipe_offers_no_undo(me, phone, session, satay):
    satay.ingredients = ["150 g chicken breast"]
    meals.save_meal(satay)

    assert "Undo" not in text(press(phone, "Bring it up to date"))


def test_undoing_not_tonight_gives_the_waiting_proposal_its_own_dish_back(me, phone, satay, go_to):
    approved(me, {6: satay})
    dinners = {day: dish(me, f"Dinner {day}", "400 g potatoes") for day in range(7)}
    go_to(NEXT_MONDAY - timedelta(days=1))
    edited(following := proposed(me, {0: dinners[0], 1: dinners[1]}, NEXT_MONDAY), "eat_out", 1)
    before = now(following)

    page = press(phone, "Not tonight")
    assert "What can I cook now?" in text(page) and menu(following)[0, "dinner"] == "Satay"
    press(phone, "Undo")

    assert now(following) == before
    undo_change(following)
    assert menu(following)[1, "dinner"] == "Dinner 1"


def test_meat_that_was_frozen_raw_is_thawed_the_day_before_and_not_bought_again(me, phone, go_to):
    stew = dish(me, "Stew", "400 g minced beef", "100 g white rice")
    first = approved(me, {0: stew})
    cost = summary_in(me.household, now(first)).cost
    press(phone, "We ate something else")
    following = approved(me, {1: stew}, NEXT_MONDAY)

    hints = []
    for days in (-1, 0, 1):
        go_to(NEXT_MONDAY + timedelta(days))
        hints.append(texts(phone.get("/"), "//section[@aria-label='To do today']//small"))

    assert hints == [[], ["Move it from the freezer to the fridge, to cook tomorrow: Stew"], []]
    listed = Api(me).get(f"/mealplans/{following.pk}/shopping-list").json()
    summary = summary_in(me.household, now(following))
    assert (summary.foods, summary.cost) == (0, listed["cost"])
    assert summary.cost < 1 < cost  # The beef was paid for a week ago.


def test_a_batch_is_large_enough_for_those_who_are_away_tonight(me, phone, satay):
    members.add_member(me.household, name="Leo")
    session = approved(me, {0: satay})
    press(phone, "Save", "meal-dinner", present=[me.member.pk])

    press(phone, "Freeze a batch")

    assert now(session).cooks[0].frozen == 2
    assert "You chose it" not in phone.get(reverse("cook", args=[session.pk, 0, "dinner"])).text


def test_a_proposal_stays_settled_once_its_last_day_has_passed(me, satay, go_to):
    session = proposed(me, {6: satay})
    go_to(NEXT_MONDAY)
    sunday = {"date": NEXT_MONDAY - timedelta(days=1), "meal_type": "dinner"}

    answer = Api(me).post(f"/mealplans/{session.pk}/edits", action="empty", **sunday)

    assert (answer.status_code, answer.json()["error"]) == (400, "settled")


def test_the_api_moves_a_meal_of_a_proposal_only(me, satay):
    session = proposed(me, {0: satay})
    api, path = Api(me), f"/mealplans/{session.pk}/edits"
    move = {"action": "move", "date": MONDAY, "meal_type": "dinner"}
    to = {"date": TUESDAY, "meal_type": "dinner"}

    assert [api.post(path, **move).status_code, api.post(path, **move, to=to).status_code] == [400, 200]
    assert menu(session) == {(1, "dinner"): "Satay"}
    approve_plan(session, me)
    assert api.post(path, **move, to=to).json()["error"] == "already_approved"


def test_a_dish_that_replaces_another_midweek_is_made_from_the_shopping(me, phone, satay, go_to):
    fields = {"effort": 3, "total_minutes": 20}
    for fish in ("cod", "salmon", "haddock", "prawns", "mackerel", "trout"):
        dish(me, f"Stew of {fish}", f"150 g {fish}", "100 g leeks", favourite=True, **fields)
    dish(me, "Lemon chicken", "150 g chicken breast", "20 g lemon juice", **fields)
    session = approved(me, {1: satay})
    go_to(TUESDAY)
    members.update_member(me.member, allergies=["peanuts"])

    page = press(phone, "Replace these dishes")

    assert menu(session)[1, "dinner"] == "Lemon chicken"
    assert "Freeze what" not in page.text


def test_mending_names_the_meat_to_freeze_and_the_side_that_is_gone(me, phone, satay, go_to):
    dish(me, "Mash", "400 g potatoes", effort=3, total_minutes=20)
    session = proposed(me, {1: satay, 2: dish(me, "Rice", "100 g white rice")})
    edited(session, "side", 2, meal_id=dish(me, "Slaw", "80 g cabbage", "10 g peanuts", meal_type="side").pk)
    approve_plan(session, me)
    go_to(TUESDAY)
    members.update_member(me.member, allergies=["peanuts"])

    page = press(phone, "Replace these dishes")

    assert "Wednesday dinner is now without Slaw." in page.text
    assert "Freeze what is now spare, if you have bought it: chicken breast." in page.text


def test_what_can_be_cooked_now_takes_the_place_of_a_dinner_that_is_gone(me, phone, session, go_to):
    dish(me, "Omelette", "3 eggs")
    go_to(TUESDAY)
    assert "Have this" not in phone.get(reverse("cook-now")).text
    press(phone, "Not tonight")
    assert texts(phone.get(reverse("cook-now")), "//main//button") == ["Have this: Omelette"]

    page = press(phone, "Have this: Omelette", path=reverse("cook-now"))

    assert "Tuesday dinner is now Omelette." in page.text
    assert now(session).slot((1, "dinner")).status == "planned"


def test_a_batch_can_be_thawed_in_the_week_that_froze_it_and_is_then_gone(me, phone, satay, go_to):
    session = approved(me, {0: satay, 4: dish(me, "Mash", "400 g potatoes")})
    press(phone, "Freeze a batch")
    assert planning_context(session).freezer == {}
    go_to(MONDAY + timedelta(days=4))
    press(phone, "We ate something else")

    press(phone, "Have this: Satay", path=reverse("cook-now"))

    assert now(session).slot((4, "dinner")).from_freezer
    assert "out of date" not in phone.get("/").text and boxes_today(me.household)
    assert planning_context(proposed(me, {}, NEXT_MONDAY)).freezer == {}
    press(phone, "We ate it")
    assert boxes_today(me.household) == []


def test_a_slow_dish_is_the_last_that_can_be_cooked_now(me, phone):
    dish(me, "Slow beans", "10 g olive oil", total_minutes=480)
    dish(me, "Omelette", "3 eggs", total_minutes=10)

    assert texts(phone.get(reverse("cook-now")), "//main//strong") == ["Omelette", "Slow beans"]


def test_planning_the_next_week_becomes_todays_main_action_when_it_is_near(phone, session, go_to):
    leading = "//main//button[@class='primary']"
    assert "Propose a week" not in texts(phone.get("/"), leading)
    go_to(NEXT_MONDAY - timedelta(days=2))
    assert "Propose a week" in texts(phone.get("/"), leading)


def test_midweek_the_days_that_have_passed_are_folded_away(me, phone, session, go_to):
    def folded(page):
        return html.fromstring(page.text).xpath("//*[@id='earlier']//a[@class='dish']/text()")

    path = session.get_absolute_url()
    assert folded(phone.get(path)) == []
    go_to(WEDNESDAY)
    page = phone.get(path)
    assert folded(page) == ["Mash", "Satay"]
    assert len(html.fromstring(page.text).xpath("//section[contains(@class, 'day')]")) == 7
    go_to(NEXT_MONDAY)
    assert folded(phone.get(path)) == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_example_in_the_box_works_midweek(me, phone, session, go_to, language):
    go_to(TUESDAY)
    phone.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    [example] = html.fromstring(phone.get(session.get_absolute_url()).text).xpath("//textarea/@placeholder")
    phone.post(reverse("plan-talk", args=[session.pk]), {"message": example})
    assert [(event.kind, event.date) for event in session.events.all()] == [("postponed", TUESDAY)]


def test_the_week_tab_opens_this_week_until_the_proposal_is_near(me, phone, session, go_to):
    following = weeks.propose_week(me.household, NEXT_MONDAY)
    page = phone.get(reverse("week"), follow=True)
    assert page.context["session"] == session and "Next week’s proposal" in text(page)
    go_to(NEXT_MONDAY - timedelta(2))
    assert phone.get(reverse("week")).url == following.get_absolute_url()
    go_to(TUESDAY)
    assert phone.get(reverse("week")).url == session.get_absolute_url()
    reopened = reopen_plan(session)
    assert phone.get(reverse("week")).url == reopened.get_absolute_url()


def test_skipping_a_later_meal_on_the_weeks_page_says_so_in_a_toast(phone, session):
    page = press(phone, "Skip it", "slot-5-dinner", session.get_absolute_url())
    assert "Rice" in text(page, "//*[@id='toasts']")
    assert "Skipped: Rice" in cell(page, 5)


@pytest.mark.parametrize(("guests", "is_warned"), [(0, False), (8, True)])
def test_a_much_larger_batch_says_that_its_times_do_not_hold(me, phone, guests, is_warned):
    session = proposed(me, {0: dish(me, "Mash", "400 g potatoes", steps=["Boil for 15 minutes."])})
    edited(session, "attendance", 0, "dinner", guests=guests)
    page = phone.get(reverse("cook", args=[session.pk, 0, "dinner"]))
    assert ("The times are for 1 serving." in text(page)) == is_warned


@pytest.mark.parametrize(("days_ago", "first_planned"), [(0, 0), (3, 3), (6, 6), (7, 0)])
def test_a_week_that_has_begun_is_planned_and_shopped_for_from_today(me, phone, days_ago, first_planned):
    dish(me, "Mash", "400 g potatoes")
    start = MONDAY - timedelta(days_ago)
    page = phone.post(reverse("new-week"), {"week_start": start}, follow=True)
    session = page.context["session"]
    for _ in range(2):
        assert min(cook.date for cook in week_of(session).cooks) == start + timedelta(first_planned)
        weeks.propose_again(session)


def test_the_outline_of_a_week_leaves_out_days_gone_by_without_a_meal(me, satay, go_to):
    session = proposed(me, {1: satay})
    go_to(MONDAY + timedelta(5))
    days = [section.heading.split()[0] for section in week_outline(session)][-4:]
    assert days == ["The", "Tuesday", "Saturday", "Sunday"]


def test_the_api_fills_the_days_gone_by_too(me, satay):
    start = str(MONDAY - timedelta(3))
    plan = Api(me).post("/mealplans/generate", week_start=start).json()["plan"]
    assert any(slot["meal_id"] for slot in plan if slot["date"] == start)
