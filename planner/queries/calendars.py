"""An account's approved meals and workouts, as the events of a calendar."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.translation import gettext as _

from planner.core.week.plan import Week
from planner.core.week.timing import meal_time
from planner.models import Account, Household, Member, PlanSession
from planner.queries.days import approved_days, day_of, problems_of_day
from planner.queries.members import members_of, own_member
from planner.queries.training import approved_workout, workouts_between
from planner.queries.unsafe import marks_in
from planner.queries.week_grid import Cell, grid_of
from planner.queries.week_outline import cell_notes, made_on_cooking_days, slot_text
from planner.queries.weeks import approved_weeks, problems_of, week_of

BACK, AHEAD = timedelta(weeks=5), timedelta(weeks=53)
MEAL_LENGTHS = {
    "breakfast": timedelta(minutes=30),
    "lunch": timedelta(minutes=45),
    "dinner": timedelta(hours=1),
}


@dataclass(frozen=True)
class CalendarEvent:
    uid: uuid.UUID
    start: date | datetime
    end: date | datetime
    summary: str
    description: str
    path: str
    unsafe: bool = False

    @property
    def title(self) -> str:
        """The mark comes first, since a calendar cuts a title short."""
        return f"⚠ {_('Not for everyone')} · {self.summary}" if self.unsafe else self.summary


def events_of(account: Account) -> list[CalendarEvent]:
    today = account.household.today()
    first, last = today - BACK, today + AHEAD
    weeks = approved_weeks(account.household, first, last)
    members = members_of(account.household)
    member = own_member(account)
    events = [event for session in weeks for event in _meals(session, members, member)]
    if member:
        events += map(_recipes, approved_days(account.household, first, last).filter(member=member))
        events += _workouts(member, first, last)
    return events


def _meals(session: PlanSession, members: Sequence[Member], reader: Member | None) -> Iterator[CalendarEvent]:
    household, week = session.household, week_of(session)
    troubled = problems_of(session, week)
    warnings = [_("Something has changed, and this week no longer suits everyone.")] if troubled else []
    for day in grid_of(week, members, unsafe=marks_in(session, week, troubled)):
        for cell in (cell for cell in day.cells if cell.dish or cell.slot.eating_out):
            meal_type = cell.slot.meal_type
            start = datetime.combine(day.date, meal_time(meal_type), ZoneInfo(household.time_zone))
            text, notes, anchor = _as_served_to(reader, week, cell)
            yield CalendarEvent(
                uid=_uid(household, day.date, meal_type),
                start=start,
                end=start + MEAL_LENGTHS[meal_type],
                summary=f"{cell.label}: {text}",
                description="\n".join([*warnings, *notes]),
                path=reverse("cook", args=[session.pk, *cell.slot.key]) + anchor,
                unsafe=cell.unsafe,
            )
    for on, dishes in made_on_cooking_days(week).items():
        yield CalendarEvent(
            # The eve of one week may also be a cooking day of the week before.
            uid=_uid(household, on, f"cooking for {week.week_start}"),
            start=on,
            end=on + timedelta(days=1),
            summary=_("Cooking day"),
            description="\n".join([*warnings, dishes]),
            path=reverse("week-prep", args=[session.pk, on]),
        )


def _as_served_to(reader: Member | None, week: Week, cell: Cell) -> tuple[str, list[str], str]:
    """A meal's title, its notes and its place on the cooking page, which are of the reader's own dish."""
    slot = cell.slot
    plates = [plate for plate in slot.plates if reader and plate.member_id == reader.pk]
    main = next((plate for plate in plates if plate.role == "main"), None)
    if main is None or main.meal_id == slot.meal_id:
        return slot_text(week, slot), cell_notes(cell), ""
    sides = tuple(plate.meal_id for plate in plates if plate is not main)
    own = slot_text(week, slot.replace(meal_id=main.meal_id, sides=sides, source=main.source))
    shared = _("The shared dish: %(dish)s") % {"dish": slot_text(week, slot)}
    return own, [shared, *cell_notes(cell)], f"#dish-{main.meal_id}"


def _recipes(session: PlanSession) -> CalendarEvent:
    """A day of new recipes stands beside the household's meals, not over them."""
    day, recipes = session.starts_on, day_of(session)
    warnings = [problem.message for problem in problems_of_day(session, recipes)]
    dishes = [f"{budget.label}: {meal.recipe.name}" for budget, meal in recipes.served]
    return CalendarEvent(
        uid=_uid(session.household, day, f"recipes {session.member_id}"),
        start=day,
        end=day + timedelta(days=1),
        summary=_("Your day of new recipes"),
        description="\n".join([*warnings, *dishes]),
        path=session.get_absolute_url(),
        unsafe=bool(warnings),
    )


def _workouts(member: Member, first: date, last: date) -> Iterator[CalendarEvent]:
    """A programme names no hour, so a workout stands at the top of its day."""
    if (session := approved_workout(member)) is None:
        return
    for day, workout in workouts_between(member, first, last):
        values = {"name": workout.day_name, "minutes": workout.total_duration_minutes}
        yield CalendarEvent(
            uid=_uid(member.household, day, f"workout {member.pk}"),
            start=day,
            end=day + timedelta(days=1),
            summary=_("Workout: %(name)s, %(minutes)s min") % values,
            description="\n".join(exercise.name for exercise in workout.exercises),
            path=session.get_absolute_url(),
        )


def _uid(household: Household, day: date, what: str) -> uuid.UUID:
    """The same for a date and meal whichever plan fills it, so that a change moves the event."""
    return uuid.uuid5(
        uuid.NAMESPACE_URL, f"weekplate:{household.pk}:{household.created_at.timestamp()}:{day}:{what}"
    )
