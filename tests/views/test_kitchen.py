"""The freezer, the stock and ratings, over several weeks of a household with a small library."""

import re
from datetime import UTC, datetime, time, timedelta
from io import BytesIO

import pytest

from planner.actions import kitchen, ratings
from planner.actions.erasure import delete_household
from planner.actions.importing import imports
from planner.actions.library.meals import update_meal
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.kinds import reopen_plan
from planner.actions.week.living import bring_up_to_date, record_event
from planner.actions.week.weeks import mend_week, propose_week
from planner.core.errors import Refused
from planner.core.kitchen.taste import Taste
from planner.core.week.lived.events import Event
from planner.models import DishNote, FreezerBox, Rating, StockLot, Stocktake
from planner.queries.exports import write_archive
from planner.queries.kitchen_pages import boxes_today, spare_lots, suggestions_for
from planner.queries.lived import out_of_date
from planner.queries.shopping import list_for_week
from planner.queries.tastes import tastes_of
from planner.queries.weeks import problems_of, week_of
from tests.conftest import Api, signed_in
from tests.factories import MemberFactory
from tests.weeks import MONDAY, approved, dish, edited, proposed


def day(number):
    return MONDAY + timedelta(days=number)


@pytest.fixture(autouse=True)
def go_to(monkeypatch):
    """Sets the clock to so many days after Monday. It starts on the Saturday before."""

    def go(number, hour=10):
        moment = datetime.combine(day(number), time(hour), UTC)

        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return moment.astimezone(tz)

        monkeypatch.setattr("django.utils.timezone.datetime", Stopped)

    go(-2)
    return go


@pytest.fixture
def account(bare_account):
    bare_account.household.style_asked = True
    bare_account.household.save()
    return bare_account


@pytest.fixture
def chili(account):
    return dish(account, "Chili", "150 g minced beef", "20 g peanuts", keeps=True, freezes=True)


@pytest.fixture
def saag(account):
    return dish(account, "Saag", "125 g spinach")


def get(account, path):
    """Signed in anew, since the clock moves."""
    return signed_in(account).get(path).text


def post(account, path, **data):
    return signed_in(account).post(path, data, follow=True)


def frozen(household):
    return [(box.frozen_on, box.servings) for box in boxes_today(household)]


def with_a_batch(account, chili, servings=3):
    session = proposed(account, {2: chili})
    edited(session, "freeze", 2, servings=servings)
    approve_plan(session, account)
    return session


def thawed(session):
    return [slot.key for slot in week_of(session).slots if slot.from_freezer]


def test_a_batch_is_counted_once_and_eaten_once_however_often_weeks_are_reopened(
    account, household, chili, go_to
):
    first = with_a_batch(account, chili)
    assert frozen(household) == []
    go_to(3)
    approve_plan(reopen_plan(first), account)
    assert frozen(household) == [(day(2), 3)]

    second = propose_week(household, day(7), seed=1)
    approve_plan(second, account)
    shown = Api(account).get(f"/mealplans/{second.pk}").json()["plan"][2]
    assert (shown["from_freezer"], shown["plates"][0]["cooked_on"]) == (True, None)
    assert "Planned for Monday" in get(account, "/freezer/")
    go_to(6)
    assert "Move it from the freezer" in get(account, "/")

    go_to(9)
    approve_plan(again := reopen_plan(second), account)
    kept = sum(cook.frozen for cook in week_of(again).cooks)
    assert (thawed(again), kept, frozen(household)) == ([(0, "dinner")], 0, [(day(2), 2)])
    go_to(15)
    approved(account, {}, day(14))
    assert frozen(household) == list(household.freezer.values_list("frozen_on", "servings")) == [(day(2), 2)]


def test_two_proposals_cannot_both_eat_the_last_portion(account, household, chili):
    kitchen.freeze(household, chili.pk, 1, day(-9))
    sooner, later = (propose_week(household, day(start), seed=1) for start in (0, 7))
    approve_plan(later, account)

    with pytest.raises(Refused, match="no longer has enough Chili"):
        approve_plan(sooner, account)
    mend_week(sooner)
    approve_plan(sooner, account)
    assert (thawed(sooner), thawed(later)) == ([], [(0, "dinner")])


def test_a_batch_that_is_never_cooked_feeds_no_later_week(account, household, chili, go_to):
    first = with_a_batch(account, chili)
    second, third = (propose_week(household, day(start), seed=1) for start in (7, 14))
    approve_plan(second, account)
    go_to(2)

    record_event(first, Event(kind="skipped", day_index=2, meal_type="dinner"))

    third.refresh_from_db()
    assert (thawed(third), tastes_of(household)) == ([], {chili.pk: Taste(skips=1)})
    assert [notice.code for notice in out_of_date(second, week_of(second))] == ["freezer_short"]
    bring_up_to_date(second)
    assert (thawed(second), out_of_date(second, week_of(second))) == ([], [])


