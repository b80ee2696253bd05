"""What happens between working a week out and taking the lock."""

import pytest
from django.db import connection

from planner.actions import kitchen
from planner.actions.library.meals import delete_meals, update_meal
from planner.actions.members import add_member, update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.conversation import talk_about
from planner.actions.week import living, weeks, working_out
from planner.actions.week.reports import report_on_week
from planner.core.errors import Refused, Stale
from planner.core.week.edits.operations import Operation
from planner.core.week.lived.events import Event
from planner.core.week.portions import refit
from planner.models import Household, PlanSession
from planner.queries import weeks as queries
from planner.queries.weeks import problems_of, week_of
from tests.factories import MealFactory


@pytest.fixture
def home(bare_account):
    for number in range(8):
        food = "peanuts" if number % 2 else "rice"
        MealFactory(household=bare_account.household, name=f"Dish {number}", ingredients=[f"100 g {food}"])
    return bare_account.household


@pytest.fixture
def session(home):
    return weeks.propose_week(home, home.today().replace(year=2096), seed=1)


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs each of these once, after an attempt has read the household and before it takes the lock."""

    def arrange(*changes):
        waiting = list(changes)

        def read_and_be_overtaken(session):
            context = queries.planning_context(session)
            if waiting:
                monkeypatch.setattr(working_out, "planning_context", queries.planning_context)
                waiting.pop(0)()
                monkeypatch.setattr(working_out, "planning_context", read_and_be_overtaken)
            return context

        monkeypatch.setattr(working_out, "planning_context", read_and_be_overtaken)

    return arrange


def elsewhere(row):
    """As another request has it."""
    return type(row).objects.get(pk=row.pk)


def dinner(action, day, **fields):
    return [Operation(action=action, day_index=day, meal_type="dinner", **fields)]


def become_allergic(home):
    update_member(elsewhere(home).members.first(), allergies=["peanuts"])


def test_a_new_week_allows_for_an_allergy_that_came_meanwhile(home, meanwhile):
    meanwhile(lambda: become_allergic(home))

    session = weeks.propose_week(home, seed=1)

    assert week_of(session).dishes
    assert not problems_of(session, week_of(session))


def test_a_new_week_feeds_a_member_who_came_meanwhile(home, meanwhile):
    meanwhile(lambda: add_member(elsewhere(home), name="Zoe"))

    week = week_of(weeks.propose_week(home, seed=1))

    fed = {plate.member_id for slot in week.slots for plate in slot.plates}
    assert fed == set(home.members.values_list("pk", flat=True))


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda meal: update_meal(meal, ingredients=["100 g peanuts"]), "unsafe"),
        (lambda meal: delete_meals(meal.household, [meal.pk]), "unknown_meal"),
    ],
)
def test_a_dish_that_changed_meanwhile_is_judged_as_it_is_now(home, session, meanwhile, change, code):
    become_allergic(home)
    meal = MealFactory(household=home, name="Late rice", ingredients=["100 g rice"])
    meanwhile(lambda: change(elsewhere(meal)))

    outcome = weeks.edit_week(session, dinner("set", 2, meal_id=meal.pk, asked=True))

    assert [error.code for error in outcome.errors] == [code]
    assert meal.pk not in week_of(session).dishes


def test_an_edit_that_came_meanwhile_is_kept(session, meanwhile):
    meanwhile(lambda: weeks.edit_week(elsewhere(session), dinner("eat_out", 1)))

    weeks.edit_week(session, dinner("eat_out", 2))

    assert all(week_of(session).slot((day, "dinner")).eating_out for day in (1, 2))


def test_a_critique_of_what_was_seen_is_refused_whole_after_an_edit(bare_account, session, meanwhile):
    meanwhile(lambda: weeks.edit_week(elsewhere(session), dinner("eat_out", 1)))

    with pytest.raises(Stale):
        talk_about(session, bare_account, "Remove Tuesday dinner", seen=1)

    assert (elsewhere(session).revision, session.messages.count()) == (2, 0)


def test_a_week_that_was_approved_meanwhile_is_not_changed(bare_account, session, meanwhile):
    meanwhile(lambda: approve_plan(elsewhere(session), bare_account))

    with pytest.raises(Refused, match="already approved"):
        weeks.propose_again(session)

    assert elsewhere(session).revision == 1


def test_what_was_scrubbed_from_a_revision_meanwhile_is_not_written_back(session, monkeypatch):
    apply, scrubbed = weeks.apply_operations, week_of(session)
    session.revisions.update(document=scrubbed.replace(seed=99).stored())

    def scrub_and_apply(*given):
        monkeypatch.setattr(weeks, "apply_operations", apply)
        session.revisions.update(document=scrubbed.stored())
        return apply(*given)

    monkeypatch.setattr(weeks, "apply_operations", scrub_and_apply)

    weeks.edit_week(session, dinner("lock", 2))

    assert (session.revision, week_of(session).seed) == (2, scrubbed.seed)


def test_a_household_that_keeps_changing_is_told_so(home, meanwhile):
    meanwhile(*[lambda: add_member(Household.objects.get(), name="Guest")] * working_out.ATTEMPTS)

    with pytest.raises(Stale, match="kept changing"):
        weeks.propose_week(home)

    assert not PlanSession.objects.exists()


def postpone(session, _account):
    day = next(slot.day_index for slot in week_of(session).slots if slot.meal_id)
    living.record_event(session, Event(kind="postponed", day_index=day, meal_type="dinner"))


@pytest.mark.parametrize(
    ("is_approved", "act"),
    [
        (False, lambda session, _: weeks.propose_week(session.household)),
        (False, lambda session, _: weeks.propose_again(session)),
        (False, lambda session, _: weeks.edit_week(session, dinner("eat_out", 2))),
        (False, lambda session, account: talk_about(session, account, "We eat out on Tuesday")),
        (False, lambda session, account: talk_about(session, account, "I am allergic to peanuts")),
        (False, lambda session, _: add_member(session.household, name="Zoe")),
        (True, postpone),
        (True, lambda session, account: report_on_week(session, account, "We skipped Tuesday dinner")),
        (True, lambda session, _: living.bring_up_to_date(session)),
    ],
)
def test_no_plate_is_worked_out_in_a_transaction(bare_account, session, monkeypatch, is_approved, act):
    if is_approved:
        approve_plan(session, bare_account)
    depths, balance, outside = set(), refit.balance, len(connection.atomic_blocks)
    monkeypatch.setattr(refit, "balance", lambda *a: depths.add(len(connection.atomic_blocks)) or balance(*a))

    act(session, bare_account)

    assert depths == {outside}


def test_a_box_that_was_taken_out_meanwhile_is_not_thawed(home, meanwhile):
    meal, today = MealFactory(household=home, ingredients=["100 g rice"], freezes=True), home.today()
    kitchen.freeze(home, meal.pk, 4, today)
    session = weeks.propose_week(home, seed=1)
    for_box = dinner("set", 2, meal_id=meal.pk, asked=True, again=True, from_freezer=True)
    weeks.edit_week(session, for_box)
    assert week_of(session).slot((2, "dinner")).from_freezer
    meanwhile(lambda: kitchen.take_out(elsewhere(home), meal.pk, today))

    session = weeks.propose_week(home, seed=1)

    assert not any(slot.from_freezer for slot in week_of(session).slots)
