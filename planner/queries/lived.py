"""An approved week as it is lived: what has happened to it, and what has changed around it."""

from dataclasses import dataclass, replace
from typing import cast

from planner.core.values import Notice
from planner.core.week.context import WeekContext
from planner.core.week.edits.apply import changed_slots
from planner.core.week.lived.bought import needs_more
from planner.core.week.lived.explanation import tell
from planner.core.week.lived.outdated import outdated_people, outdated_recipes
from planner.core.week.lived.settled import fixed_dishes
from planner.core.week.notices import DATED, dated_notices
from planner.core.week.plan import SlotKey, Week
from planner.core.week.portions.diner import diners_of
from planner.models import MealEvent, PlanSession
from planner.queries.foods import safe_products_of, shop_of
from planner.queries.kitchen import freezer_shortfalls
from planner.queries.meals import recipes_of
from planner.queries.members import eaters_of
from planner.queries.plans import document_of, undoes_to
from planner.queries.request_cache import read_once
from planner.queries.weeks import SIX_DAYS, dates_context, problems_of, recipes_in, week_of


@dataclass(frozen=True)
class LastChange:
    event: MealEvent
    sentences: list[str]
    changed: set[SlotKey]
    can_be_undone: bool
    needs_more_food: bool


@read_once
def people_context(session: PlanSession) -> WeekContext:
    """Today's members and rules, without the cost of reading the library."""
    household = session.household
    return replace(
        dates_context(session),
        eaters=eaters_of(household, on=session.starts_on + SIX_DAYS / 2),
        rules=household.rules,
        safe_products=safe_products_of(household),
    )


def out_of_date(session: PlanSession, week: Week) -> list[Notice]:
    """What has changed since approval that is no danger, but that the remaining days should follow."""
    if not session.is_approved or session.starts_on + SIX_DAYS < session.household.today():
        return []
    context = people_context(session)
    library = recipes_of(session.household, week.dishes.keys() - fixed_dishes(week, context))
    return [
        *outdated_people(week, context),
        *outdated_recipes(recipes_in(session, week, library), library),
        *freezer_shortfalls(session, week),
    ]


def standing_notices(session: PlanSession, week: Week) -> list[Notice]:
    """The stored ones that still hold. Safety is left to `problems_of`, and days gone by need no notice."""
    stored = [notice for notice in week.notices if notice.code != "unsafe"]
    if not dates_context(session).has_passed(week.day_order[0]):
        return stored
    context = people_context(session).leaning(week.leanings)
    now = dated_notices(week, context, diners_of(context, week.seed))
    said = {notice.code for notice in stored}
    return [each for each in stored if each.code not in DATED] + [each for each in now if each.code in said]


def changed_in_proposal(session: PlanSession, week: Week) -> set[SlotKey]:
    """By the last change that can be undone, or by replacing dishes that no longer suited."""
    if not session.is_proposed or session.revision < 2:
        return set()
    if earlier := undoes_to(session):
        return changed_slots(document_of(session, Week, earlier), week)
    changed = changed_slots(before := document_of(session, Week, session.revision - 1), week)
    return changed if changed and problems_of(session, before) else set()


def last_event(session: PlanSession) -> MealEvent | None:
    return session.events.filter(revision__lte=session.revision).order_by("-revision").first()


def is_of_today(event: MealEvent, session: PlanSession) -> bool:
    return session.household.date_at(event.created_at) >= session.household.today()


def can_be_undone(event: MealEvent, session: PlanSession) -> bool:
    """Bringing a week up to date can, unless it replaced what is still unsafe or took a corrected recipe.

    The week no longer has that recipe as it was.
    """
    if event.kind != MealEvent.Kind.UPDATED:
        return True
    before, now = document_of(session, Week, event.revision - 1), week_of(session)
    kept = before.dishes.keys() & now.dishes.keys()
    is_alike = all(before.dishes[each].composition == now.dishes[each].composition for each in kept)
    return is_alike and not problems_of(session, before)


def last_change(session: PlanSession, week: Week) -> LastChange | None:
    """The newest event of an approved week, on the day on which someone entered it."""
    event = last_event(session) if session.is_approved else None
    if not event or not is_of_today(event, session):
        return None
    before = document_of(session, Week, event.revision - 1)
    context = replace(people_context(session), shop=shop_of(session.household))
    key = cast("SlotKey", (event.date.weekday(), event.meal_type))
    short = [notice for notice in week.notices if notice.code == "pot_short" and notice not in before.notices]
    return LastChange(
        event,
        tell(event.kind, key, before, week, context) + [each.message for each in short],
        {each for each in changed_slots(before, week) if week.slot(each).status == "planned"},
        can_be_undone(event, session),
        needs_more(before, week),
    )
