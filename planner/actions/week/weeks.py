"""Proposing a week and changing it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from operator import ne
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.planning.plans import new_seed
from planner.actions.week.working_out import worked_out
from planner.core.errors import Refused
from planner.core.week.context import WeekContext
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.fulfilment import CHEAPER
from planner.core.week.edits.operations import Changes, EditResult, Operation
from planner.core.week.kept_requests import held_wishes
from planner.core.week.lived.mending import mended
from planner.core.week.lived.settled import fixed_dishes
from planner.core.week.plan import SlotKey, Week
from planner.core.week.portions.refit import refit
from planner.core.week.solver.propose import propose
from planner.core.week.summary import summary_of
from planner.models import Household, PlanSession
from planner.queries.weeks import next_week_start, open_weeks, week_of

FURTHEST_START = timedelta(days=36_525)
MOST_REFITTED = 6
"""Older proposals are refitted at their next edit. Their safety is judged whenever they are shown."""


def new_week(
    household: Household, week_start: date | None, replaces: PlanSession | None = None
) -> PlanSession:
    start = week_start or next_week_start(household)
    if abs(start - household.today()) > FURTHEST_START:
        raise Refused(_("A week must start within a hundred years of today."), "invalid")
    return plans.new_plan(household, PlanSession.Kind.WEEK, start, replaces=replaces)


def propose_week(
    household: Household, week_start: date | None = None, seed: int | None = None, whole: bool = False
) -> PlanSession:
    """A week that is under way has no meals on its days gone by, unless it is to be `whole`."""
    session = new_week(household, week_start)

    def work(context: WeekContext) -> Week:
        if context.is_under_way and not whole:
            context = replace(context, settled_before=context.today)
        return propose(context, new_seed() if seed is None else seed)

    with worked_out(session, work) as week:
        plans.add_revision(session, week)
    return session


def propose_again(session: PlanSession, seen: int | None = None, **leanings: object) -> None:
    """Other dishes in every slot that nobody has locked or asked for."""

    def work(context: WeekContext) -> Week:
        week = week_of(session)
        return propose(context, new_seed(), week.replace(leanings=week.leanings.replace(**leanings)))

    with worked_out(session, work, seen) as week:
        plans.add_revision(session, week)


def keep_it_simple(session: PlanSession, leftovers: bool, seen: int | None = None) -> None:
    """The household's rules change only if this week is approved, so Undo takes all of it back."""
    propose_again(session, seen, simple="leftovers" if leftovers else "rotation")


class _Cheaper(NamedTuple):
    week: Week
    saving: float


def make_cheaper(session: PlanSession, seen: int | None = None) -> float:
    """Returns what is saved, in the household's currency."""

    def work(context: WeekContext) -> _Cheaper:
        week = week_of(session)
        before = summary_of(week, context.shop, context.staples, context.stock).cost
        week = propose(
            context, new_seed(), week.replace(leanings=week.leanings.replace(most_cost=CHEAPER * before))
        )
        after = summary_of(week, context.shop, context.staples, context.stock).cost
        if after > before - 1:
            raise Refused(
                _("No cheaper week was found that keeps your rules and your own choices."), "no_match"
            )
        return _Cheaper(week, before - after)

    with worked_out(session, work, seen) as cheaper:
        plans.add_revision(session, cheaper.week)
    return cheaper.saving


def withdraw_wish(session: PlanSession, key: str, seen: int | None = None) -> EditResult:
    """`key` is that of one of the week's `held_wishes`."""

    def withdrawal(week: Week, context: WeekContext) -> Changes:
        for wish in held_wishes(week, context.rules, context.shop.region):
            if wish.key == key:
                return wish.withdrawal
        raise Refused(_("This week has no such wish."), "no_match")

    with editing(session, withdrawal, seen) as outcome:
        return outcome


def make_extra(
    session: PlanSession, pot: SlotKey, meals: Collection[SlotKey], frozen: float, seen: int | None = None
) -> EditResult:
    def extra(week: Week, _context: WeekContext) -> Changes:
        return Changes(operations=extra_operations(week, pot, meals, frozen))

    with editing(session, extra, seen) as outcome:
        return outcome


def extra_operations(
    week: Week, pot: SlotKey, meals: Collection[SlotKey], frozen: float
) -> tuple[Operation, ...]:
    """The pot feeds just these later meals, and the freezer. One that it no longer feeds gets a new dish."""
    operations = []
    for slot in week.slots:
        place = partial(Operation, day_index=slot.day_index, meal_type=slot.meal_type)
        if slot.key == pot and slot.freeze != frozen:
            operations.append(place(action="freeze", servings=frozen))
        elif slot.key in meals and slot.source != pot:
            operations.append(place(action="leftovers", source=pot))
        elif slot.key not in meals and slot.source == pot:
            operations.append(place(action="fill"))
    return tuple(operations)


class _Edit(NamedTuple):
    week: Week
    outcome: EditResult
    is_kept: bool


@contextmanager
def editing(
    session: PlanSession, read: Callable[[Week, WeekContext], Changes], seen: int | None = None
) -> Iterator[EditResult]:
    """Apply operations from any source, and keep a revision if anything changed. The body has the lock."""

    def work(context: WeekContext) -> _Edit:
        week = week_of(session)
        reading = read(week, context)
        outcome = apply_operations(week, reading, context, week.seed + session.revision)
        is_kept = outcome.week != week and bool(outcome.applied or reading.leanings)
        return _Edit(outcome.week, outcome, is_kept)

    with worked_out(session, work, seen) as edit:
        if edit.is_kept:
            plans.add_revision(session, edit.week)
        yield edit.outcome


def edit_week(session: PlanSession, operations: Sequence[Operation], seen: int | None = None) -> EditResult:
    with editing(session, lambda *_given: Changes(operations=tuple(operations)), seen) as outcome:
        return outcome


def mend_week(session: PlanSession, seen: int | None = None) -> None:
    """Replace just the dishes that have become unsafe or were deleted, locked or not."""

    def work(context: WeekContext) -> Week:
        week = week_of(session)
        deleted = week.dishes.keys() - context.dishes.keys() - fixed_dishes(week, context)
        return mended(week, context, new_seed(), deleted)

    with worked_out(session, work, seen) as week:
        plans.add_revision(session, week, undoable=False)


def refit_open_weeks(household: Household) -> None:
    """Once the change to a member or a recipe is committed, the proposals' portions follow. No dish moves."""
    for session in sorted(open_weeks(household), key=lambda each: each.created_at)[-MOST_REFITTED:]:
        transaction.on_commit(partial(refit_week, session))


def refit_week(session: PlanSession, is_needed: Callable[[Week, Week], bool] = ne) -> None:
    """One that was approved in the meantime is left as it is."""
    with suppress(Refused), worked_out(session, lambda context: refit(week_of(session), context)) as fitted:
        if is_needed(week_of(session), fitted):
            plans.add_revision(session, fitted, undoable=False)


def week_again(approved: PlanSession) -> PlanSession:
    session = new_week(approved.household, approved.starts_on, replaces=approved)
    plans.add_revision(session, week_of(approved))
    transaction.on_commit(partial(refit_week, session))  # Not while the lock is held.
    return session
