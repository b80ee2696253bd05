"""What a household has bought, as its lists count it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from uuid import UUID

from django.db.models import Q

from planner.core.shopping.purchases import Cover, Sizes, cover_of
from planner.models import Household, OwnItem, Purchase
from planner.queries.request_cache import read_once
from planner.queries.weeks import SIX_DAYS

# Stands for the purchase of an own item that came ticked from an archive or an earlier release.
_UNRECORDED = UUID(int=0)


@read_once
def purchases_near(household: Household, first: date, last: date) -> list[Purchase]:
    """All that can bear on a list of these dates, withdrawn or not, in the order in which they arrived."""
    last = min(last, date.max - SIX_DAYS) + SIX_DAYS
    near = Q(first_day__lte=last, last_day__gte=first - SIX_DAYS)
    return list(household.purchases.filter(near | Q(item_key__startswith=OwnItem.KEY_PREFIX)).order_by("id"))


def covers_for(household: Household, listed: set[date], around: set[date]) -> Callable[[str, Sizes], Cover]:
    """Given an item's key and its needs on the dates `around`, which are the whole weeks of the list."""
    by_key = defaultdict(list)
    for purchase in purchases_near(household, min(listed), max(listed)):
        by_key[purchase.item_key].append(purchase)

    def cover(key: str, needs: Sizes) -> Cover:
        standing = [
            (purchase.uid, sizes)
            for purchase in by_key[key]
            if not purchase.withdrawn
            and (sizes := {day: size for day, size in purchase.by_date.items() if day in around})
        ]
        return _with_others(cover_of(needs, listed, standing), by_key[key])

    return cover


def own_item_cover(household: Household, first: date, last: date, item: OwnItem) -> Cover:
    purchases = [each for each in purchases_near(household, first, last) if each.item_key == item.key]
    standing = [each.uid for each in purchases if not each.withdrawn]
    if item.ticked_at and not standing:
        standing = [_UNRECORDED]
    return _with_others(Cover(shares=tuple((uid, 0) for uid in standing)), purchases)


def _with_others(cover: Cover, purchases: list[Purchase]) -> Cover:
    return replace(cover, others=tuple(each.uid for each in purchases if each.uid not in cover.ids))
