"""Proposing a diet plan and changing it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.core.body_units import weight_text
from planner.core.diet import DietPreferences
from planner.core.diet.changes import report, with_requests, without_figures
from planner.core.diet.requests import DietRequest
from planner.core.outcomes import Outcome
from planner.core.workout.vocabulary import GOALS
from planner.models import Member, PlanSession
from planner.queries.diets import (
    built_diet,
    current_preferences,
    in_pounds,
    planned_profile,
    usual_preferences,
    waiting_facts,
)
from planner.queries.goals import goal_facts, objective_for
from planner.queries.members import facts_of
from planner.queries.plans import member_of
from planner.queries.training import DIET, diet_of


@transaction.atomic
def propose_diet(
    member: Member, preferences: DietPreferences, facts: dict[str, Any] | None = None
) -> PlanSession:
    """`facts` of the profile are used for the plan, and reach the member with its approval."""
    session = plans.new_personal_plan(member, DIET)
    _add_revision(session, preferences, facts or {})
    return session


def revise_diet(
    session: PlanSession,
    preferences: DietPreferences | None = None,
    seen: int | None = None,
    facts: dict[str, Any] | None = None,
) -> None:
    """Without preferences, it brings the plan up to date with the member, the programme and the library."""
    with plans.changing(session, seen):
        wanted = preferences or current_preferences(session)
        _add_revision(session, wanted, waiting_facts(session) | (facts or {}))


def _add_revision(session: PlanSession, preferences: DietPreferences, facts: dict[str, Any]) -> None:
    member = member_of(session)
    # A condition that is saved belongs to the member, so that no plan brings it back once it is taken off.
    unsaved = set(facts.get("conditions", ())) - set(member.health.profile.conditions)
    facts = facts | {"conditions": sorted(unsaved)}
    session.notes = {"facts": facts, "seen": facts_of(member, member.household.today())}
    plan = built_diet(session, preferences)
    if not session.revision or plan != diet_of(session):
        plans.add_revision(session, plan)
    else:
        session.save(update_fields=["notes"])


def change_diet(session: PlanSession, requests: Sequence[DietRequest], seen: int | None = None) -> Outcome:
    """Carry out requests, from whomever they come, and say what came of them."""
    with plans.changing(session, seen):
        member, before = member_of(session), diet_of(session)
        change = with_requests(before.replace(preferences=current_preferences(session)), requests)
        wanted, facts, said = change.preferences, change.facts, []
        if change.goal:
            said.append(f"{_('Goal')}: {_(GOALS[change.goal])}.")
            if objective_for(change.goal) != planned_profile(session).objective:
                facts = goal_facts(member, change.goal, planned_profile(session)) | facts
                wanted = wanted if wanted != before.preferences else without_figures(wanted)
        labels = {"weight_kg": _("Weight"), "target_weight_kg": _("Target weight")}
        imperial = in_pounds(session)
        said += [
            f"{labels[name]}: {weight_text(facts[name], imperial)}." for name in labels if facts.get(name)
        ]
        revise_diet(session, wanted, facts=facts)
        outcome = report(before, diet_of(session), change, not member.hide_numbers)
        return replace(outcome, said=(*said, *outcome.said))


def diet_again(approved: PlanSession) -> PlanSession:
    """From the member as they are now."""
    member = member_of(approved)
    # Figures that were wished for are on the profile by now, where they may have been changed again.
    own = {"meal_prep_level", "most_minutes", "low_cost", "workout_time", "in_pounds"}
    kept = diet_of(approved).preferences.model_dump(include=own)
    return propose_diet(member, DietPreferences(**kept | usual_preferences(member)))
