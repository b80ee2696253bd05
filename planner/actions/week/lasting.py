"""Saving what was said under a week for later weeks too."""

from django.utils.translation import gettext as _

from planner.actions.households import set_standing, update_household, update_rules
from planner.actions.library.meals import save_meal
from planner.actions.members import update_member
from planner.actions.week.weeks import mend_week, refit_week
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week import requests
from planner.core.week.requests import WeekRequest
from planner.core.week.rules import Standing
from planner.models import Meal, PlanSession
from planner.queries.weeks import problems_of, week_of

USUAL_EFFORT = 3


def save_lasting(session: PlanSession, request: requests.Lasting) -> tuple[str, list[WeekRequest]]:
    """Outside any transaction. Returns what to say, and the requests that bring this week into line."""
    if isinstance(request, requests.SaveDiet | requests.SaveDislike):
        return _save_for_member(session, request), []
    if isinstance(request, requests.AddDish):
        return _add_dish(session, request)
    saved = _("Saved in your rules, where you can change it.")
    if isinstance(request, requests.SaveRule):
        _save_rule(session, request)
        return saved, []
    standing = Standing(day_index=request.day, meal_type=request.meal, meal_id=request.meal_id)
    set_standing(session.household, standing)
    return saved, []


def _save_for_member(session: PlanSession, request: requests.SaveDiet | requests.SaveDislike) -> str:
    member = session.household.members.get(pk=request.member_id)
    if isinstance(request, requests.SaveDiet):
        update_member(member, diet_type=request.diet, own_dish=request.own_dish)
    else:
        update_member(member, dislikes=[*member.dislikes, *request.foods])
    # The commit refits only the newest proposals, and this may be an older one.
    refit_week(session)
    said = _("Saved on the page of %(name)s, where you can change it.") % {"name": member.name}
    if not problems_of(session, week_of(session)):
        return said
    mend_week(session)
    return f"{said} {_('I have replaced the dishes that no longer suit.')}"


def _save_rule(session: PlanSession, rule: requests.SaveRule) -> None:
    household = session.household
    if rule.weeknight_minutes:
        update_rules(household, {"weeknight_minutes": rule.weeknight_minutes})
    elif rule.weekly_budget:
        update_household(household, weekly_budget=rule.weekly_budget)
    else:
        update_rules(household, household.rules.planning(rule.planned_meals or MAIN_MEALS).stored())


def _add_dish(session: PlanSession, request: requests.AddDish) -> tuple[str, list[WeekRequest]]:
    household, said = session.household, ""
    if not (meal := household.meals.filter(name__iexact=request.name).first()):
        course = household.rules.course(next(iter(request.meals), household.rules.main_meal))
        save_meal(meal := Meal(household=household, name=request.name, meal_type=course, effort=USUAL_EFFORT))
        said = _("%(dish)s is in your library. Add its ingredients there, so that it is checked and bought.")
        said %= {"dish": meal.name}
    return said, [requests.SetDish(days=request.days, meals=request.meals, meal_id=meal.pk)]
