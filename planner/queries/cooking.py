"""What to put in the pot for a planned meal, and who gets how much of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from planner.core.dishes import Dish, Recipe
from planner.core.foods.products import product_key
from planner.core.foods.scaled_steps import Step, scaled_steps
from planner.core.foods.scaling import scaled_text
from planner.core.hazards import advice_on
from planner.core.i18n import capitalised
from planner.core.kitchen.freezer import frozen_spare
from planner.core.vocabulary import slot_name
from planner.core.week.plan import Cook, Slot, SlotKey, Week
from planner.core.week.pots import LEAST_PUT_BY, Origin, later_servings, origin_of, pot_to_share
from planner.core.week.serving_sizes import say_plate
from planner.core.week.timing import HeadStart, head_start
from planner.models import PlanSession
from planner.queries.meals import as_made_today, photo_digests
from planner.queries.members import hazards_of, members_of, restricted_eater, restrictions_in
from planner.queries.unsafe import problems_with
from planner.queries.week_grid import Helping, helpings_in
from planner.queries.weeks import as_frozen, recipes_in

_MUCH_LARGER = 2


@dataclass(frozen=True)
class Ingredient:
    text: str
    is_heading: bool
    safe_product: bool
    """The household has said that it buys a safe brand of this."""


@dataclass(frozen=True)
class PutBy:
    what_for: str
    amount: str
    is_frozen: bool


@dataclass(frozen=True)
class Pot:
    dish: Dish
    recipe: Recipe | None
    servings: float
    ingredients: list[Ingredient]
    steps: list[Step]
    warnings: list[str]
    advice: list[str]
    """What to do differently, and for whom."""
    allergens: list[str]
    in_library: bool
    """An approved week outlives a meal that is deleted."""
    photo: str | None
    helpings: Sequence[Helping] = ()
    origin: Origin | None = None
    """Set where it is made before the meal."""
    is_made_here: bool = True
    """Otherwise the recipe is under the meal of its `origin`."""
    guests: int = 0
    for_guests: str = ""
    """All of theirs together."""
    put_by: Sequence[PutBy] = ()
    head_start: HeadStart | None = None

    @property
    def is_much_larger(self) -> bool:
        """Than the recipe as it was written, whose times and pans no longer hold."""
        return bool(
            self.recipe and self.recipe.steps and self.servings >= _MUCH_LARGER * self.recipe.servings
        )


def pots_of(session: PlanSession, week: Week, slot: Slot) -> list[Pot]:
    """The shared dish first, then sides and people's own dishes."""
    cooks = {cook.meal_id: cook for cook in week.cooks_at(slot.key)}
    plates = {plate.meal_id: plate for plate in slot.plates}
    sides = [side for side in slot.sides if side in cooks or side in plates]
    served = dict.fromkeys(filter(None, [slot.meal_id, *sides, *cooks, *plates]))
    amounts = {meal_id: cooks[meal_id].servings if meal_id in cooks else 0 for meal_id in served}
    helpings = helpings_in(week, slot, members_of(session.household))

    def at_this_meal(pot: Pot) -> Pot:
        meal_id = pot.dish.id
        cook, is_shared = cooks.get(meal_id), meal_id == slot.meal_id
        origin = origin_of(week, slot, plates.get(meal_id)) if is_shared or meal_id in plates else None
        guests = slot.guests if is_shared or meal_id in slot.sides else 0
        shared_out = pot_to_share(week, cook) if cook and not origin else 0
        return replace(
            pot,
            helpings=[helping for helping in helpings if helping.dish.id == meal_id],
            origin=origin,
            is_made_here=origin is None or (origin.slot == slot.key and not origin.from_freezer),
            guests=guests,
            for_guests=say_plate(pot.dish, guests, shared_out, session.household.units) if guests else "",
            put_by=put_by(week, cook, session.household.units, shared_out) if cook else (),
            head_start=head_start(week, cook) if cook else None,
        )

    fed = {meal_id: _fed_by(week, [cooks[meal_id]]) if meal_id in cooks else [slot.key] for meal_id in served}
    return [at_this_meal(pot) for pot in _pots(session, week, amounts, fed)]


def batch_pots(session: PlanSession, week: Week, cooks: Sequence[Cook]) -> list[Pot]:
    """One for each recipe, however many of these cooks are of it."""
    by_dish: dict[int, list[Cook]] = defaultdict(list)
    for cook in cooks:
        by_dish[cook.meal_id].append(cook)
    amounts = {meal_id: sum(cook.servings for cook in same) for meal_id, same in by_dish.items()}
    return _pots(session, week, amounts, {meal_id: _fed_by(week, same) for meal_id, same in by_dish.items()})


def extra_pot(session: PlanSession, week: Week, meal_id: int, servings: float) -> Pot:
    return _pots(session, week, {meal_id: servings}, {meal_id: [None]})[0]


