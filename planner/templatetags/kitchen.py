"""Ratings, notes, reasons and what is left, on other pages."""

from datetime import date
from typing import Any

from django import template

from planner.core.week.plan import Slot
from planner.models import Household, PlanSession
from planner.queries import tastes
from planner.queries.kitchen import week_in
from planner.queries.kitchen_pages import freezer_items, reasons_for, worth_a_glance
from planner.queries.request_cache import cached_reads

register = template.Library()
register.simple_tag(tastes.note_on)
register.simple_tag(tastes.verdicts_on)


@register.inclusion_tag("kitchen/rate.html#card")
def rate_last_meal(household: Household) -> dict[str, Any]:
    found = tastes.last_main_meal(household)
    return tastes.rating_card(*found) if found else {}


@register.inclusion_tag("kitchen/rate.html#card")
def rate_meal(session: PlanSession, slot: Slot) -> dict[str, Any]:
    return tastes.rating_card(session, week_in(session), slot)


@register.inclusion_tag("kitchen/parts.html#why")
@cached_reads()
def why_chosen(session: PlanSession, slot: Slot) -> dict[str, Any]:
    return {"reasons": reasons_for(session, week_in(session), slot)}


@register.inclusion_tag("kitchen/parts.html#glance")
@cached_reads()
def still_have(household: Household, start: date) -> dict[str, Any]:
    foods = worth_a_glance(household, start)
    return {"foods": foods, "frozen": [item for item in freezer_items(household) if not item.remark]}
