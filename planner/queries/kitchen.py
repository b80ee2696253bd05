"""The freezer and the stock: their rows, and what the approved weeks since the stocktake do to them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from planner.core.dishes import Dish
from planner.core.kitchen import freezer, stock
from planner.core.kitchen.freezer import Box
from planner.core.kitchen.lots import Lot
from planner.core.kitchen.stock import Shopped
from planner.core.values import Notice
from planner.core.week.plan import Week
from planner.models import Household, PlanSession, Stocktake
from planner.queries.foods import shop_of
from planner.queries.meals import dishes_of
from planner.queries.pantry import pantry_of
from planner.queries.plans import LONGEST_RIVALRY, current, document_of
from planner.queries.request_cache import read_once

A_WEEK = timedelta(weeks=1)
_FIRST_LOOK_BACK = LONGEST_RIVALRY
"""For a household whose weeks were approved before the kitchen was counted."""


@dataclass(frozen=True)
class Books:
    stocktake: date
    sessions: list[PlanSession]
    """The approved weeks that the rows do not include, in order."""

    def before(self, day: date) -> list[PlanSession]:
        return [session for session in self.sessions if session.starts_on < day]

    def ending_before(self, day: date) -> list[PlanSession]:
        return [session for session in self.sessions if session.starts_on + A_WEEK <= day]


@read_once
def books_of(household: Household) -> Books:
    counted = Stocktake.objects.filter(household=household).values_list("date", flat=True).first()
    since = counted or household.today() - _FIRST_LOOK_BACK
    kind, state = PlanSession.Kind.WEEK, PlanSession.State.APPROVED
    if household.today() - since <= LONGEST_RIVALRY:  # Most pages have read these already.
        return Books(since, [each for each in current(household, kind, state) if each.starts_on >= since])
    weeks = household.plans.filter(kind=kind, state=state, starts_on__gte=since)
    return Books(since, list(weeks.defer("notes", "frozen_recipes").order_by("starts_on")))


def week_in(session: PlanSession) -> Week:
    return document_of(session, Week)


def boxes_after(household: Household, sessions: Sequence[PlanSession]) -> list[Box]:
    boxes = freezer.merged(Box.model_validate(row, from_attributes=True) for row in household.freezer.all())
    for session in sessions:
        boxes = freezer.after_week(boxes, week_in(session))
    return boxes


@read_once
def stored_lots(household: Household) -> list[Lot]:
    return [Lot(*row) for row in household.stock.order_by("id").values_list(*Lot._fields)]


def lots_after(household: Household, sessions: Sequence[PlanSession]) -> list[Lot]:
    lots = stored_lots(household)
    for session in sessions:
        lots = [lot for lot in lots if lot.good_until >= session.starts_on]
        lots = stock.after_week(lots, shopped_for(session), shop_of(household), pantry_of(household).staples)
    return lots


def freezer_for(session: PlanSession, dishes: Mapping[int, Dish]) -> dict[int, float]:
    """What this week may take: what earlier ones leave, and what it has itself frozen by now."""
    household, start = session.household, session.starts_on
    books = books_of(household)
    boxes = boxes_after(household, books.ending_before(start))
    for lived in books.sessions:
        if lived.pk in (session.pk, session.replaces_id):
            boxes += freezer.put_in(week_in(lived), household.today())
    if not boxes:
        return {}
    later = [week_in(each) for each in books.sessions if each.starts_on >= start + A_WEEK]
    return freezer.free_servings(boxes, later, dishes, start)


def freezer_shortfalls(session: PlanSession, week: Week) -> list[Notice]:
    if not (thawed := freezer.taken_out(week)):
        return []
    household = session.household
    free = freezer_for(session, dishes_of(household, thawed))
    return freezer.shortfalls(week, free, household.today())


@read_once
def stock_for(household: Household, start: date) -> list[Lot]:
    """What a week from this date finds at home. Of a week before the stocktake, that is no longer known."""
    books = books_of(household)
    lots = lots_after(household, books.ending_before(start)) if start >= books.stocktake else []
    return [lot for lot in lots if lot.good_until >= start]


def shopped_for(session: PlanSession) -> Shopped:
    """The shopping is taken to be done by the week's first day."""
    household, start = session.household, session.starts_on
    events = session.events.order_by("revision").values_list("revision", "created_at")
    changes = [revision for revision, at in events if revision and household.date_at(at) >= start]
    return Shopped(
        week=week_in(session),
        planned=document_of(session, Week, changes[0] - 1) if changes else None,
        ticked=ticked_for(session),
        gone={key for key, day in pantry_of(household).gone_on.items() if day >= start},
    )


def ticked_for(session: PlanSession) -> dict[str, float]:
    """Grams by food."""
    start, grams = session.starts_on, defaultdict[str, float](float)
    purchases = session.household.purchases.filter(
        withdrawn=False, last_day__gte=start, first_day__lt=start + A_WEEK
    )
    for purchase in purchases:
        sizes = purchase.by_date
        grams[purchase.item_key] += sum(sizes[day] for day in sizes if start <= day < start + A_WEEK)
    return dict(grams)
