"""What a new goal changes in a profile, wherever the goal is said."""

from typing import Any

from planner.core.people import Profile
from planner.core.workout.vocabulary import Goal
from planner.models import Member, PlanSession
from planner.queries.plans import member_of
from planner.queries.training import DIET, approved_plan, diet_of, workout_of


def objective_for(goal: Goal) -> str:
    return "maintenance" if goal in ("general_fitness", "strength") else goal


def goal_facts(member: Member, goal: Goal, profile: Profile | None = None) -> dict[str, Any]:
    """A target weight that lies the other way goes, and so do figures that a diet plan set for the old goal.

    Figures that the person entered in their profile stay.
    """
    profile, objective = profile or member.health.profile, objective_for(goal)
    facts: dict[str, Any] = {"objective": objective}
    if objective == profile.objective:
        return facts
    gap = profile.weight_kg and profile.target_weight_kg and profile.target_weight_kg - profile.weight_kg
    if gap and objective != ("muscle_gain" if gap > 0 else "fat_loss"):
        facts["target_weight_kg"] = None
    diet = approved_plan(member, DIET)
    overrides = diet_of(diet).overrides if diet else {}
    if all(getattr(profile, name) == value for name, value in overrides.items()):
        facts |= dict.fromkeys(overrides)
    return facts


def new_goal_of(session: PlanSession) -> Goal | None:
    """The goal that this programme was changed to, if its approval will change the targets."""
    goal = workout_of(session).preferences.primary_goal
    is_new = session.is_proposed and session.notes.get("first_goal", goal) != goal
    return goal if is_new and objective_for(goal) != member_of(session).health.profile.objective else None
