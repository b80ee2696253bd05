"""Proposing a workout programme and changing it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.db import transaction

from planner.actions.planning import plans
from planner.actions.planning.plans import new_seed
from planner.core.errors import Refused
from planner.core.outcomes import Outcome
from planner.core.workout import WorkoutPreferences, build_programme
from planner.core.workout.changes import with_requests
from planner.core.workout.report import report
from planner.core.workout.requests import WorkoutRequest
from planner.models import Member, PlanSession
from planner.queries.goals import new_goal_of
from planner.queries.plans import member_of
from planner.queries.training import WORKOUT, concerns_of, is_held, suited_to, workout_of
from planner.queries.training_outline import goal_notice, hold_message


@transaction.atomic
def propose_workout(
    member: Member, preferences: WorkoutPreferences, cleared: bool = False, start: date | None = None
) -> PlanSession:
    """`cleared` is their word that a clinician allows it. Without a `start`, it starts today."""
    session = plans.new_personal_plan(member, WORKOUT)
    preferences = suited_to(member, preferences)
    if preferences.needs_clearance and not cleared:
        raise Refused(hold_message(), "needs_clearance")
    session.notes = {"cleared": concerns_of(preferences)}
    if session.replaces:
        session.notes["first_goal"] = workout_of(session.replaces).preferences.primary_goal
    plans.add_revision(session, build_programme(preferences, start or session.starts_on, new_seed()))
    return session


def revise_workout(
    session: PlanSession,
    preferences: WorkoutPreferences | None = None,
    seen: int | None = None,
    cleared: bool = False,
) -> None:
    """Rebuild the days. Without preferences, it brings the programme up to date with the member."""
    with plans.changing(session, seen):
        member, plan = member_of(session), workout_of(session)
        wanted = suited_to(member, preferences or plan.preferences)
        if cleared:
            session.notes["cleared"] = concerns_of(wanted)
        session.notes.setdefault("first_goal", plan.preferences.primary_goal)
        session.save(update_fields=["notes"])
        if wanted != plan.preferences:
            # Undo must not be a way round a clinician.
            undoable = set(concerns_of(wanted)) <= set(concerns_of(plan.preferences))
            plans.add_revision(session, build_programme(wanted, plan.start, plan.seed), undoable)


def change_workout(
    session: PlanSession, requests: Sequence[WorkoutRequest], seen: int | None = None
) -> Outcome:
    """Carry out requests, from whomever they come, and say what came of them."""
    with plans.changing(session, seen):
        member, before = member_of(session), workout_of(session)
        suited = before.replace(preferences=suited_to(member, before.preferences))
        wanted, declined = with_requests(suited, requests)
        revise_workout(session, wanted)
        if is_held(session):
            return Outcome(workout_of(session) != before, (hold_message(),))
        outcome = report(before, workout_of(session), requests, declined)
        if wanted.primary_goal != before.preferences.primary_goal and new_goal_of(session):
            return replace(outcome, said=(*outcome.said, goal_notice(session)))
        return outcome


def workout_again(approved: PlanSession) -> PlanSession:
    member, plan = member_of(approved), workout_of(approved)
    session = plans.new_personal_plan(member, WORKOUT)
    session.notes = {"cleared": approved.notes.get("cleared", [])}
    plans.add_revision(session, build_programme(suited_to(member, plan.preferences), plan.start, plan.seed))
    return session
