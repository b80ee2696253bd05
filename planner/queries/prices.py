"""What a list is thought to cost."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from planner.core.foods.shop import Shop, money
from planner.core.shopping import Bill, bill
from planner.core.shopping.costs import at_the_till
from planner.core.shopping.measures import counted, in_packs, label_size
from planner.queries.shopping_rows import Row


class Estimate(NamedTuple):
    bill: Bill
    till_cost: float
    unpriced: int
    """Lines that are not counted, as their food or amount is not known."""
    currency: str
    text: str


def estimate(rows: Sequence[Row], shop: Shop) -> Estimate:
    grams = {row.item.key: row.item.grams for row in rows if row.item.food and row.item.grams}
    staples = {row.item.key for row in rows if row.staple}
    in_stock = {row.item.key for row in rows if row.in_stock}
    used, till = bill(grams, shop, staples, in_stock), at_the_till(grams, shop, staples | in_stock)
    sums = {"used": money(used.cost, shop.region), "till": money(till, shop.region)}
    if round(till) > round(used.cost):
        text = _("Estimate: about %(used)s, or %(till)s with whole packs of what keeps.") % sums
    else:
        text = _("Estimate: about %(used)s.") % sums
    unpriced = sum(row.item.key not in grams and not row.staple for row in rows)
    return Estimate(used, till, unpriced, shop.currency, text if round(used.cost) else "")


def shelf_label(food_key: str, shop: Shop, units: str) -> str:
    listing = shop.offer(food_key).listing
    is_loose = listing.sold == "loose"
    facts = {
        "price": money(listing.price, shop.region, cents=True),
        "pack": counted(*label_size(listing, units)) if is_loose else in_packs(1, listing, units),
    }
    if food_key in shop.corrections:
        return _("Your price: %(price)s for %(pack)s") % facts
    return _("Estimate: %(price)s for %(pack)s") % facts
