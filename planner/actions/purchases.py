"""Ticking a line of the list records a purchase, and unticking it withdraws some.

A purchase is only ever added, and then withdrawn for good. So the same ticks leave the same list in whatever
order, and however often, they arrive.
"""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.actions.households import lock
from planner.core.errors import Refused
from planner.core.shopping.purchases import Tick, is_enough
from planner.models import Account, Household, Member, OwnItem, Purchase
from planner.queries.shopping import Span


@transaction.atomic
def buy(
    account: Account, span: Span, ticks: Iterable[Tick], uid: UUID | None = None, at: datetime | None = None
) -> None:
    """`uid` and `at` come from the phone. With an item's key, the id names one purchase."""
    household = account.household
    lock(household.pk)
    member = Member.objects.filter(account=account).only("id").first()
    for tick in ticks:
        if any(not span.first <= day <= span.last for day in tick.sizes):
            raise Refused(_("That tick is for other dates. Load the list again."), "invalid")
        if (lacking := _less_what_is_bought(household, span, tick) if tick.seen is None else tick) is None:
            continue
        fields = {
            "sizes": lacking.stored()["sizes"],
            "first_day": span.first,
            "last_day": span.last,
            "member": member,
            "bought_at": at or timezone.now(),
        }
        _record(household, tick.key, uid or uuid4(), fields)
        _follow_purchases(household, tick.key)


@transaction.atomic
def withdraw(household: Household, span: Span, ticks: Iterable[Tick]) -> None:
    """Only the purchases that the phone had seen."""
    lock(household.pk)
    for tick in ticks:
        seen = [each.uid for each in _bought(household, span, tick.key)] if tick.seen is None else tick.seen
        for uid in seen:
            # An untick may overtake its tick, which then finds itself withdrawn.
            _record(household, tick.key, uid, {"first_day": span.first, "last_day": span.last})
        household.purchases.filter(item_key=tick.key, uid__in=seen).update(withdrawn=True)
        _follow_purchases(household, tick.key)


def _record(household: Household, key: str, uid: UUID, fields: dict[str, object]) -> None:
    if not key.startswith(OwnItem.KEY_PREFIX) or _own_item(household, key):
        household.purchases.get_or_create(uid=uid, item_key=key, defaults=fields)


def _bought(household: Household, span: Span, key: str) -> list[Purchase]:
    standing = household.purchases.filter(item_key=key, withdrawn=False)
    if key.startswith(OwnItem.KEY_PREFIX):
        return list(standing)
    near = standing.filter(first_day__lte=span.last, last_day__gte=span.first)
    return [each for each in near if not span.dates.isdisjoint(each.by_date)]


def _less_what_is_bought(household: Household, span: Span, tick: Tick) -> Tick | None:
    """A tick that knows of no purchases states the whole amount, so sending it twice must add nothing."""
    bought = _bought(household, span, tick.key)
    have = sum(size for each in bought for day, size in each.by_date.items() if day in span.dates)
    wanted = sum(tick.sizes.values())
    if bought and is_enough(have, wanted):
        return None
    return (
        tick.replace(sizes={day: size * (1 - have / wanted) for day, size in tick.sizes.items()})
        if have
        else tick
    )


def _own_item(household: Household, key: str) -> OwnItem | None:
    number = key.removeprefix(OwnItem.KEY_PREFIX)
    if number == key or not number.isdecimal() or len(number) > 18:
        return None
    return household.own_items.defer("text").filter(pk=int(number)).first()


def _follow_purchases(household: Household, key: str) -> None:
    """An own item notes when it was ticked, so that it can leave the list."""
    if item := _own_item(household, key):
        standing = household.purchases.filter(item_key=key, withdrawn=False)
        item.ticked_at = standing.aggregate(at=Min("bought_at"))["at"]
        item.save(update_fields=["ticked_at"])
