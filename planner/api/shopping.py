from datetime import date
from typing import Any

from ninja import Field, Router, Schema

from planner.api.base import ApiRequest, responses
from planner.api.plans import plan_or_404
from planner.core.values import Notice
from planner.models import PlanSession
from planner.queries.request_cache import cached_reads
from planner.queries.shopping import list_for_week
from planner.queries.shopping_rows import Row

router = Router(tags=["shopping"])


class MealNeeding(Schema):
    date: date
    meal_type: str
    meal_id: int


class ShoppingItem(Schema):
    food: str
    grams: float | None = Field(description="The exact need, from the top of a range; null if unknown.")
    quantity: str = Field(description="What to buy, in the household's units.")
    packs: int | None = Field(description="How many packs that is; null for what is bought loose.")
    aisle: str
    staple: bool
    in_stock: bool = Field(description="What is left at home should cover it.")
    identified: bool
    safe_product: bool
    ticked: bool
    meals: list[MealNeeding]


class ShoppingListOut(Schema):
    items: list[ShoppingItem]
    count: int
    cost: float = Field(
        description="An estimate: whole packs of perishables, and the share used of the rest."
    )
    waste_cost: float = Field(description="The part of `cost` that pays for perishables left over.")
    till_cost: float = Field(description="An estimate: whole packs of everything but the staples.")
    currency: str
    unpriced: int = Field(description="Items that the estimates leave out, staples aside.")
    meals_without_ingredients: list[str]
    problems: list[Notice]


def shown_item(row: Row) -> dict[str, Any]:
    item = row.item
    meals = dict.fromkeys((use.batch.date, use.batch.meal, use.batch.recipe.id) for use in item.uses)
    return {
        "food": item.name if item.food else row.purchase.need or item.name,
        "grams": item.grams and round(item.grams, 2),
        "quantity": row.purchase.quantity,
        "packs": row.purchase.packs,
        "aisle": item.aisle,
        "staple": row.staple,
        "in_stock": row.in_stock,
        "identified": item.food is not None,
        "safe_product": row.safe_product,
        "ticked": row.ticked,
        "meals": [{"date": day, "meal_type": meal, "meal_id": meal_id} for day, meal, meal_id in meals],
    }


@router.get("/mealplans/{session_id}/shopping-list", response=responses(ok=ShoppingListOut))
def shopping_list(request: ApiRequest, session_id: str) -> dict[str, Any]:
    with cached_reads():
        found = list_for_week(plan_or_404(request, PlanSession.Kind.WEEK, session_id))
    return {
        "items": [shown_item(row) for row in found.rows],
        "count": len(found.rows),
        "cost": round(found.estimate.bill.cost, 2),
        "waste_cost": round(found.estimate.bill.waste_cost, 2),
        "till_cost": round(found.estimate.till_cost, 2),
        "currency": found.estimate.currency,
        "unpriced": found.estimate.unpriced,
        "meals_without_ingredients": list(dict.fromkeys(batch.recipe.name for batch in found.bare)),
        "problems": [notice for _session, notices in found.problems for notice in notices],
    }
