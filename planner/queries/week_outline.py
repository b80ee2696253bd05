"""A week in words, for mail and the fridge. It holds no calories, since the whole household reads it."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.core.foods.shop import money
from planner.core.i18n import listed
from planner.core.week.plan import Slot, Week
from planner.core.week.pots import cooking_days, origin_of
from planner.core.week.timing import say_minutes
from planner.models import PlanSession
from planner.queries.foods import shop_of
from planner.queries.members import members_of
from planner.queries.plans import Section, warning_sections
from planner.queries.week_grid import Cell, grid_of
from planner.queries.weeks import problems_of, summary_in, week_of


def week_title(session: PlanSession) -> str:
    return _("Week of %(date)s") % {"date": date_format(session.starts_on, "MONTH_DAY_FORMAT")}


def slot_text(week: Week, slot: Slot) -> str:
    """Short enough for a calendar's title."""
    text, origin = _served(week, slot), origin_of(week, slot)
    if origin and origin.from_freezer:
        return _("%(dish)s (from the freezer)") % {"dish": text}
    return _("%(dish)s (leftovers)") % {"dish": text} if origin and not origin.is_batch else text


def _served(week: Week, slot: Slot) -> str:
    if slot.eating_out:
        return _("Eating out")
    if slot.meal_id is None:
        return _("Nothing planned")
    name = week.dishes[slot.meal_id].name
    if slot.sides:
        name = _("%(dish)s, with %(side)s") % {
            "dish": name,
            "side": listed([week.dishes[side].name for side in slot.sides]),
        }
    return name


def cell_notes(cell: Cell) -> list[str]:
    """Where its food comes from or goes, and who has something else."""
    second = [f"{helping.who}: {helping.dish.name}" for helping in cell.second_dishes]
    return list(filter(None, [cell.origin.text if cell.origin else cell.extra, *second]))


def made_on_cooking_days(week: Week) -> dict[date, str]:
    return {
        day: listed(list(dict.fromkeys(week.dishes[cook.meal_id].name for cook in cooks)))
        for day, cooks in cooking_days(week).items()
    }


def week_outline(session: PlanSession) -> list[Section]:
    week, today = week_of(session), session.household.today()
    rows = {day: [(_("Cooking day"), dishes)] for day, dishes in made_on_cooking_days(week).items()}
    for day in grid_of(week, members_of(session.household)):
        if day.date >= today or any(cell.slot.meal_ids for cell in day.cells):
            rows.setdefault(day.date, []).extend((cell.label, _in_full(week, cell)) for cell in day.cells)
    return [*warning_sections(problems_of(session, week)), *_in_short(session, week)] + [
        Section(f"{date_format(day, 'l')} {date_format(day, 'MONTH_DAY_FORMAT')}", rows[day])
        for day in sorted(rows)
    ]


def _in_short(session: PlanSession, week: Week) -> list[Section]:
    if not week.cooks:
        return []
    summary, region = summary_in(session.household, week), shop_of(session.household).region
    rows = [(_("To cook"), str(summary.cooks)), (_("Work"), say_minutes(summary.active_minutes))]
    if summary.foods:
        rows.append((_("Cost"), _("About %(cost)s (estimate)") % {"cost": money(summary.cost, region)}))
    return [Section(_("The week in short"), rows)]


def _in_full(week: Week, cell: Cell) -> str:
    return " · ".join([_served(week, cell.slot), *cell_notes(cell)])