def test_the_freezer_is_judged_by_the_recipe_as_it_was_cooked(account, household, chili):
    post(account, "/freezer/", meal=chili.pk, servings="2,5", frozen_on=day(-3))
    session = propose_week(household, seed=1)
    update_member(account.member, allergies=["peanuts"])
    session.refresh_from_db()
    assert "unsafe" in {problem.code for problem in problems_of(session, week_of(session))}
    assert f"For {account.member.name}: it " in get(account, "/freezer/")

    update_meal(chili, ingredients=["150 g minced beef"])

    assert "The recipe has changed since" in get(account, "/freezer/")
    assert thawed(propose_week(household, seed=1)) == []


def test_portions_are_taken_out_by_hand_and_a_second_tap_takes_no_more(account, household, chili, go_to):
    with_a_batch(account, chili)
    go_to(3)
    one, everything = re.findall(r'name="box" value="([^"]+)"', get(account, "/freezer/"))

    for _tap in range(2):
        post(account, "/freezer/take/", box=one)
    assert frozen(household) == [(day(2), 2)]
    go_to(8)
    post(account, "/freezer/take/", box=everything)
    assert (frozen(household), household.freezer.count()) == ([], 0)


def test_a_meal_can_be_chosen_from_the_freezer_if_there_is_enough(account, household, chili, saag):
    kitchen.freeze(household, chili.pk, 1, day(-9))
    session, api = proposed(account, {0: saag}), Api(account)
    assert "From the freezer" in get(account, f"/weeks/{session.pk}/slots/1/dinner/")

    post(account, f"/weeks/{session.pk}/edit/", do=f"set 1 dinner {chili.pk}", from_freezer="on")
    edit = {"action": "set", "date": day(3), "meal_type": "dinner", "meal_id": chili.pk, "from_freezer": True}

    assert "too little Chili" in api.post(f"/mealplans/{session.pk}/edits", **edit).text
    session.refresh_from_db()
    assert thawed(session) == [(1, "dinner")]
    assert [row.item.key for row in list_for_week(session).rows] == ["spinach"]
    assert "Thaw it overnight" in get(account, f"/weeks/{session.pk}/recipes/1/dinner/")


def test_half_a_bag_carries_over_to_check_you_have_until_someone_says_it_is_gone(account, saag, go_to):
    approved(account, {5: saag})
    go_to(6)
    second = approved(account, {1: saag}, day(7))

    for today in 6, 9:
        go_to(today)
        kitchen.take_stock(account.household)
        (row,) = list_for_week(second).staples
        assert (row.item.key, row.at_home) == ("spinach", "You should have 120 g")

    post(account, "/shopping/change/", gone="spinach")
    assert [row.purchase.packs for _aisle, rows in list_for_week(second).aisles for row in rows] == [1]


def test_the_glance_before_a_proposal_corrects_the_kitchen(account, household, chili, saag, go_to):
    approved(account, {5: saag})
    go_to(6)
    kitchen.freeze(household, chili.pk, 2, day(0))
    shown = dict(re.findall(r'name="(shown_\w+)" value="([^"]+)"', get(account, "/weeks/new/")))

    post(account, "/weeks/new/", week_start=day(7), box=shown["shown_box"], **shown)
    assert (spare_lots(household), frozen(household)) == ([], [(day(0), 2)])
    post(account, "/weeks/new/", week_start=day(7), **shown)
    assert frozen(household) == []


def test_stock_is_added_with_an_amount_and_a_date(account, household, saag, chili):
    big = dish(account, "Big saag", "400 g spinach")
    path = "/pantry/stock/?food=spinach"
    assert "That day has passed" in post(account, path, amount=1, measure="pack", good_until=day(-9)).text

    assert "200 g" in post(account, path, amount="0,2", measure="kg", good_until=day(3)).text

    (row,) = list_for_week(proposed(account, {0: big})).rows
    assert (row.purchase.packs, row.at_home) == (1, "You should have 200 g already")
    assert row.reasons[0][0].startswith("400 g")
    offered = get(account, "/pantry/cook/")
    assert offered.index(">Saag") < offered.index("Nothing to buy") < offered.index("Missing:")


def test_the_list_counts_as_bought_for_what_can_be_cooked_now(account, household, go_to):
    chilli = dish(account, "Chilli", "150 g minced beef", "1/2 red pepper", "1 clove garlic", "chives")
    soup = dish(account, "Soup", "1/2 red pepper", "1 clove garlic")
    session = approved(account, {0: dish(account, "Saag", "200 g spinach"), 2: chilli, 5: soup})

    def missing():
        return {each.dish.name: each.missing for each in suggestions_for(household, "dinner")}

    assert all(missing().values())
    go_to(2)
    record_event(session, Event(kind="skipped", day_index=2, meal_type="dinner"))
    go_to(3)
    assert missing() == {"Chilli": "", "Soup": "", "Saag": "spinach"}
    kitchen.clear_stock(household, {"garlic"})
    assert missing()["Chilli"] == "garlic"


