"""What becomes of a recipe that a model wrote: tidied, fitted, and found good or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from planner.core.day.ingredients import fitted, food_of, with_its_state
from planner.core.day.needs import Needs
from planner.core.day.plan import Budget, DayMeal, Ingredient, RecipeDraft
from planner.core.day.prose import without_amounts, without_calories
from planner.core.foods.book import FoodBook
from planner.core.foods.line import Line
from planner.core.i18n import gettext as _
from planner.core.safety import disliked
from planner.core.symbols import kind_by_name
from planner.core.text import words

MEAL_TOLERANCE = 0.05
TRIFLE_G = 5
"""So little of an unknown food cannot move a meal's calories by much. It still counts for allergies."""
_LEAST_G = 0.1
_BULKY_G, _LEAST_KCAL_PER_G, _MOST_G = 1200, 0.35, 5000
_SEASONING_G, _SEASONING_G_PER_KCAL = 15, 0.02
_LEADING_COUNT = re.compile(r"^[\d/.,½¼¾ ]+\s(?=[^\W\d])")


class Harm(IntEnum):
    """From the least."""

    BLEMISH = 1
    """It may be served, with its fault shown."""
    MISCOUNT = 2
    """Its calories are off, so a dish from the library is better."""
    BAR = 3
    """It is never shown."""


class Fault(NamedTuple):
    harm: Harm
    message: str


@dataclass(frozen=True)
class Judgement:
    meal: DayMeal | None
    """None where it must not be shown."""
    faults: tuple[Fault, ...] = ()

    @property
    def harm(self) -> int:
        return max((fault.harm for fault in self.faults), default=0)

    @property
    def message(self) -> str:
        return " ".join(fault.message for fault in self.faults[:6])


def barred(message: str) -> Judgement:
    return Judgement(None, (Fault(Harm.BAR, message),))


def judge(written: RecipeDraft, budget: Budget, needs: Needs) -> Judgement:
    draft = needs.spelt_out(tidied(written, needs.book))
    if not draft.steps or len(draft.title) < 5 or not without_calories(draft.title):
        return barred(_("It needs steps and a title, and they must not quote calories."))
    if _is_babble(draft):
        return barred(_("Its steps do not say how to make it. Each needs a sentence of its own."))
    meal = fitted(draft, budget.nutrients, budget.keto, needs.book)
    if meal is None:
        return barred(_("No ingredient with calories was recognised. Use plain, everyday names."))
    faults = sorted(_faults(meal, budget, needs), reverse=True)
    return Judgement(None if faults and faults[0].harm == Harm.BAR else meal, tuple(faults))


def _is_babble(draft: RecipeDraft) -> bool:
    """A weak model fills the schema by repeating itself, or with the names of the ingredients."""
    steps = {tuple(words(step)) for step in draft.steps}
    names = {tuple(words(text)) for text in (draft.title, *(each.name for each in draft.ingredients))}
    return 2 * len(steps) < len(draft.steps) or steps <= names


def tidied(draft: RecipeDraft, book: FoodBook) -> RecipeDraft:
    def plain(text: str) -> str:
        return without_amounts(without_calories(text), book)

    steps = tuple(filter(None, map(plain, draft.steps)))
    description, alternative = plain(draft.description), plain(draft.alternative or "")
    return draft.replace(
        title=" ".join(draft.title.split()),
        description=description if len(description) >= 10 else _("A new recipe, fitted to your targets."),
        ingredients=_merged(draft.ingredients, book),
        steps=steps,
        alternative=alternative if " " in alternative else None,
        kind=kind_by_name(draft.title),
    )


def _merged(ingredients: tuple[Ingredient, ...], book: FoodBook) -> tuple[Ingredient, ...]:
    """Each name once, with no amount in it. One that is said to weigh nothing stays, for safety's sake."""
    grams: dict[str, float] = {}
    for each in ingredients:
        name = _LEADING_COUNT.sub("", without_amounts(each.name.replace("_", " "), book)) or each.name
        name = with_its_state(name, book)
        grams[name] = grams.get(name, 0) + each.grams
    return tuple(Ingredient(name=name, grams=max(amount, _LEAST_G)) for name, amount in grams.items())


def is_on_budget(meal: DayMeal, budget: Budget) -> bool:
    return abs(meal.nutrients.kcal / budget.nutrients.kcal - 1) <= MEAL_TOLERANCE


def is_too_bulky(meal: DayMeal) -> bool:
    """Water is left out, since much of it boils away or is poured off."""
    grams = sum(line.grams or 0 for line in meal.lines if line.kcal)
    return grams > min(_MOST_G, max(_BULKY_G, meal.nutrients.kcal / _LEAST_KCAL_PER_G))


def _faults(meal: DayMeal, budget: Budget, needs: Needs) -> Iterator[Fault]:
    for conflict in needs.conflicts(meal):
        yield Fault(Harm.BAR, _("It %(reason)s.") % {"reason": conflict.reason})
    dish = needs.dish(meal)
    if needs.is_ruled_out(dish):
        yield Fault(Harm.BAR, _("It has something that the wish rules out."))
    for avoid in disliked(dish.composition, needs.dislikes):
        yield Fault(Harm.BLEMISH, _("It has %(food)s, which is disliked.") % {"food": avoid.word})
    for ingredient, line in zip(meal.draft.ingredients, meal.lines, strict=True):
        yield from _faults_of_line(ingredient.name, line, budget, needs.book)
    if is_too_bulky(meal):
        yield Fault(Harm.BAR, _("It would be too much food to eat. It needs richer ingredients."))
    if not is_on_budget(meal, budget):
        yield Fault(Harm.MISCOUNT, _("It cannot be made the right size for this meal."))


def _faults_of_line(name: str, line: Line, budget: Budget, book: FoodBook) -> Iterator[Fault]:
    food, weight = food_of(line, book), line.grams or line.quantity or 0
    if food is None and weight > TRIFLE_G:
        yield Fault(
            Harm.MISCOUNT, _("“%(food)s” is not a known food, so it is not counted.") % {"food": name}
        )
    elif weight > TRIFLE_G and not line.identified:
        yield Fault(Harm.BLEMISH, _("The figures for “%(food)s” are a guess.") % {"food": name})
    elif weight > TRIFLE_G and line.doubt == "several":
        yield Fault(Harm.BLEMISH, _("Only the first food of “%(food)s” is counted.") % {"food": name})
    most_g = max(_SEASONING_G, _SEASONING_G_PER_KCAL * budget.nutrients.kcal)
    if food and food.aisle == "spices" and weight > most_g:
        yield Fault(Harm.BAR, _("It has far too much %(food)s.") % {"food": name})
