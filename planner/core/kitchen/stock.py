"""Stock: what is left of bought packs, and what people have added, until it is used or spoils."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import accumulate

from planner.core.foods.shop import FROM_THE_TAP, KEEPS_FOR_WEEKS_DAYS, Offer, Shop
from planner.core.kitchen.lots import Lot
from planner.core.week.plan import Week
from planner.core.week.serving_sizes import servings_needed

LONGEST_DAYS = 90
"""After that, nobody can say from their plans what is in the bag."""
FROZEN_RAW = timedelta(days=60)
LEAST_SHARE = 0.15
"""Of a pack. Less is within the error of a cook's spoon."""

Needs = Mapping[date, float]
"""Grams of one food, by the date on which they are cooked."""


@dataclass(frozen=True)
class Shopped:
    """A week, and what is known of its shopping."""

    week: Week
    planned: Week | None = None
    """As it stood when the shopping was done, if meals have been skipped or changed since."""
    ticked: Mapping[str, float] = field(default_factory=dict)
    """Grams by food."""
    gone: Container[str] = ()
    """Foods of which someone has said that none is left."""


def needs_of(week: Week) -> dict[str, Needs]:
    needs: dict[str, dict[date, float]] = defaultdict(lambda: defaultdict(float))
    for need in servings_needed(week):
        for food_key, grams in week.dishes[need.meal_id].composition.foods.items():
            needs[food_key][need.date] += grams * need.servings
    return {key: dict(by_date) for key, by_date in needs.items() if key not in FROM_THE_TAP}


def by_food(lots: Iterable[Lot]) -> dict[str, list[Lot]]:
    """Each food's lots, the first to spoil first."""
    found = defaultdict(list)
    for lot in sorted(lots, key=lambda lot: lot.good_until):
        found[lot.food_key].append(lot)
    return dict(found)


def draw(lots: Sequence[Lot], needs: Needs) -> tuple[list[Lot], Needs]:
    """What is left of one food's lots, and what is still needed."""
    left, lacking = list(lots), {}
    for day in sorted(needs):
        wanted = needs[day]
        for at, lot in enumerate(left):
            if lot.is_there(day):
                taken = min(wanted, lot.grams)
                left[at], wanted = lot._replace(grams=lot.grams - taken), wanted - taken
        if wanted > 0:
            lacking[day] = wanted
    return left, lacking


def is_enough(lacking: float, need: float, offer: Offer) -> bool:
    """A cook makes do with a little less of what is at home, as with a pack."""
    return lacking <= offer.tolerance(need)


def still_needed(lacking: float, need: float, offer: Offer) -> float:
    """The grams to shop for. Stock that covers a scrap of the need is not counted on."""
    if lacking >= need * (1 - LEAST_SHARE):
        return need
    return 0 if is_enough(lacking, need, offer) else lacking


def to_buy(lots: Sequence[Lot], needs: Needs, offer: Offer) -> float:
    """The grams that the list asks for, in whole packs."""
    lacking = sum(draw(lots, needs)[1].values())
    return 0 if is_enough(lacking, sum(needs.values()), offer) else offer.steps(lacking) * offer.step_g


def bought_for(
    lots: Iterable[Lot], shopped: Shopped, shop: Shop, staples: Container[str]
) -> dict[str, float]:
    """Grams by food. Nobody has to tick: the list is taken to be bought, and ticks can only add to it."""
    had, bought = by_food(lots), defaultdict(float, shopped.ticked)
    for week in filter(None, (shopped.week, shopped.planned)):
        for key, needs in needs_of(week).items():
            bought[key] = max(bought[key], to_buy(had.get(key, ()), needs, shop.offer(key)))
    return {key: grams for key, grams in bought.items() if grams and key not in staples}


