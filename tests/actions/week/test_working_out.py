"""What happens between working a week out and taking the lock."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from planner.actions import kitchen
from planner.actions.library.meals import delete_meals, update_meal
from planner.actions.members import add_member, update_member
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.conversation import talk_about
from planner.actions.planning.kinds import reopen_plan, undo_change
from planner.actions.week import approval as week_approval
from planner.actions.week import inventions, living, weeks, working_out
from planner.actions.week.reports import report_on_week
from planner.core.errors import Refused, Stale
from planner.core.week.edits.operations import Operation
from planner.core.week.lived.events import Event
from planner.core.week.portions import refit
from planner.models import Household, PlanSession
from planner.queries import weeks as queries
from planner.queries.weeks import problems_of, week_of
from tests.core.day.recipes import STEW, reply
from tests.factories import MealFactory
from tests.weeks import MONDAY, approved, dish, edited, proposed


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


@pytest.fixture
def in_transaction(monkeypatch):
    """Runs an action, and tells whether plates were worked out inside a transaction, outside one, or both."""

    def run(act, *given):
        found, balance, outside = set(), refit.balance, len(connection.atomic_blocks)
        monkeypatch.setattr(
            refit, "balance", lambda *a: found.add(len(connection.atomic_blocks) > outside) or balance(*a)
        )
        act(*given)
        return found

    return run


@pytest.fixture
def go_to(monkeypatch):
    start = timezone.now()

    def go_to(day):
        monkeypatch.setattr(timezone, "now", lambda: start + (day - start.date()))

    return go_to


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


def for_me(account, wish):
    return f"Save for {account.member.name}: {wish}"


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
        (False, lambda session, account: talk_about(session, account, for_me(account, "no rice"))),
        (
            False,
            lambda session, account: talk_about(
                session, account, "Add “Pizza” as a new dish for Monday dinner"
            ),
        ),
        (True, postpone),
        (True, lambda session, account: report_on_week(session, account, "We skipped Tuesday dinner")),
        (True, lambda session, _: living.bring_up_to_date(session)),
    ],
)
def test_no_plate_is_worked_out_in_a_transaction(bare_account, session, in_transaction, is_approved, act):
    if is_approved:
        approve_plan(session, bare_account)

    assert in_transaction(act, session, bare_account) == {False}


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


@pytest.fixture
def lived(bare_account, go_to):
    go_to(MONDAY)
    return approved(bare_account, {day: dish(bare_account, f"Pot {day}", "100 g rice") for day in (0, 1, 6)})


@pytest.fixture
def reopened(lived):
    edited(again := reopen_plan(lived), "eat_out", 0)
    return again


def mark(session, kind, day):
    living.record_event(elsewhere(session), Event(kind=kind, day_index=day, meal_type="dinner"))


def dinner_of(session, day):
    return week_of(elsewhere(session)).slot((day, "dinner"))


@pytest.mark.parametrize(
    "act",
    [
        approve_plan,
        lambda session, _: undo_change(session),
        lambda session, account: talk_about(session, account, "Undo"),
    ],
)
def test_days_that_have_passed_are_taken_over_outside_a_transaction(
    bare_account, reopened, go_to, in_transaction, act
):
    go_to(MONDAY + timedelta(days=1))

    assert in_transaction(act, reopened, bare_account) == {False}


def test_a_reopened_week_follows_outside_a_transaction(lived, reopened, in_transaction):
    assert in_transaction(mark, lived, "skipped", 1) == {False}
    assert dinner_of(reopened, 1).status == "skipped"


def test_the_next_week_takes_a_postponed_dish_outside_a_transaction(bare_account, lived, in_transaction):
    postponed = dinner_of(lived, 6).meal_id
    after = proposed(bare_account, {0: dish(bare_account, "Mash", "400 g potatoes")}, MONDAY + timedelta(7))

    assert in_transaction(mark, lived, "postponed", 6) == {False}
    assert dinner_of(after, 0).meal_id == postponed


def test_a_reopened_week_follows_two_changes_in_either_order(lived, reopened, monkeypatch):
    follow, waiting = living._follow, []
    monkeypatch.setattr(living, "_follow", lambda *given: waiting.append(given))
    mark(lived, "cooked", 0)
    mark(lived, "skipped", 1)

    for given in reversed(waiting):
        follow(*given)

    assert [dinner_of(reopened, day).status for day in (0, 1)] == ["cooked", "skipped"]


def test_an_approval_takes_over_what_was_marked_meanwhile(bare_account, lived, reopened, go_to, monkeypatch):
    go_to(MONDAY + timedelta(days=1))
    with_past_of = week_approval.with_past_of

    def be_overtaken(*given):
        monkeypatch.setattr(week_approval, "with_past_of", with_past_of)
        mark(lived, "cooked", 1)
        return with_past_of(*given)

    monkeypatch.setattr(living, "_follow", lambda *_given: None)  # As if it had not got round to it.
    monkeypatch.setattr(week_approval, "with_past_of", be_overtaken)

    approve_plan(reopened, bare_account)

    assert (reopened.is_approved, dinner_of(reopened, 1).status) == (True, "cooked")


def test_a_wish_under_an_outdated_week_is_not_saved(bare_account, session, meanwhile):
    meanwhile(lambda: weeks.edit_week(elsewhere(session), dinner("eat_out", 1)))

    with pytest.raises(Stale):
        talk_about(session, bare_account, for_me(bare_account, "no rice"), seen=1)

    assert elsewhere(bare_account.member).dislikes == []


@pytest.fixture
def inventing(session, model_server):
    model_server.say(reply(STEW, title="Lentil hotpot"))
    inventions.invent_dish(session, (0, "dinner"))
    return session


def test_an_invented_dish_is_placed_outside_a_transaction(home, inventing, run_jobs, in_transaction):
    assert in_transaction(run_jobs) == {False}
    assert dinner_of(inventing, 0).meal_id == home.meals.get(name="Lentil hotpot").pk


def test_an_invented_dish_gives_way_to_an_edit_that_came_meanwhile(inventing, run_jobs, meanwhile):
    meanwhile(lambda: weeks.edit_week(elsewhere(inventing), dinner("eat_out", 0)))

    run_jobs()

    assert dinner_of(inventing, 0).eating_out
    assert inventing.messages.last().content == "You changed that meal in the meantime, so I left it alone."
