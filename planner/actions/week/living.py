"""Changing an approved week at once, with no second approval."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.actions.kitchen import follow_the_freezer
from planner.actions.library.meals import update_last_planned
from planner.actions.planning import plans
from planner.actions.week.approval import claim_dates
from planner.actions.week.undoing import BroughtBack, brought_back
from planner.actions.week.working_out import worked_out
from planner.core.errors import Refused
from planner.core.week.context import WeekContext
from planner.core.week.edits.operations import EditResult
from planner.core.week.lived.events import Event, after_event
from planner.core.week.lived.explanation import tell
from planner.core.week.lived.mending import mended
from planner.core.week.lived.next_week import with_carried
from planner.core.week.lived.outdated import outdated_people
from planner.core.week.lived.settled import fixed_dishes
from planner.core.week.lived.versions import following
from planner.core.week.plan import Carried, Week
from planner.models import MealEvent, PlanSession
from planner.queries.lived import can_be_undone, is_of_today, last_event
from planner.queries.meals import recipes_of
from planner.queries.plans import document_of
from planner.queries.weeks import (
    as_frozen,
    dates_context,
    open_weeks,
    problems_of,
    recipes_in,
    week_of,
)


@contextmanager
def living(session: PlanSession, seen: int | None = None) -> Iterator[None]:
    """As `plans.changing`, for a week that is approved."""
    with transaction.atomic():
        plans.lock_plan(session)
        refuse_unless_approved(session, seen)
        yield


def refuse_unless_approved(session: PlanSession, seen: int | None) -> None:
    if session.state == PlanSession.State.DISCARDED:
        raise Refused(_("This plan was replaced or discarded."), "discarded")
    if not session.is_approved:
        raise Refused(_("Approve this week first. Until then, change its meals directly."), "not_approved")
    plans.refuse_if_stale(session, seen)


def record_event(session: PlanSession, event: Event, seen: int | None = None) -> EditResult:
    """Add the revision and the row. An event that changes nothing, such as a second tap, adds neither."""

    def work(context: WeekContext) -> EditResult:
        before = week_of(session)
        context = _as_approved(before, context)
        week = after_event(before, event, context, before.seed + session.revision)
        return EditResult(week=week, explanation=" ".join(tell(event.kind, event.key, before, week, context)))

    with worked_out(session, work, seen, refuse_unless_approved) as outcome:
        before, week = week_of(session), outcome.week
        if week != before:
            _save(session, before, week, renewed=week.dishes.keys() - before.dishes.keys())
            session.events.create(
                household=session.household,
                kind=event.kind,
                date=week.date_of(event.day_index),
                meal_type=event.meal_type,
                meal=session.household.meals.filter(pk=before.slot(event.key).meal_id or 0)
                .only("pk")
                .first(),
                revision=session.revision,
                created_at=timezone.now(),
            )
        return outcome


def undo_event(session: PlanSession, seen: int | None = None) -> None:
    with living(session, seen):
        event = last_event(session)
        if not event or not can_be_undone(event, session):
            raise Refused(_("There is nothing to undo."), "nothing_to_undo")
        if not is_of_today(event, session):  # Whatever it changed may have been cooked since.
            raise Refused(_("That day has passed, so it stays as it was."), "settled")
        _save(session, week_of(session), document_of(session, Week, event.revision - 1))
        event.delete()


def bring_up_to_date(session: PlanSession, seen: int | None = None) -> None:
    """Plan the remaining days for today's members and recipes, and replace what has become unsafe."""

    def work(context: WeekContext) -> Week:
        before = week_of(session)
        before_as_read = before.replace(dishes=as_frozen(session, before, context.dishes))
        is_shopped = context.today >= before.week_start
        return mended(before_as_read, context, plans.new_seed(), is_shopped=is_shopped)

    with worked_out(session, work, seen, refuse_unless_approved) as week:
        renewed = week.dishes.keys() - fixed_dishes(week, dates_context(session))
        _save(session, week_of(session), week, renewed)
        session.events.create(
            household=session.household,
            kind=MealEvent.Kind.UPDATED,
            date=max(session.household.today(), week.week_start),
            meal_type="dinner",
            revision=session.revision,
            created_at=timezone.now(),
        )


def _as_approved(week: Week, context: WeekContext) -> WeekContext:
    """People have shopped for the recipes and the plates that they approved, so an event keeps both."""
    context = replace(context, dishes={**context.dishes, **week.dishes})
    return replace(context, keeps_plates=not any(outdated_people(week, context)))


def _save(session: PlanSession, before: Week, week: Week, renewed: Collection[int] = ()) -> None:
    """`renewed` are the dishes whose recipes are frozen as they are today. None is dropped, for Undo."""
    household, known = session.household, problems_of(session, before)
    frozen = recipes_in(session, before)
    frozen |= recipes_of(household, renewed)
    session.frozen_recipes = [recipe.frozen() for recipe in frozen.values()]
    if dangers := [problem for problem in problems_of(session, week) if problem not in known]:
        raise Refused(dangers[0].message, dangers[0].code)
    plans.add_revision(session, week, undoable=False)
    session.dates.all().delete()
    claim_dates(session, week)
    update_last_planned(household, {*before.dishes, *week.dishes})
    _tell_proposals(session, before, week)
    follow_the_freezer(household)


def _tell_proposals(session: PlanSession, before: Week, after: Week) -> None:
    """Once this is committed, the one that is to replace it follows, and the next takes what has no day."""
    proposals = open_weeks(session.household)
    later = [each for each in proposals if each.starts_on > session.starts_on and not each.replaces_id]
    replacing = [each for each in proposals if each.replaces_id == session.pk]
    for proposal in replacing + later[: before.carried != after.carried]:
        transaction.on_commit(partial(_follow, proposal, session.pk, before))


def _follow(proposal: PlanSession, approved_id: UUID, before: Week) -> None:
    """It follows the approved week as that is by now, so two changes may arrive in either order."""

    def work(context: WeekContext) -> Week | BroughtBack:
        week = week_of(proposal)
        if not (approved := proposal.household.plans.filter(pk=approved_id).first()):
            return week
        after = week_of(approved)
        if proposal.replaces_id:
            return following(week, before, after, context)
        if _has_only_just_taken(proposal, {*before.carried} - {*after.carried}):
            return brought_back(proposal, context, proposal.revision - 1)
        return with_carried(week, before.carried, after.carried, context)

    with suppress(Refused), worked_out(proposal, work) as changed:
        if isinstance(changed, BroughtBack):
            plans.restore(proposal, changed.revision, changed.week)
        elif changed != week_of(proposal):
            plans.add_revision(proposal, changed, undoable=False)


def _has_only_just_taken(proposal: PlanSession, dishes: Collection[Carried]) -> bool:
    """Whether its last change brought these in, so that Undo can give back what they displaced."""

    def holds_them(revision: int) -> bool:
        carried = {slot.meal_id for slot in document_of(proposal, Week, revision).slots if slot.carried}
        return any(each.meal_id in carried for each in dishes)

    return proposal.revision > 1 and holds_them(proposal.revision) and not holds_them(proposal.revision - 1)
