"""Putting things into the freezer and the stock by hand, taking them out, and the stocktake."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.week.weeks import refit_week
from planner.core.errors import Refused, TooLarge
from planner.core.kitchen.freezer import Box, contents_of, merged
from planner.core.kitchen.lots import Lot
from planner.models import FreezerBox, Household, StockLot, Stocktake
from planner.queries.foods import book_of
from planner.queries.kitchen import A_WEEK, books_of, boxes_after, lots_after
from planner.queries.kitchen_pages import boxes_today
from planner.queries.meals import dishes_of
from planner.queries.weeks import open_weeks, week_of

MOST_ROWS = 500


def take_stock(household: Household) -> None:
    """Under the household's lock: write what the finished weeks have left, so that no read goes far back."""
    books = books_of(household)
    finished = books.ending_before(household.today())
    counted_on = finished[-1].starts_on + A_WEEK if finished else books.stocktake
    if finished:
        boxes, lots = boxes_after(household, finished), lots_after(household, finished)
        meals = set(
            household.meals.filter(pk__in=[box.meal_id for box in boxes]).values_list("pk", flat=True)
        )
        household.freezer.all().delete()
        FreezerBox.objects.bulk_create(
            FreezerBox(household=household, **box.model_dump())
            for box in boxes
            if box.meal_id in meals and (box.servings > 0 or box.frozen_on >= counted_on - A_WEEK)
        )
        household.stock.all().delete()
        StockLot.objects.bulk_create(
            StockLot(household=household, **lot._asdict()) for lot in lots if lot.good_until >= counted_on
        )
    Stocktake.objects.update_or_create(household=household, defaults={"date": counted_on})


@transaction.atomic
def freeze(household: Household, meal_id: int, servings: float, frozen_on: date) -> None:
    lock_and_reload(household)
    if not (dish := dishes_of(household, [meal_id]).get(meal_id)):
        raise Refused(_("That dish is not in your library."), "unknown_meal")
    if frozen_on > household.today():
        raise Refused(_("That day has not come yet."), "invalid")
    _refuse_if_full(household.freezer.count())
    take_stock(household)
    _add(household, Box(meal_id=meal_id, frozen_on=frozen_on, servings=servings, contents=contents_of(dish)))


@transaction.atomic
def take_out(household: Household, meal_id: int, frozen_on: date, leaving: float = 0) -> None:
    """It names what is left and not what is taken, so a second tap takes nothing more."""
    lock_and_reload(household)
    take_stock(household)
    for box in boxes_today(household):
        if (box.meal_id, box.frozen_on) == (meal_id, frozen_on) and 0 <= leaving < box.servings:
            _add(household, box.replace(servings=leaving - box.servings))
    follow_the_freezer(household)


@transaction.atomic
def add_stock(household: Household, food_key: str, grams: float, good_until: date) -> None:
    lock_and_reload(household)
    today = household.today()
    if book_of(household).food(food_key) is None:
        raise Refused(_("That food is not known."), "unknown_food")
    if good_until < today:
        raise Refused(_("That day has passed. Give the last day on which the food is good."), "invalid")
    take_stock(household)
    household.stock.filter(good_until__lt=today - A_WEEK).delete()
    _refuse_if_full(household.stock.count())
    same = household.stock.filter(food_key=food_key, since=today, good_until=good_until)
    total = grams + sum(same.values_list("grams", flat=True))
    same.delete()
    household.stock.create(**Lot(food_key, total, today, good_until)._asdict())


@transaction.atomic
def clear_stock(household: Household, food_keys: Iterable[str]) -> None:
    """None of these foods is left, nor will be of what was bought for this week."""
    lock_and_reload(household)
    take_stock(household)
    for key in filter(book_of(household).food, food_keys):
        household.stock.filter(food_key=key).delete()
        household.pantry.update_or_create(food_key=key, defaults={"gone_on": household.today()})


def follow_the_freezer(household: Household) -> None:
    """A proposal cooks afresh what is no longer there for it to thaw."""
    for session in open_weeks(household):
        if any(slot.from_freezer for slot in week_of(session).slots):
            transaction.on_commit(partial(refit_week, session, lambda old, new: old.slots != new.slots))


def _add(household: Household, box: Box) -> None:
    if not household.meals.filter(pk=box.meal_id).exists():
        return
    same = household.freezer.filter(meal=box.meal_id, frozen_on=box.frozen_on)
    (total,) = merged([box, *(Box.model_validate(row, from_attributes=True) for row in same)])
    same.delete()
    if total.servings:
        household.freezer.create(**total.model_dump())


def _refuse_if_full(rows: int) -> None:
    if rows >= MOST_ROWS:
        raise TooLarge(_("This list holds %(limit)s things. Remove some first.") % {"limit": MOST_ROWS})
