"""A week in words, for mail and the fridge. It holds no numbers, since the whole household reads it."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.core.vocabulary import MEAL_TYPES
from planner.core.week.plan import Slot, Week
from planner.models import PlanSession
from planner.queries.plans import Section, warning_sections
from planner.queries.weeks import problems_of, week_of


def week_title(session: PlanSession) -> str:
    return _("Week of %(date)s") % {"date": date_format(session.starts_on, "MONTH_DAY_FORMAT")}


def slot_text(week: Week, slot: Slot) -> str:
    if slot.eating_out:
        return _("Eating out")
    if slot.meal_id is None:
        return _("Nothing planned")
    name = week.dishes[slot.meal_id].name
    if slot.side_id:
        name = _("%(dish)s, with %(side)s") % {"dish": name, "side": week.dishes[slot.side_id].name}
    return _("%(dish)s (leftovers)") % {"dish": name} if slot.leftovers else name


def week_outline(session: PlanSession) -> list[Section]:
    week = week_of(session)
    return warning_sections(problems_of(session, week)) + [
        Section(
            f"{date_format(week.date_of(day), 'l')} {date_format(week.date_of(day), 'MONTH_DAY_FORMAT')}",
            [(_(MEAL_TYPES[s.meal_type]), slot_text(week, s)) for s in week.slots if s.day_index == day],
        )
        for day in week.day_order
    ]
