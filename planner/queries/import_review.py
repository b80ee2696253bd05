"""What is left to settle of an import: its unknown products, and its guesses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.names import Name, name_of
from planner.core.foods.products import product_key
from planner.core.foods.suggestions import suggestions
from planner.models import Household, Import, Meal
from planner.queries.foods import book_of, safe_products_of
from planner.queries.imports import outcomes_of
from planner.queries.labels import Label, labels_to_check

SUGGESTIONS = 3
SUGGESTING = "suggest_foods"
_ANSWERS_READ = 50
_MEALS_ASKED_FOR_A_LABEL = 3


@dataclass
class Product:
    line: Line
    """The first that names it."""
    meal_ids: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class ProductRow:
    product: Product
    foods: Sequence[Food]
    meal: Meal
    label: Label | None
    """What a check of its label would record, if that brings `meal` back to someone."""
    from_model: Sequence[Food] | None
    """None until the model has been asked about it."""


def meals_of(upload: Import) -> QuerySet[Meal]:
    ids = {outcome.meal_id for outcome in outcomes_of(upload) if outcome.meal_id and outcome.status != "held"}
    return upload.household.meals.filter(pk__in=ids)


def unknown_products(household: Household, meals: QuerySet[Meal]) -> list[Product]:
    """Each once, the most frequent first. One whose label has been checked is settled."""
    products: dict[Name, Product] = {}
    rows = meals.filter(needs_attention=True).order_by("pk").values_list("pk", "stored_lines")
    for meal_id, lines in rows.iterator(200):
        for stored in lines:
            if stored["status"] == "heading" or stored.get("identified"):
                continue
            if name := name_of(stored.get("name", "")):
                product = products.get(name) or products.setdefault(
                    name, Product(Line.model_validate(stored))
                )
                product.meal_ids += [meal_id] if meal_id not in product.meal_ids[-1:] else []
    checked = {key for key, _doubt in safe_products_of(household)}
    unsettled = [product for product in products.values() if product_key(product.line) not in checked]
    return sorted(unsettled, key=lambda product: (-len(product.meal_ids), product.line.name.casefold()))


def product_rows(household: Household, products: Sequence[Product]) -> list[ProductRow]:
    book = book_of(household)
    meals = household.meals.in_bulk(
        [pk for each in products for pk in each.meal_ids[:_MEALS_ASKED_FOR_A_LABEL]]
    )
    labels = {
        pk: {label.key: label for label in labels_to_check(meal).values()} for pk, meal in meals.items()
    }
    rows, answers = [], _model_answers(household)
    for product in products:
        key, present = product_key(product.line), [pk for pk in product.meal_ids if pk in meals]
        if present:
            meal_id = next((pk for pk in present if key in labels[pk]), present[0])
            foods = suggestions(product.line, book)[:SUGGESTIONS]
            keys = answers.get(product.line.name)
            from_model = None if keys is None else list(filter(None, map(book.food, keys)))
            foods = [food for food in foods if food.key not in (keys or ())]
            rows.append(ProductRow(product, foods, meals[meal_id], labels[meal_id].get(key), from_model))
    return rows


def _model_answers(household: Household) -> dict[str, list[str]]:
    """Keys of foods by a line's name. They last as long as their jobs are kept."""
    asked = household.jobs.filter(name=SUGGESTING).order_by("-created_at")
    results = list(asked.values_list("result", flat=True)[:_ANSWERS_READ])
    return {name: keys for result in reversed(results) for name, keys in result.get("foods", {}).items()}


def guessed(meals: QuerySet[Meal]) -> QuerySet[Meal]:
    """Servings first, since a wrong one spoils every figure."""
    doubtful = meals.filter(Q(needs_review=True) | Q(servings_in_doubt=True))
    return doubtful.defer("stored_lines").order_by("-servings_in_doubt", Lower("name"), "pk")


def needs_review(upload: Import) -> bool:
    meals = meals_of(upload)
    return guessed(meals).exists() or bool(unknown_products(upload.household, meals))
