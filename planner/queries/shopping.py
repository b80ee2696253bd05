"""A household's shopping list, with its ticks, for a plan or a range of dates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from planner.core.day.plan import Day
from planner.core.foods.products import product_key
from planner.core.foods.shop import FROM_THE_TAP
from planner.core.shopping import Batch
from planner.core.shopping.hints import hint
from planner.core.shopping.purchases import needs_by_date
from planner.core.values import Notice
from planner.core.vocabulary import AISLES
from planner.core.week.plan import Week
from planner.core.week.serving_sizes import Apart
from planner.models import Household, OwnItem, PlanSession
from planner.queries.days import (
    approved_days,
    approved_recipes,
    batches_of_day,
    day_title,
)
from planner.queries.foods import safe_products_of, shop_of
from planner.queries.pantry import pantry_of
from planner.queries.plans import current
from planner.queries.prices import Estimate, estimate, shelf_label
from planner.queries.purchases import covers_for, own_item_cover
from planner.queries.request_cache import read_once
from planner.queries.shopping_rows import Row, TickBox, build_rows, buyer, lacking, meal_label
from planner.queries.shopping_stock import less_stock
from planner.queries.unsafe import problems_in
from planner.queries.weeks import SIX_DAYS, approved_weeks, coming_weeks, week_of

LONGEST_DAYS = 62
ONE_DAY = timedelta(days=1)
OWN_ITEMS_LINGER = timedelta(days=1)
SHOPS_AHEAD = timedelta(days=2)


class Span(NamedTuple):
    first: date
    last: date

    @classmethod
    def week_from(cls, start: date) -> "Span":
        return cls(start, start + SIX_DAYS)

    @property
    def dates(self) -> set[date]:
        return {self.first + timedelta(days) for days in range((self.last - self.first).days + 1)}


@dataclass(frozen=True)
class ShoppingList:
    span: Span
    rows: list[Row]
    """In the order in which the household walks its shop."""
    estimate: Estimate
    bare: list[Batch]
    """Meals without ingredients."""
    weeks: list[tuple[PlanSession, Week]]
    days: Sequence[PlanSession] = ()

    @cached_property
    def aisles(self) -> list[tuple[str, list[Row]]]:
        aisles = groupby((row for row in self.rows if not row.is_to_check), lambda row: row.item.aisle)
        return [(_(AISLES[key]), list(rows)) for key, rows in aisles]

    @cached_property
    def staples(self) -> list[Row]:
        return [row for row in self.rows if row.is_to_check and row.item.key not in FROM_THE_TAP]

    @cached_property
    def without_ingredients(self) -> list[str]:
        return list(map(meal_label, self.bare))

    @cached_property
    def problems(self) -> list[tuple[PlanSession, list[Notice]]]:
        found = [(session, problems_in(session)) for session, _week in self.weeks]
        found += [(session, _day_problems(session)) for session in self.days]
        return [(session, notices) for session, notices in found if notices]


def list_for_week(session: PlanSession) -> ShoppingList:
    """Of this plan alone, approved or not."""
    return _list(session.household, Span.week_from(session.starts_on), [session], [])


def list_for_dates(household: Household, span: Span) -> ShoppingList:
    """Of everything that is approved for these dates."""
    is_recent = span.first >= household.today() - SIX_DAYS
    if is_recent:
        weeks = _approved(household, PlanSession.Kind.WEEK, span.first - SIX_DAYS, span.last)
    else:
        weeks = list(approved_weeks(household, *span))
    edges = [*span, *(day for session in weeks for day in Span.week_from(session.starts_on))]
    whole = Span(min(edges), max(edges))
    # The last dinner is cooked for the next day's leftovers too, so it matters who eats those.
    longer = Span(whole.first, min(whole.last, date.max - ONE_DAY) + ONE_DAY)
    if is_recent:
        days = _approved(household, PlanSession.Kind.DAY, *longer)
    else:
        days = list(approved_days(household, *longer))
    apart = sorted((day.starts_on, day.member_id) for day in days if day.member_id)
    besides = approved_recipes(household, [day for day in days if day.starts_on <= whole.last])
    found = _list(household, span, weeks, besides, apart, whole)
    return replace(found, days=[day for day in days if span.first <= day.starts_on <= span.last])


def _approved(household: Household, kind: str, first: date, last: date) -> list[PlanSession]:
    return [s for s in current(household, kind, PlanSession.State.APPROVED) if first <= s.starts_on <= last]


def list_for_day(session: PlanSession, day: Day) -> ShoppingList:
    """Of this day of recipes alone, approved or not."""
    on = session.starts_on
    return _list(session.household, Span(on, on), [], batches_of_day(day, on))


def usual_span(household: Household) -> Span | None:
    """The approved week that a person most likely shops for: this one, until the next is near."""
    today = household.today()
    starts = [session.starts_on for session in coming_weeks(household)[:2]]
    near = [start for start in starts if start <= today + SHOPS_AHEAD]
    return Span.week_from(near[-1] if near else starts[0]) if starts else None


@read_once
def own_items(household: Household) -> list[OwnItem]:
    lately = timezone.now() - OWN_ITEMS_LINGER
    return [item for item in household.own_items.all() if not item.ticked_at or item.ticked_at > lately]


def own_boxes(household: Household, span: Span) -> list[tuple[OwnItem, TickBox]]:
    return [
        (item, TickBox(item.key, own_item_cover(household, *span, item))) for item in own_items(household)
    ]


def _list(
    household: Household,
    span: Span,
    sessions: Sequence[PlanSession],
    besides: list[Batch],
    apart: Apart = (),
    whole: Span | None = None,
) -> ShoppingList:
    """`whole` is the span with the rest of its weeks, whose purchases and changes it shares."""
    weeks, walk = [(session, week_of(session)) for session in sessions], [*household.aisle_order, *AISLES]
    whole, dates = whole or span, span.dates
    rows, bare = build_rows(dates, sessions, [b for b in besides if b.date in dates], apart, household)
    if whole == span:
        rows = around = less_stock(rows, rows, household, whole.first)
    else:
        around = build_rows(whole.dates, sessions, besides, apart, household)[0]
        rows, around = [less_stock(each, around, household, whole.first) for each in (rows, around)]
    rows = _marked(_with_purchases(rows, around, household, span, whole), household)
    rows = sorted(rows, key=lambda row: walk.index(row.item.aisle))
    return ShoppingList(span, rows, estimate(rows, shop_of(household)), bare, weeks)


def _with_purchases(
    rows: list[Row], around: list[Row], household: Household, span: Span, whole: Span
) -> list[Row]:
    covers, buy = covers_for(household, span.dates, whole.dates), buyer(household)
    in_weeks = {row.item.key: row for row in around}

    def covered(row: Row) -> Row:
        item, weekly = row.item, in_weeks[row.item.key]
        cover = covers(item.key, {**needs_by_date(weekly.item), **needs_by_date(item)})
        rest = buy(lacking(item, cover)) if cover.unticked().have else None
        return replace(row, cover=cover, rest=rest, change=weekly.change)

    return list(map(covered, rows))


def _day_problems(session: PlanSession) -> list[Notice]:
    """Without its dishes, which the household's other adults may not see."""
    message = _("%(day)s: a recipe no longer suits their allergies or diet.") % {"day": day_title(session)}
    return [Notice(code="unsafe", message=message)] if problems_in(session) else []


def _marked(rows: list[Row], household: Household) -> list[Row]:
    pantry, shop = pantry_of(household), shop_of(household)
    safe_foods = {food_key for food_key, _doubt in safe_products_of(household)}

    def marked(row: Row) -> Row:
        item, staple = row.item, pantry.always_has(row.item.food)
        keys = [key for use in item.uses for key in (use.line.food_key, product_key(use.line))]
        return replace(
            row,
            staple=staple,
            hint="" if staple else hint(item, shop.offer(item.key)),
            price=shelf_label(item.key, shop, row.units) if item.food else "",
            use_up=item.key in pantry.use_up,
            safe_product=not safe_foods.isdisjoint([item.key, *keys]),
        )

    return list(map(marked, rows))