def put_by(week: Week, cook: Cook, units: str, pot: float = 0) -> list[PutBy]:
    """All of a pot that its own meal does not eat, as shares of `pot` servings or else by weight."""
    dish = week.dishes[cook.meal_id]
    rows = [
        (capitalised(slot_name(*key)), servings, week.is_frozen(cook, key[0]))
        for key, servings in later_servings(week, cook).items()
    ]
    rows += unplanned_servings(dish, [cook])
    return [PutBy(what, say_plate(dish, each, pot, units), frozen) for what, each, frozen in rows]


def unplanned_servings(dish: Dish, cooks: Sequence[Cook]) -> list[tuple[str, float, bool]]:
    """What no meal of the week eats: its label, its servings, and whether it is frozen."""
    rows = [
        (_("For another week"), sum(cook.frozen for cook in cooks), True),
        (_("Spare"), sum(cook.spare for cook in cooks), any(frozen_spare(dish, cook) for cook in cooks)),
    ]
    return [row for row in rows if row[1] >= LEAST_PUT_BY]


def _fed_by(week: Week, cooks: Sequence[Cook]) -> list[SlotKey]:
    return list(dict.fromkeys(key for cook in cooks for key in (cook.slot, *later_servings(week, cook))))


def advice_in(session: PlanSession, week: Week) -> dict[SlotKey, list[str]]:
    """That of the cook's pages, for every meal at once."""
    if not any(map(hazards_of, members_of(session.household))):
        return {}
    today = as_made_today(session.household, week.dishes.values())
    dishes = as_frozen(session, week, today)
    return {
        slot.key: [
            said
            for meal_id in dict.fromkeys(plate.meal_id for plate in slot.plates)
            for said in _advice(session, week, dishes[meal_id], today, [slot.key])
        ]
        for slot in week.slots
    }


def _advice(
    session: PlanSession, week: Week, dish: Dish, today: Mapping[int, Dish], keys: Sequence[SlotKey | None]
) -> list[str]:
    """For those who get the dish at these meals or as their leftovers. Without a meal, as an extra."""
    if not (precautions := dish.composition.precautions + today.get(dish.id, dish).composition.precautions):
        return []
    if any(keys):
        served = {
            plate.member_id
            for slot in week.slots
            for plate in slot.plates
            if plate.meal_id == dish.id and (slot.key in keys or plate.source in keys)
        }
    else:
        served = {extra.member_id for extra in week.extras if extra.meal_id == dish.id}
    return advice_on(
        precautions, [restricted_eater(m) for m in members_of(session.household) if m.pk in served]
    )


def _pots(
    session: PlanSession, week: Week, amounts: dict[int, float], fed: Mapping[int, Sequence[SlotKey | None]]
) -> list[Pot]:
    """`fed` has the meals at which each dish is eaten, or None for an extra."""
    household, recipes = session.household, recipes_in(session, week, amounts)
    restrictions, today = (
        restrictions_in(household),
        as_made_today(household, map(week.dishes.__getitem__, amounts)),
    )
    safe_foods = {food_key for food_key, _doubt in restrictions.safe_products}
    photos = photo_digests(household, amounts)
    dishes = as_frozen(session, week.replace(dishes={key: week.dishes[key] for key in amounts}), today)

    def pot(dish: Dish, servings: float) -> Pot:
        # The library may know more by now of what is in a frozen recipe.
        made_of = [dish.composition, today.get(dish.id, dish).composition]
        # A plate's verdict gives only its firmest reason, and the cook must hear of every allergy.
        reasons = dict.fromkeys(c.reason for each in made_of for c in restrictions.conflicts(each))
        plates = [each.message for key in fed[dish.id] for each in problems_with(session, week, dish.id, key)]
        return Pot(
            dish=dish,
            recipe=recipes.get(dish.id),
            servings=servings,
            ingredients=scaled_ingredients(recipes.get(dish.id), servings, safe_foods, household.units),
            steps=scaled_method(recipes.get(dish.id), servings, household.units),
            warnings=[f"{dish.name} {reason}." for reason in reasons]
            + [message for message in plates if not any(reason in message for reason in reasons)],
            advice=_advice(session, week, dish, today, fed[dish.id]),
            allergens=list(dict.fromkeys(allergen for each in made_of for allergen in each.allergens)),
            in_library=dish.id in today,
            photo=photos.get(dish.id),
        )

    return [pot(dishes[meal_id], servings) for meal_id, servings in amounts.items()]


def scaled_ingredients(
    recipe: Recipe | None, servings: float, safe_foods: set[str], units: str
) -> list[Ingredient]:
    factor = servings / recipe.servings if recipe and servings else 1
    return [
        Ingredient(
            scaled_text(line, factor, units),
            line.status == "heading",
            line.food_key in safe_foods or product_key(line) in safe_foods,
        )
        for line in (recipe.lines if recipe else ())
        if line.text.strip()
    ]


def scaled_method(recipe: Recipe | None, servings: float, units: str) -> list[Step]:
    if recipe is None:
        return []
    return scaled_steps(recipe.steps, recipe.lines, servings / recipe.servings or 1, units)
