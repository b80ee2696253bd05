"""A diet plan as it would be built today, and whether a stored one still holds."""

from dataclasses import replace
from typing import Any, cast

from planner.core.diet import DietPlan, DietPreferences, build_diet_plan
from planner.core.dishes import Dish
from planner.core.errors import Refused
from planner.core.hazards import advice_on
from planner.core.people import Profile
from planner.core.vocabulary import Diet
from planner.models import Household, Member, PlanSession
from planner.queries.foods import safe_products_of, shop_of
from planner.queries.meals import dishes_of
from planner.queries.members import facts_of, hazards_of, restricted_eater, restrictions_in
from planner.queries.plans import member_of
from planner.queries.training import approved_workout, diet_of, workout_of

MEMBER_FIELDS = {
    "diet_type": "diet_type",
    "keto": "keto",
    "dislikes": "dislikes",
    "meal_frequency": "meals_per_day",
}
"""The preferences that approval writes to the member, with the member's names for them."""
_FIGURES = {"daily_calories", "protein_g", "carbs_g", "fats_g", "preferences"}


def usual_preferences(member: Member) -> dict[str, Any]:
    facts = facts_of(member, member.household.today())
    return {"allergies": member.allergies} | {ours: facts[theirs] for ours, theirs in MEMBER_FIELDS.items()}


def changed_since(session: PlanSession) -> dict[str, Any]:
    """What was edited on the member after this plan last looked. It outranks what the plan was told."""
    member, seen = member_of(session), session.notes.get("seen", {})
    now = facts_of(member, member.household.today())
    return {name: value for name, value in now.items() if seen.get(name, value) != value}


def waiting_facts(session: PlanSession) -> dict[str, Any]:
    """Facts of the profile that the plan was built on, and that its approval saves."""
    edited = changed_since(session)
    facts = {name: value for name, value in session.notes.get("facts", {}).items() if name not in edited}
    told = session.notes.get("facts", {}).get("conditions", ())
    return facts | {"conditions": sorted({*told, *member_of(session).health.profile.conditions})}


def current_preferences(session: PlanSession) -> DietPreferences:
    edited = changed_since(session)
    newer = {ours: edited[theirs] for ours, theirs in MEMBER_FIELDS.items() if theirs in edited}
    newer["allergies"] = member_of(session).allergies
    return DietPreferences(**diet_of(session).preferences.model_dump() | newer)


def planned_profile(session: PlanSession) -> Profile:
    """The member's profile as this plan's approval would leave it."""
    member = member_of(session)
    return Profile(**member.health.profile_on(member.household.today()).model_dump() | waiting_facts(session))


def in_pounds(session: PlanSession) -> bool:
    chosen = diet_of(session).preferences.in_pounds
    return session.household.units == Household.Units.IMPERIAL if chosen is None else chosen


def built_diet(
    session: PlanSession, preferences: DietPreferences, dishes: list[Dish] | None = None
) -> DietPlan:
    member = member_of(session)
    programme = approved_workout(member)
    return build_diet_plan(
        preferences.replace(allergies=tuple(member.allergies)),
        planned_profile(session),
        _safe_dishes(member, preferences.diet_type) if dishes is None else dishes,
        workout_of(programme) if programme else None,
        session.pk.int % 2**31,
        safe_products_of(member.household),
        imperial=member.household.units == Household.Units.IMPERIAL,
        on=member.household.today(),
        shop=shop_of(member.household) if preferences.low_cost else None,
    )


def is_outdated(session: PlanSession) -> bool:
    """Whether the member, their programme or a sample dish has changed under an open plan."""
    plan, preferences = diet_of(session), current_preferences(session)
    shown = [meal.meal_id for meal in plan.sample_meals]
    if len(_safe_dishes(member_of(session), preferences.diet_type, shown)) < len(shown):
        return True
    try:
        today = built_diet(session, preferences, dishes=[])
    except Refused:
        return True
    return today.model_dump(include=_FIGURES) != plan.model_dump(include=_FIGURES)


def is_behind_a_condition(session: PlanSession) -> bool:
    """Whether an approved plan was made before one of the member's conditions was known."""
    if not session.is_approved:
        return False
    known = (each for part in ("seen", "facts") for each in session.notes.get(part, {}).get("conditions", ()))
    return not set(member_of(session).health.profile.conditions) <= set(known)


def shown_diet(session: PlanSession) -> DietPlan:
    """Without the samples that have been deleted, or have become unsafe since it was made."""
    plan, member = diet_of(session), member_of(session)
    diet = plan.diet_type if session.is_proposed else cast(Diet, member.diet_type)
    safe = {dish.id for dish in _safe_dishes(member, diet, [meal.meal_id for meal in plan.sample_meals])}
    return plan.replace(sample_meals=tuple(meal for meal in plan.sample_meals if meal.meal_id in safe))


def advice_on_samples(plan: DietPlan, member: Member) -> dict[int, list[str]]:
    if not (eater := restricted_eater(member)).hazards:
        return {}
    dishes = dishes_of(member.household, [meal.meal_id for meal in plan.sample_meals])
    return {dish.id: advice_on(dish.composition.precautions, [eater]) for dish in dishes.values()}


def _safe_dishes(member: Member, diet: Diet, only: list[int] | None = None) -> list[Dish]:
    restrictions = replace(restrictions_in(member.household, diet), hazards=hazards_of(member))
    dishes = dishes_of(member.household, only).values()
    return [dish for dish in dishes if restrictions.allows(dish.composition)]
