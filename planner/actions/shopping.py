"""Own items, the pantry, own prices and the order of aisles."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload, update_household
from planner.core.errors import Refused, TooLarge
from planner.core.foods.shop import Listing
from planner.core.shopping.summing import as_bought
from planner.models import Household, OwnItem
from planner.queries.foods import book_of
from planner.queries.shopping import OWN_ITEMS_LINGER

MOST_OWN_ITEMS = 200
USE_UP_FOR = timedelta(weeks=2)


@transaction.atomic
def add_own_item(household: Household, text: str) -> OwnItem:
    lock_and_reload(household)
    _remove_own_items(household, ticked_at__lt=timezone.now() - OWN_ITEMS_LINGER)
    if household.own_items.count() >= MOST_OWN_ITEMS:
        raise TooLarge(
            _("A list can have %(limit)s items of your own. Remove some first.") % {"limit": MOST_OWN_ITEMS}
        )
    return household.own_items.create(text=" ".join(text.split()))


def remove_own_item(household: Household, item_id: int) -> None:
    _remove_own_items(household, pk=item_id)


@transaction.atomic
def _remove_own_items(household: Household, **which: Any) -> None:
    items = household.own_items.filter(**which)
    household.purchases.filter(item_key__in=[item.key for item in items.defer("text")]).delete()
    items.delete()


def set_staple(household: Household, food_key: str, always_in: bool) -> None:
    _note(household, food_key, staple=always_in)


def set_use_up(household: Household, food_key: str, wanted: bool) -> None:
    """It lapses by itself, since half a cabbage does not last for ever."""
    _note(household, food_key, use_up_until=household.today() + USE_UP_FOR if wanted else None)


def set_price(household: Household, region: str, food_key: str, listing: Listing) -> None:
    key = _bought_key(household, food_key)
    household.own_prices.update_or_create(region=region, food_key=key, defaults=listing._asdict())


def forget_price(household: Household, food_key: str) -> None:
    household.own_prices.filter(region=household.region, food_key=food_key).delete()


@transaction.atomic
def place_aisle(household: Household, aisle: str, placed: bool) -> None:
    """Make it the next on the household's walk, or with `placed` off, leave it to the usual order."""
    lock_and_reload(household)
    order = [*household.aisle_order, aisle]
    update_household(household, aisle_order=[key for key in order if placed or key != aisle])


def _note(household: Household, food_key: str, **fields: Any) -> None:
    household.pantry.update_or_create(food_key=_bought_key(household, food_key), defaults=fields)


def _bought_key(household: Household, food_key: str) -> str:
    book = book_of(household)
    food = book.food(food_key)
    if food is None:
        raise Refused(_("That food is not known."), "unknown_food")
    return as_bought(food, book)[0].key
