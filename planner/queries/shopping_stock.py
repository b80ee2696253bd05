"""A shopping list's rows, less what is at home."""

from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from planner.core.kitchen import stock
from planner.core.kitchen.amounts import say_lots
from planner.core.shopping import purchase
from planner.core.shopping.purchases import needs_by_date
from planner.models import Household
from planner.queries.foods import shop_of
from planner.queries.kitchen import stock_for
from planner.queries.pantry import pantry_of
from planner.queries.shopping_rows import Row, buyer


def less_stock(rows: list[Row], around: list[Row], household: Household, start: date) -> list[Row]:
    """`around` are the rows of the list's whole weeks, which begin at `start`. No row is ever dropped."""
    if not (lots := stock.by_food(stock_for(household, start))):
        return rows
    buy, shop, pantry = buyer(household), shop_of(household), pantry_of(household)
    weekly = {row.item.key: row.item for row in around}

    def lessened(row: Row) -> Row:
        item, needs = row.item, needs_by_date(row.item)
        if item.key not in lots or not (item.food and item.grams) or pantry.always_has(item.food):
            return row
        lacking = stock.draw(lots[item.key], {**needs_by_date(weekly[item.key]), **needs})[1]
        rest = stock.still_needed(sum(lacking.get(day, 0) for day in needs), item.size, shop.offer(item.key))
        if rest == item.size:
            return row
        if not rest:
            amount = say_lots(item.food, lots[item.key], shop, row.units)
            note = _("You should have %(amount)s") % {"amount": amount}
            return replace(
                row, purchase=replace(purchase(item, row.units), need=""), in_stock=True, at_home=note
            )
        note = _("You should have %(amount)s already")
        note %= {"amount": say_lots(item.food, lots[item.key], shop, row.units, item.size - rest)}
        part = item.times(rest / item.size)
        return replace(row, item=part, whole_item=item, purchase=buy(part), at_home=note)

    return list(map(lessened, rows))
