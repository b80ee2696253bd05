"""The freezer and the stock as they are today, for their pages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from planner.core.dishes import Dish
from planner.core.i18n import listed, uncapitalised
from planner.core.kitchen import freezer, stock
from planner.core.kitchen.amounts import say_lots
from planner.core.kitchen.cookable import cookable
from planner.core.kitchen.freezer import Box
from planner.core.kitchen.lots import Lot
from planner.core.kitchen.taste import Taste
from planner.core.people import Eater
from planner.core.safety import Restrictions
from planner.core.text import fold
from planner.core.vocabulary import slot_name
from planner.core.week.context import WeekContext
from planner.core.week.plan import Slot, Week
from planner.core.week.portions.diner import diners_of
from planner.core.week.portions.seating import Seating
from planner.core.week.portions.thawing import is_enough_for
from planner.core.week.reasons import why_chosen
from planner.models import Household, PlanSession
from planner.queries.foods import book_of, safe_products_of, shop_of
from planner.queries.kitchen import (
    books_of,
    boxes_after,
    lots_after,
    shopped_for,
    stock_for,
    ticked_for,
    week_in,
)
from planner.queries.meals import dishes_of
from planner.queries.members import eaters_of, members_of, restricted_eater
from planner.queries.pantry import pantry_of
from planner.queries.tastes import latest_verdicts, tastes_of

A_DAY = timedelta(days=1)
MOST_COOKABLE = 12
MOST_GLANCED = 8


@dataclass(frozen=True)
class FreezerItem:
    box: Box
    dish: Dish
    dangers: list[str]
    remark: str

    @property
    def one_less(self) -> str:
        return f"{max(0, self.box.servings - 1):g}"


@dataclass(frozen=True)
class StockItem:
    key: str
    name: str
    amount: str
    since: date
    good_until: date
    is_perishable: bool


@dataclass(frozen=True)
class Suggestion:
    dish: Dish
    has: str
    missing: str


def table_context(household: Household, dishes: dict[int, Dish], start: date) -> WeekContext:
    """Who eats here and what they like, without the history that planning needs."""
    pantry = pantry_of(household)
    return WeekContext(
        week_start=start,
        dishes=dishes,
        eaters=eaters_of(household),
        rules=household.rules,
        safe_products=safe_products_of(household),
        use_up=pantry.use_up,
        shop=shop_of(household),
        staples=pantry.staples,
        tastes=tastes_of(household),
    )


def food_name(household: Household, key: str) -> str:
    food = book_of(household).food(key)
    return food.label_for(household.food_names) if food else key


def reasons_for(session: PlanSession, week: Week, slot: Slot) -> list[str]:
    if not slot.meal_id or slot.leftovers:
        return []
    household = session.household
    verdicts = latest_verdicts(household, slot.meal_id)
    context = WeekContext(
        week_start=week.week_start,
        dishes=week.dishes,
        eaters=list(map(restricted_eater, members_of(household))),
        rules=household.rules,
        use_up=pantry_of(household).use_up,
        shop=shop_of(household),
        stock=stock_for(household, week.week_start),
        tastes={slot.meal_id: Taste(loved=tuple(pk for pk in verdicts if verdicts[pk] == "loved"))},
    )
    return why_chosen(week, slot, context, lambda key: _in_a_sentence(household, key))


def boxes_today(household: Household) -> list[Box]:
    books, today = books_of(household), household.today()
    finished = books.ending_before(today)
    boxes = boxes_after(household, finished)
    # A week's first cooking day can be its eve.
    for session in books.before(today + 2 * A_DAY)[len(finished) :]:
        boxes = freezer.after_week(boxes, week_in(session), today)
    return [box for box in boxes if box.servings > 0]


def freezer_items(household: Household) -> list[FreezerItem]:
    if not (boxes := boxes_today(household)):
        return []
    today, planned = household.today(), _meals_from_the_freezer(household)
    context = table_context(household, dishes_of(household, {box.meal_id for box in boxes}), today)

    def item(box: Box, dish: Dish) -> FreezerItem:
        dangers = [
            _("For %(who)s: it %(reason)s.") % {"who": eater.name, "reason": conflict.reason}
            for eater in context.eaters
            for conflict in _own_restrictions(context, eater).conflicts(dish.composition)[:1]
        ]
        if not box.is_as_recipe(dish):
            dangers.append(_("The recipe has changed since. This may hold what it no longer lists."))
        if box.is_too_old(today):
            remark = _("Over three months old, so it is no longer planned.")
        else:
            meals = planned[dish.id]
            remark = _("Planned for %(meals)s") % {"meals": listed(meals)} if meals else ""
        return FreezerItem(box, dish, dangers, remark)

    return [item(box, context.dishes[box.meal_id]) for box in boxes if box.meal_id in context.dishes]


def _own_restrictions(context: WeekContext, eater: Eater) -> Restrictions:
    return Restrictions(eater.allergies, eater.diet, context.safe_products, eater.hazards)


def _meals_from_the_freezer(household: Household) -> dict[int | None, list[str]]:
    meals = defaultdict(list)
    for week in map(week_in, books_of(household).sessions):
        for slot in week.slots:
            if slot.from_freezer and not freezer.is_done(week, slot, household.today()):
                meals[slot.meal_id].append(slot_name(*slot.key))
    return meals


def freezer_choices(week: Week, slot: Slot, context: WeekContext) -> list[tuple[Dish, float]]:
    """What there is enough of for this meal, with the servings that are free."""
    if not context.freezer:
        return []
    seating = Seating(week, context, diners_of(context, week.seed))
    found = ((context.dishes[meal_id], servings) for meal_id, servings in context.freezer.items())
    return [
        (dish, servings)
        for dish, servings in found
        if not (slot.from_freezer and slot.meal_id == dish.id)
        and context.shared.allows(dish.composition)
        and is_enough_for(slot.cleared().replace(meal_id=dish.id, sides=dish.sides), week.slots, seating)
    ]


def spare_lots(household: Household) -> list[Lot]:
    """What is in, or will be, beyond what this week's meals need."""
    today = household.today()
    lots = lots_after(household, books_of(household).before(today + A_DAY))
    return [lot for lot in lots if lot.good_until >= max(today, lot.since)]


