"""A shopping list's rows, worked out from what is cooked."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Literal

from django.utils.translation import gettext as _

from planner.core.i18n import capitalised
from planner.core.shopping import Batch, Item, ToBuy, batches_of, purchase, summed
from planner.core.shopping.buying import said
from planner.core.shopping.purchases import MOST_SEEN, Cover, Tick, is_enough, sizes_bought
from planner.core.vocabulary import MEAL_TYPES, WEEKDAYS, slot_name
from planner.core.week.serving_sizes import Apart, without_days
from planner.models import Household, PlanSession
from planner.queries.foods import book_of, shop_of
from planner.queries.pantry import pantry_of
from planner.queries.weeks import recipes_in, week_of


@dataclass(frozen=True)
class TickBox:
    """The tick box of a line."""

    key: str
    cover: Cover
    sizes: dict[date, float] = field(default_factory=dict)

    @cached_property
    def is_ticked(self) -> bool:
        return self.cover.is_whole

    @cached_property
    def token(self) -> str:
        seen = self.cover.ids[len(self.cover.unticked().shares) :]
        return Tick(key=self.key, sizes=self.sizes, seen=seen[-MOST_SEEN:]).model_dump_json()

    @property
    def clearing_token(self) -> str:
        """Withdraws the part that is bought."""
        return Tick(key=self.key, seen=self.cover.ids[-MOST_SEEN:]).model_dump_json()

    @property
    def state(self) -> str:
        """What a phone needs to add its own ticks without a signal."""
        cover = self.cover
        return json.dumps(
            [round(cover.need, 4), cover.shares, cover.others], separators=(",", ":"), default=str
        )


@dataclass(frozen=True)
class Row:
    item: Item
    units: str
    purchase: ToBuy
    change: Literal["", "new", "more"]
    """Against the week that this one replaced."""
    cover: Cover = field(default_factory=Cover)
    rest: ToBuy | None = None
    """What is to buy while it is not ticked, where purchases cover a part of the need."""
    staple: bool = False
    in_stock: bool = False
    """What is at home covers it, so it is checked like a staple."""
    at_home: str = ""
    whole_item: Item | None = None
    """All that the meals need, where stock covers a part and `item` is the rest."""
    use_up: bool = False
    safe_product: bool = False
    hint: str = ""
    price: str = ""
    """What the shelf label is taken to say."""

    @property
    def is_to_check(self) -> bool:
        return self.staple or self.in_stock

    @property
    def ticked(self) -> bool:
        return self.cover.is_whole

    @property
    def missing(self) -> str:
        """What is still to buy of a line that is partly bought."""
        return self.rest.quantity if self.rest and not self.ticked else ""

    @property
    def box(self) -> TickBox:
        sizes = sizes_bought(lacking(self.item, self.cover), (self.rest or self.purchase).covers)
        return TickBox(self.item.key, self.cover, sizes)

    @property
    def token(self) -> str:
        return self.box.token

    @property
    def text(self) -> str:
        """The whole row in one line, for a message."""
        parts = [
            str(self.purchase) if self.item.food else self.purchase.need or self.item.name,
            self.missing and _("Still to buy: %(amount)s") % {"amount": self.missing},
            self.at_home,
            _("Use your safe brand") if self.safe_product else "",
        ]
        return " · ".join(filter(None, parts))

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """Each line that needs it, scaled, with its meal."""
        return [
            (said(use, self.item, self.units), meal_label(use.batch))
            for use in (self.whole_item or self.item).uses
        ]


def lacking(item: Item, cover: Cover) -> Item:
    """The part of it that a tick buys."""
    have = cover.unticked().have
    return item.times(1 - have / item.size) if have and item.size else item


def buyer(household: Household) -> Callable[[Item], ToBuy]:
    """A staple is checked, not bought, so it has one amount and no packs."""
    shop, pantry = shop_of(household), pantry_of(household)

    def buy(item: Item) -> ToBuy:
        if pantry.always_has(item.food):
            return replace(purchase(item, household.units), need="")
        return purchase(item, household.units, shop)

    return buy


def build_rows(
    dates: set[date],
    sessions: Sequence[PlanSession],
    besides: list[Batch],
    apart: Apart,
    household: Household,
) -> tuple[list[Row], list[Batch]]:
    """The rows before their ticks and the pantry, and the meals without ingredients."""
    book, units, buy = book_of(household), household.units, buyer(household)
    batches = {session: _batches(session, dates, apart) for session in sessions}
    now = [batch for some in batches.values() for batch in some] + besides
    needs = summed(sorted(now, key=lambda batch: batch.date or date.min), book, household.food_names)
    before = None
    if any(session.replaces_id for session in batches):
        earlier = [
            b
            for s, same in batches.items()
            for b in (_batches(s.replaces, dates, apart) if s.replaces else same)
        ]
        before = {item.key: buy(item).covers for item in summed(earlier + besides, book).items}
    rows = [Row(item, units, buy(item), _change(item, before)) for item in needs.items]
    return rows, needs.without_ingredients


def _batches(session: PlanSession, dates: set[date], apart: Apart) -> list[Batch]:
    week = week_of(session)
    return batches_of(without_days(week, apart), recipes_in(session, week), dates)


def _change(item: Item, before: dict[str, float] | None) -> Literal["", "new", "more"]:
    if before is None:
        return ""
    if item.key not in before:
        return "new"
    return "" if is_enough(before[item.key], item.size) else "more"


def meal_label(batch: Batch) -> str:
    if batch.date is None:
        return batch.recipe.name
    weekday = batch.date.weekday()
    when = slot_name(weekday, batch.meal) if batch.meal in MEAL_TYPES else _(WEEKDAYS[weekday])
    return f"{capitalised(when)}: {batch.recipe.name}"
