"""Seeded households live a week in which anything may happen on any day."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from planner.core.errors import Refused
from planner.core.foods.avoid import read_avoid
from planner.core.vocabulary import STYLES
from planner.core.week.checks import unsafe_plates
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.lived.events import Event, after_event
from planner.core.week.lived.mending import mended
from planner.core.week.lived.outdated import outdated_people
from planner.core.week.lived.versions import with_past_of
from planner.core.week.plan import FRIDGE_DAYS, Leanings
from planner.core.week.portions.refit import refit
from planner.core.week.solver.propose import propose
from tests.core.week.households import ALLERGIES, child, household, in_style, with_children

ACTIONS_A_DAY = 4


class Life:
    def __init__(self, seed, style):
        self.chance = Random(seed)
        self.home = in_style(with_children(household(seed, size=2), seed), style)
        freezing = [
            dish.id for dish in self.home.dishes.values() if dish.freezes and dish.meal_type == "dinner"
        ]
        self.home = replace(self.home, freezer=dict.fromkeys(freezing[::8], 6) if seed % 2 else {})
        self.week = propose(self.home, seed)
        self.history = [self.week]

    def wake(self, day):
        today = self.home.week_start + timedelta(days=day)
        self.home = replace(self.home, today=today, settled_before=today)

    def act(self):
        actions = [self.event] * 6 + [self.edit] * 3 + [self.undo, self.another, self.wish, self.change]
        with suppress(Refused):
            self.history.append(self.chance.choice(actions)())
        self.week = self.history[-1]

    def _slot(self):
        """Mostly one of today's."""
        todays = [s for s in self.week.shown_slots if self.week.date_of(s.day_index) == self.home.today]
        return self.chance.choice(todays if self.chance.random() < 0.6 else self.week.shown_slots)

    def event(self):
        kind = self.chance.choice(["cooked", "skipped", "postponed", "postponed", "moved"])
        slot = self._slot()
        event = Event(kind=kind, day_index=slot.day_index, meal_type=slot.meal_type, to=self._slot().key)
        week = after_event(self.week, event, replace(self.home, keeps_plates=True), 1)
        if kind == "postponed":
            assert foods_of(week) <= foods_of(self.week)
        return week

    def edit(self):
        slot, action = (
            self._slot(),
            self.chance.choice(["fill", "set", "empty", "attendance", "leftovers", "freeze"]),
        )
        fields = {"meal_id": self._slot().meal_id, "source": self._slot().key, "guests": 2, "servings": 3}
        operation = Operation(
            action=action, day_index=slot.day_index, meal_type=slot.meal_type, asked=True, **fields
        )
        return apply_operations(self.week, Changes(operations=(operation,)), self.home, 1).week

    def wish(self):
        return apply_operations(
            self.week, Changes(leanings=Leanings(lighter=tuple(range(7)))), self.home, 1
        ).week

    def undo(self):
        return mended(with_past_of(self.week, self.chance.choice(self.history), self.home), self.home, 1)

    def another(self):
        return propose(self.home, self.chance.randrange(1000), self.week)

    def change(self):
        first, *others = self.home.eaters
        allergic = replace(first, allergies=(read_avoid(self.chance.choice(ALLERGIES)),))
        eaters = self.chance.choice(
            [[allergic, *others], [first, *others[1:]], [first, child(len(self.history) + 50, 9)]]
        )
        self.home = replace(self.home, eaters=tuple(eaters))
        week = mended(refit(self.week, self.home), self.home, 1)
        assert [p for p in unsafe_plates(week, self.home) if week.slot(p.slot).status != "cooked"] == []
        assert list(outdated_people(week, self.home)) == []
        return week


def foods_of(week):
    return {food for dish in week.dishes.values() for food in dish.composition.foods}


def past_of(week, home):
    dated = [part for part in (*week.slots, *week.extras, *week.days) if home.has_passed(part.day_index)]
    return dated, {(c.slot, c.meal_id, c.date, c.servings) for c in week.cooks if home.has_passed(c.slot[0])}


def check_pots(before, week, home):
    made = {(cook.meal_id, cook.date) for cook in before.cooks}
    frozen = {
        (plate.meal_id, cook.date)
        for slot in before.slots
        for plate in slot.plates
        if not plate.from_freezer and before.is_frozen(cook := before.cook_of(slot, plate), slot.day_index)
    }
    for slot in week.slots:
        assert slot.status != "skipped" or not (slot.meal_id or slot.plates)
        for plate in (plate for plate in slot.plates if not plate.from_freezer):
            cook = week.cook_of(slot, plate)
            first, age = week.slot(cook.slot), (week.date_of(slot.day_index) - cook.date).days
            assert first.status != "skipped" and first.meal_id and age >= 0
            assert week.slots.index(first) <= week.slots.index(slot)
            assert plate.meal_id != slot.meal_id or first.meal_id == slot.meal_id
            if cook.date < home.settled_before:
                assert (cook.meal_id, cook.date) in made, "nothing is cooked in hindsight"
                assert age <= FRIDGE_DAYS or (cook.meal_id, cook.date) in frozen, "or frozen in hindsight"


def live(seed, style):
    life = Life(seed, style)
    for day in range(7):
        life.wake(day)
        for _ in range(ACTIONS_A_DAY):
            before = life.week
            life.act()
            assert past_of(life.week, life.home) == past_of(before, life.home)
            check_pots(before, life.week, life.home)


@pytest.mark.parametrize("style", STYLES)
def test_no_action_changes_a_settled_day_or_serves_from_a_pot_that_is_missing_or_old(style):
    live(0, style)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize("style", STYLES)
def test_the_same_for_more_households(seed, style):
    live(seed, style)