def after_week(lots: Sequence[Lot], shopped: Shopped, shop: Shop, staples: Container[str]) -> list[Lot]:
    """All that the week's cooks leave, though some of it spoils before the week is out."""
    had, needs = by_food(lots), needs_of(shopped.week)
    bought, left = bought_for(lots, shopped, shop, staples), []
    start, frozen = (
        shopped.week.week_start,
        to_freeze(shopped.planned, shopped.week, shop) if shopped.planned else (),
    )
    for key in sorted({*had, *bought}):
        offer, before = shop.offer(key), had.get(key, [])
        rest, lacking = draw(before, needs.get(key, {}))
        left += [new for old, new in zip(before, rest, strict=True) if new == old or _counts(new, offer)]
        if key in bought and key not in shopped.gone and shop.knows(key):
            packs = _left_of_packs(key, bought[key], lacking, start, offer, key in frozen)
            left += [lot for lot in packs if _counts(lot, offer)]
    return left


def uncooked(
    lots: Sequence[Lot], shopped: Shopped, shop: Shop, staples: Container[str], today: date
) -> dict[str, float]:
    """Grams of each food of the week's coming and skipped meals, down to a clove that is no stock."""
    had = defaultdict(float, bought_for(lots, shopped, shop, staples))
    for lot in lots:
        had[lot.food_key] += lot.grams * lot.is_there(today)
    needs, left = needs_of(shopped.week), dict[str, float]()
    for week in filter(None, (shopped.week, shopped.planned)):
        left = {key: 0 for dish in week.dishes.values() for key in dish.composition.unweighed} | left
        for key, planned in needs_of(week).items():
            used = sum(grams for day, grams in needs.get(key, {}).items() if day < today)
            if sum(planned.values()) > used:
                left[key] = had[key] - used
    return {key: grams for key, grams in left.items() if key not in shopped.gone or key in shopped.ticked}


def to_freeze(planned: Week, week: Week, shop: Shop) -> list[str]:
    """The raw meat and fish of meals that are no longer cooked. People are told to freeze it."""
    needs = needs_of(week)
    return [
        key
        for key, before in needs_of(planned).items()
        if shop.offer(key).is_raw_flesh
        and sum(before.values()) - sum(needs.get(key, {}).values()) >= shop.offer(key).step_g / 2
    ]


def is_frozen(lot: Lot, offer: Offer) -> bool:
    """In no other way could raw meat or fish last so long."""
    return offer.is_raw_flesh and (lot.good_until - lot.since).days > KEEPS_FOR_WEEKS_DAYS


def is_thawed_for(key: str, day: date, lots: Iterable[Lot], week: Week, shop: Shop) -> bool:
    """Whether that day's cooking takes some of this food out of the freezer."""
    had, needs = by_food(lots).get(key, []), needs_of(week).get(key, {})
    before = draw(had, {on: grams for on, grams in needs.items() if on < day})[0]
    after = draw(before, {day: needs.get(day, 0)})[0]
    return any(new != old and is_frozen(old, shop.offer(key)) for old, new in zip(before, after, strict=True))


def _counts(lot: Lot, offer: Offer) -> bool:
    """What is weighed out in the shop goes into the pot whole."""
    is_weighed = offer.listing.sold == "loose" and offer.step_g != offer.pack_g
    return lot.grams >= offer.step_g * (1 if is_weighed else LEAST_SHARE)


def _left_of_packs(
    key: str, bought: float, used: Needs, start: date, offer: Offer, freeze: bool
) -> list[Lot]:
    """The open pack, and those that were never opened.

    A pack's days count from its opening. Those of meat, fish and loose produce count from the shop.
    """
    keeps, total = timedelta(days=min(offer.keeps_days, LONGEST_DAYS)), sum(used.values())
    if (spare := bought - total) <= 0:
        return []
    in_open_pack = round(spare, 3) % offer.step_g if used else 0
    sealed_until = start + (keeps if offer.fresh else timedelta(days=LONGEST_DAYS))
    lots = [Lot(key, spare - in_open_pack, start, start + FROZEN_RAW if freeze else sealed_until)]
    if in_open_pack:
        days, before_it = sorted(used), total + in_open_pack - offer.step_g
        so_far = accumulate(used[day] for day in days)
        opened = next((day for day, grams in zip(days, so_far, strict=True) if grams > before_it), days[-1])
        counted_from = start if offer.is_flesh or (offer.fresh and offer.listing.sold == "loose") else opened
        lots.append(Lot(key, in_open_pack, days[-1], counted_from + keeps))
    return lots
