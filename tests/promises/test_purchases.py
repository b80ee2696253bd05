"""Two phones shop from one list, with any order of ticks, lost signal, repeats and changes of plan."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta
from uuid import UUID

import pytest
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from planner.actions import purchases
from planner.actions.planning.approval import approve_plan
from planner.actions.planning.kinds import reopen_plan
from planner.actions.week.weeks import edit_week
from planner.core.shopping.purchases import Tick
from planner.core.week.edits.operations import Operation
from planner.models import Account
from planner.queries.request_cache import cached_reads
from planner.queries.shopping import Span, list_for_dates
from tests.factories import AccountFactory
from tests.weeks import MONDAY, approved, dish

WEEK = Span.week_from(MONDAY)
DAYS = [Span(day, day) for day in (MONDAY, MONDAY + timedelta(1))]
RECIPES = [("1 leek", "4 eggs"), ("3 leeks", "1 egg"), ("11 eggs",), ("2 leeks",)]
PHONES = st.integers(0, 1)


def rows_of(account, span):
    with cached_reads():
        return {row.item.key: row for row in list_for_dates(account.household, span).rows}


@dataclass
class Press:
    uid: UUID
    span: Span
    tick: Tick
    on: bool


@dataclass
class Phone:
    account: Account
    lists: dict
    """As it last loaded them, with its own presses since."""
    seen: set = field(default_factory=set)


class TwoPhones(RuleBasedStateMachine):
    def __init__(self, accounts, dishes):
        super().__init__()
        self.savepoint, self.dishes = transaction.savepoint(), dishes
        self.household = accounts[0].household
        self.phones = [Phone(account, {}) for account in accounts]
        self.made, self.arrived = [], []

    def _load(self, phone, span):
        phone.lists[span] = rows_of(phone.account, span)
        phone.seen |= {(key, uid) for key, row in phone.lists[span].items() for uid in row.cover.ids}

    def _send(self, phone, press):
        if press.on:
            purchases.buy(phone.account, press.span, [press.tick], press.uid)
        else:
            purchases.withdraw(self.household, press.span, [press.tick])
        self.arrived.append(press)

    @rule(who=PHONES, span=st.sampled_from([WEEK, *DAYS]), line=st.integers(0, 1), signal=st.booleans())
    def press(self, who, span, line, signal):
        phone, uid = self.phones[who], UUID(int=len(self.made) + 1)
        if signal or span not in phone.lists:
            self._load(phone, span)
        row = list(phone.lists[span].values())[line % len(phone.lists[span])]
        press = Press(uid, span, Tick.model_validate_json(row.token), on=not row.ticked)
        if press.on:
            cover = replace(row.cover, shares=(*row.cover.shares, (uid, sum(press.tick.sizes.values()))))
            assert cover.is_whole
            phone.seen.add((row.item.key, uid))
        else:
            cover = row.cover.unticked()
            assert {(row.item.key, each) for each in press.tick.seen} <= phone.seen
        phone.lists[span][row.item.key] = replace(row, cover=cover)
        self.made.append((phone, press))
        if signal:
            self._send(phone, press)
            assert rows_of(phone.account, span)[row.item.key].ticked == press.on

    @precondition(lambda self: self.made)
    @rule(which=st.integers(0, 50))
    def deliver_late_or_again(self, which):
        self._send(*self.made[which % len(self.made)])

    @rule(order=st.permutations(range(len(RECIPES))))
    def change_the_plan(self, order):
        session = reopen_plan(self.household.plans.get(state="approved"))
        operations = [
            Operation(action="set", day_index=day, meal_type="dinner", meal_id=self.dishes[at].pk, asked=True)
            for day, at in enumerate(order[: len(DAYS)])
        ]
        edit_week(session, operations)
        approve_plan(session, self.phones[0].account)

    def _standing(self):
        withdrawn = {uid for press in self.arrived if not press.on for uid in press.tick.seen}
        return {press.uid: press for press in self.arrived if press.on and press.uid not in withdrawn}

    @invariant()
    def a_purchase_stands_unless_someone_who_saw_it_withdrew_it(self):
        stored = self.household.purchases.filter(withdrawn=False).values_list("uid", flat=True)
        assert sorted(stored) == sorted(self._standing())

    def teardown(self):
        try:
            for phone, press in reversed(self.made):
                self._send(phone, press)
            self._every_list_agrees()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def _every_list_agrees(self):
        bought = defaultdict(float)
        for press in self._standing().values():
            bought[press.tick.key] += sum(press.tick.sizes.values())
        mine, theirs = (rows_of(phone.account, WEEK) for phone in self.phones)
        days = [rows_of(self.phones[0].account, span) for span in DAYS]
        for key, row in mine.items():
            assert row.cover == theirs[key].cover
            assert row.cover.have == pytest.approx(bought[key], abs=0.01)
            assert row.ticked == all(day[key].ticked for day in days if key in day)


@pytest.mark.parametrize("runs", [10, pytest.param(30, marks=pytest.mark.long)])
def test_no_purchase_is_lost_and_every_list_agrees(bare_account, runs):
    accounts = [bare_account, AccountFactory(household=bare_account.household)]
    dishes = [dish(bare_account, f"Dish {number}", *lines) for number, lines in enumerate(RECIPES)]
    approved(bare_account, {0: dishes[0], 1: dishes[1]})
    run_state_machine_as_test(
        seed(1)(lambda: TwoPhones(accounts, dishes)),
        settings=settings(
            max_examples=runs,
            stateful_step_count=20,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
