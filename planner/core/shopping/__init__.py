"""From recipes and servings to a shopping list: `summed` adds them up, `purchase` says what to buy."""

from planner.core.shopping.buying import ToBuy, purchase
from planner.core.shopping.costs import Bill, bill
from planner.core.shopping.summing import Batch, Item, Sums, Use, batches_of, summed

__all__ = ["Batch", "Bill", "Item", "Sums", "ToBuy", "Use", "batches_of", "bill", "purchase", "summed"]
