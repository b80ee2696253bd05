"""Which meals the household is not offered, and what would change that."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from planner.core.foods.avoid import describe
from planner.core.foods.book import FoodBook
from planner.core.foods.products import PREFIX
from planner.core.hazards import advice_on
from planner.core.i18n import listed
from planner.core.safety import Avoid, Conflict, Restrictions, disliked
from planner.core.vocabulary import ALLERGENS, DIETS
from planner.core.week.dislikes import minded
from planner.models import Household, Meal
from planner.queries.analysis import food_label
from planner.queries.foods import book_of, safe_products_of
from planner.queries.labels import Label, labels_to_check
from planner.queries.meals import dishes_of
from planner.queries.members import eaters_of, restrictions_in


@dataclass(frozen=True)
class Product:
    """A food whose safety depends on the brand."""

    food_key: str
    doubt: str
    label: str
    dishes: int = 0

    @property
    def promise(self) -> str:
        """What the household says of the brand that it buys."""
        if self.doubt in DIETS:
            return _("The brand we buy is %(diet)s.") % {"diet": _(DIETS[self.doubt]).lower()}
        named = describe(Avoid(self.doubt, families=frozenset({self.doubt})))
        return _("The brand we buy is free from %(food)s.") % {
            "food": _(ALLERGENS[self.doubt]) if self.doubt in ALLERGENS else named
        }


@dataclass(frozen=True)
class Withheld:
    conflict: Conflict
    who: str
    product: Product | None
    line_index: int | None
    """The line whose fixing would settle it."""
    label: Label | None


def _product(food_key: str, doubt: str, book: FoodBook, household: Household, dishes: int = 0) -> Product:
    return Product(food_key, doubt, food_label(food_key, book, household.food_names), dishes)


def withheld_from(meal: Meal, book: FoodBook) -> list[Withheld]:
    """Each reason once, with the people whom it concerns."""
    composition, safe_products = meal.composition, safe_products_of(meal.household)
    people: dict[Conflict, dict[int, str]] = {}
    for eater in eaters_of(meal.household):
        conflicts = Restrictions(eater.allergies, eater.diet, safe_products, eater.hazards).conflicts(
            composition
        )
        # No brand would bring the dish back to someone who cannot have it anyway.
        is_settled = any(conflict.kind in ("allergy", "diet", "hazard") for conflict in conflicts)
        for conflict in conflicts:
            if not (is_settled and conflict.kind == "brand"):
                people.setdefault(conflict, {})[eater.id] = eater.name
    places = {text: index for index, text in enumerate(meal.ingredients)}
    labels = labels_to_check(meal)
    return [
        Withheld(
            conflict,
            listed(list(names.values())),
            _product(conflict.food_key, conflict.doubt, book, meal.household)
            if conflict.kind == "brand"
            else None,
            places.get(conflict.subject) if conflict.kind == "unidentified" else None,
            labels.get(conflict.subject) if conflict.kind == "unidentified" else None,
        )
        for conflict, names in people.items()
    ]


def advice_for(meal: Meal) -> list[str]:
    """For those whom no other hazard keeps from it."""
    made_of = meal.composition
    eaters = [eater for eater in eaters_of(meal.household) if eater.hazards.isdisjoint(made_of.hazards)]
    return advice_on(made_of.precautions, eaters)


def dislikes_of(meal: Meal) -> list[tuple[str, str]]:
    """Pairs of a person and what they dislike in it."""
    composition, found_in = meal.composition, disliked if meal.household.rules.shared_dislikes else minded
    found = ((eater.name, found_in(composition, eater.dislikes)) for eater in eaters_of(meal.household))
    return [(name, listed([avoid.word for avoid in avoids])) for name, avoids in found if avoids]


def confirmed_products(household: Household, book: FoodBook, meal: Meal | None = None) -> list[Product]:
    """All of them, or those in one meal."""
    doubts = meal.composition.brand_doubts if meal else None
    return [
        _product(food_key, doubt, book, household)
        for food_key, doubt in sorted(safe_products_of(household))
        if not food_key.startswith(PREFIX) and (doubts is None or doubt in doubts.get(food_key, ()))
    ]


def needing_attention(household: Household) -> QuerySet[Meal]:
    """Those that anyone should look at, and those that only a word in their prose keeps from this house."""
    judge = restrictions_in(household)
    naming = household.meals.filter(needs_attention=False, stored_composition__has_key="unlisted")
    dishes = dishes_of(household, naming.values_list("pk", flat=True)) if judge.binds else {}
    by_a_word = [
        pk
        for pk, dish in dishes.items()
        if not judge.allows(dish.composition) and judge.allows(dish.composition.by_lines)
    ]
    return household.meals.filter(Q(needs_attention=True) | Q(pk__in=by_a_word))


def doubtful_products(household: Household) -> list[Product]:
    """With the number of dishes that each withholds, of those that only brands stand against. Most first."""
    eaters, safe_products = eaters_of(household), safe_products_of(household)
    allergies = tuple(avoid for eater in eaters for avoid in eater.allergies)
    judges = [Restrictions(allergies, diet, safe_products) for diet in {eater.diet for eater in eaters}]
    # No brand brings back a dish that breaks a diet which binds the shared menu.
    bound = [Restrictions(diet=eater.diet) for eater in eaters if not eater.own_dish]
    counts: Counter[tuple[str, str]] = Counter()
    for dish in dishes_of(household).values():
        if not dish.hidden and all(_only_brands(judge.conflicts(dish.composition)) for judge in bound):
            verdicts = filter(_only_brands, (judge.conflicts(dish.composition) for judge in judges))
            counts.update({(c.food_key, c.doubt) for conflicts in verdicts for c in conflicts})
    book = book_of(household)
    products = (
        _product(food_key, doubt, book, household, count) for (food_key, doubt), count in counts.items()
    )
    return sorted(products, key=lambda product: (-product.dishes, product.label, product.doubt))


def _only_brands(conflicts: list[Conflict]) -> bool:
    return all(conflict.kind == "brand" for conflict in conflicts)