def stock_items(household: Household, lots: Sequence[Lot]) -> list[StockItem]:
    """One for each food, the first to spoil first."""
    book, shop = book_of(household), shop_of(household)
    items = [
        StockItem(
            key=key,
            name=food.label_for(household.food_names),
            amount=say_lots(food, same, shop, household.units),
            since=min(lot.since for lot in same),
            good_until=same[0].good_until,
            is_perishable=shop.offer(key).perishable or shop.offer(key).fresh,
        )
        for key, same in stock.by_food(lots).items()
        if (food := book.food(key))
    ]
    return sorted(items, key=lambda item: (item.good_until, fold(item.name)))


def worth_a_glance(household: Household, start: date) -> list[StockItem]:
    """The dearest of what will not keep. All of it would be a chore, and the list asks about the rest."""
    shop, lots = shop_of(household), stock_for(household, start)
    spoiling = WeekContext(start, {}, shop=shop, stock=lots).spoiling
    by_price = sorted(
        spoiling, key=lambda key: -spoiling[key] * shop.offer(key).price / shop.offer(key).pack_g
    )
    return stock_items(household, [lot for lot in lots if lot.food_key in by_price[:MOST_GLANCED]])


def suggestions_for(household: Household, meal_type: str) -> list[Suggestion]:
    context = table_context(household, dishes_of(household), household.today())
    servings = max(1, sum(eater.portion for eater in context.eaters))

    def names(keys: list[str]) -> str:
        return listed([_in_a_sentence(household, key) for key in keys]) if keys else ""

    found = cookable(meal_type, _at_home(household), servings, context, _skipped(household))[:MOST_COOKABLE]
    return [Suggestion(each.dish, names(each.has), names(each.missing)) for each in found]


def _skipped(household: Household) -> dict[int, float]:
    """The dishes that this week was shopped for and no longer cooks, with their servings."""
    books, today = books_of(household), household.today()
    weeks = map(shopped_for, books.before(today + A_DAY)[len(books.ending_before(today)) :])
    return {
        cook.meal_id: cook.servings
        for shopped in weeks
        for cook in (shopped.planned or shopped.week).cooks
        if all(cook.meal_id != kept.meal_id for kept in shopped.week.cooks)
    }


def _at_home(household: Household) -> dict[str, float]:
    """Grams by food: what is spare, what was bought for meals not yet cooked, and what is to be used up."""
    today, grams = household.today(), defaultdict[str, float](float)
    for lot in spare_lots(household):
        if lot.is_there(today):
            grams[lot.food_key] += lot.grams
    books, staples = books_of(household), pantry_of(household).staples
    for session in books.sessions[len(books.ending_before(today)) :]:
        if session.starts_on <= today:
            lots, shopped = stock_for(household, session.starts_on), shopped_for(session)
            for key, amount in stock.uncooked(lots, shopped, shop_of(household), staples, today).items():
                grams[key] = max(grams[key], amount)
        else:
            for key, amount in ticked_for(session).items():
                grams[key] += amount
    return grams | dict.fromkeys(pantry_of(household).use_up, float("inf"))


def _in_a_sentence(household: Household, key: str) -> str:
    """Without what follows a comma, which would read as the next food of a list."""
    return uncapitalised(food_name(household, key).partition(",")[0].partition(" (")[0])
