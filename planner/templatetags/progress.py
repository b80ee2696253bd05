"""The weigh-in on Today, and how Progress and the diary write their figures."""

from datetime import date
from typing import Any

from django import template

from planner.core.body_units import KG_PER_LB, weight_text
from planner.core.i18n import figure
from planner.core.progress.diary import DiaryMeal
from planner.core.week.serving_sizes import say_plate
from planner.forms.progress import WeighInForm
from planner.models import Member

register = template.Library()


@register.inclusion_tag("progress/today.html", takes_context=True)
def todays_progress(context: template.Context, member: Member | None, today: date) -> dict[str, Any]:
    """Only for an adult who has given a weight, and whom being asked for it can do no harm."""
    if member is None or member.hide_numbers:
        return {}
    health = member.health
    if not health.weighed_on or health.is_child(today) or "eating_disorder" in health.profile.conditions:
        return {}
    return {
        "csrf_token": context.get("csrf_token"),
        "member": member,
        "today": today,
        "diary": menu.diary if (menu := context.get("menu")) else None,
        "form": None if health.weighed_on >= today else WeighInForm(None, member.household),
        "is_due": health.weight_is_due(today),
    }


@register.filter
def body_weight(kg: float, imperial: bool) -> str:
    return weight_text(kg if imperial else round(kg, 1), imperial)


@register.filter
def weight_change(kg: float, imperial: bool) -> str:
    amount = round(kg / KG_PER_LB, 1) if imperial else round(kg, 2)
    sign = "−" if amount < 0 else "+" if amount else ""
    return f"{sign}{figure(abs(amount))} {'lb' if imperial else 'kg'}"


@register.filter
def tens(kcal: float) -> str:
    return figure(round(kcal, -1))


@register.filter
def percent(share: float) -> int:
    return round(100 * share)


@register.filter
def plate_amounts(meal: DiaryMeal, units: str) -> list[str]:
    return [
        f"{dish.name}: {say_plate(dish, servings * meal.share, 0, units)}"
        for dish, servings in meal.planned.helpings
    ]