def test_a_skipped_dish_is_the_first_to_cook_now_in_the_amount_that_was_planned(account, household, go_to):
    others = [MemberFactory(household=household) for _ in range(3)]
    adobo = dish(account, "Adobo", "300 g chicken thighs")
    session = proposed(account, {1: adobo, 4: dish(account, "Soup", "100 g red lentils", "1 carrot")})
    edited(session, "attendance", 1, absent=tuple(each.pk for each in others))
    approve_plan(session, account)
    go_to(1)
    record_event(session, Event(kind="skipped", day_index=1, meal_type="dinner"))

    offered = [(each.dish.name, each.missing) for each in suggestions_for(household, "dinner")]
    assert offered == [("Adobo", ""), ("Soup", "")]


@pytest.mark.parametrize(("word", "key"), [("eggs", "egg"), ("onions", "onion"), ("huevos", "egg")])
def test_the_plain_food_comes_first_in_the_pantry(account, word, key):
    assert re.search(r'value="use_up (\S+)"', get(account, f"/pantry/?q={word}"))[1] == key


def test_a_dinner_is_rated_by_each_person_and_its_note_shows_next_time(account, household, saag, go_to):
    kit = MemberFactory(household=household, name="Kit")
    session = approved(account, {0: saag, 4: saag})
    path = f"/weeks/{session.pk}/slots/0/dinner/rate/"
    with pytest.raises(Refused, match="once it has been eaten"):
        ratings.rate(session, (0, "dinner"), kit.pk, saag.pk, "loved")
    go_to(0)
    assert "Rate it" not in get(account, "/")
    go_to(0, hour=20)
    assert "Rate it: Saag" in get(account, "/")

    for member, verdict in (kit, "fine"), (kit, "not_again"), (account.member, "loved"):
        post(account, path, rate=f"{member.pk} {saag.pk} {verdict}")
    post(account, path, meal=saag.pk, note="<b>More</b> salt")

    assert tastes_of(household) == {saag.pk: Taste(loved=(account.member.pk,), not_again=(kit.pk,))}
    assert "&lt;b&gt;More&lt;/b&gt; salt" in get(account, f"/weeks/{session.pk}/recipes/4/dinner/")
    assert "Not again:</b> Kit" in get(account, saag.get_absolute_url())
    post(account, f"/meals/{saag.pk}/ratings/forget/")
    assert tastes_of(household) == {}


def test_a_swap_counts_once_its_week_is_approved(account, household, chili, saag):
    session = proposed(account, {0: saag})
    edited(session, "set", 0, meal_id=chili.pk, asked=True)
    assert tastes_of(household) == {}

    approve_plan(session, account)
    approve_plan(reopen_plan(session), account)

    assert tastes_of(household) == {saag.pk: Taste(swaps=1)}


def test_the_kitchen_moves_with_an_archive_and_goes_with_its_household(
    account, household, stranger, chili, go_to, run_jobs
):
    session = with_a_batch(account, chili)
    go_to(8)
    kitchen.add_stock(household, "spinach", 100, day(12))
    ratings.rate(session, (2, "dinner"), account.member.pk, chili.pk, "loved")
    ratings.set_note(household, chili.pk, "Hotter")
    write_archive(account, file := BytesIO())

    for _time in range(2):
        imports.import_file(stranger, BytesIO(file.getvalue()), "household.zip")
        run_jobs()

    home = stranger.household
    assert (frozen(home), spare_lots(home)) == ([(day(2), 3)], spare_lots(household))
    assert tastes_of(home) == {home.meals.get().pk: Taste(loved=(home.members.get().pk,))}
    assert home.meals.get().note.text == "Hotter"
    delete_household(account)
    run_jobs()
    for table in FreezerBox, StockLot, Stocktake, Rating, DishNote:
        assert set(table.objects.values_list("household", flat=True)) == {home.pk}


def test_the_meat_of_a_skipped_dinner_waits_in_the_freezer_for_a_later_week(account, chili, go_to):
    first = approved(account, {1: chili})
    go_to(1)

    said = record_event(first, Event(kind="skipped", day_index=1, meal_type="dinner")).explanation

    assert "Freeze what is now spare, if you have bought it: beef mince." in said
    notes = [row.at_home for row in list_for_week(proposed(account, {4: chili}, day(7))).staples]
    assert [note.endswith("in the freezer") for note in notes] == [True, False]
