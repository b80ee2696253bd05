"""What a careful shopper would notice about a line."""

from planner.core.foods.shop import Offer
from planner.core.i18n import gettext as _
from planner.core.shopping.summing import Item

_A_SPRIG_G = 5


def hint(item: Item, offer: Offer) -> str:
    months = {use.batch.date.month for use in item.uses if use.batch.date}
    if months and all(map(offer.is_scarce, months)):
        return _("Out of season")
    is_fresh_herb = item.food and item.aisle == "produce" and "herb" in item.food.families
    if is_fresh_herb and 0 < item.size <= _A_SPRIG_G:
        return _("Only a sprig: use dried, or skip it")
    return ""
