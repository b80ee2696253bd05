"""The document of a day, as each revision stores it."""

from typing import Literal

from planner.core.dishes import Recipe
from planner.core.foods.line import Line, Settlement, Verdict
from planner.core.foods.sentences import sentences_of, settlement_of
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.nutrients import Nutrients
from planner.core.values import Value
from planner.core.vocabulary import MealType

MealTime = Literal["breakfast", "mid_morning", "lunch", "afternoon_snack", "dinner", "evening_snack"]
MEAL_TIMES: dict[MealTime, str] = {
    "breakfast": gettext_noop("Breakfast"),
    "mid_morning": gettext_noop("Mid-morning"),
    "lunch": gettext_noop("Lunch"),
    "afternoon_snack": gettext_noop("Afternoon snack"),
    "dinner": gettext_noop("Dinner"),
    "evening_snack": gettext_noop("Evening snack"),
}


class Budget(Value):
    """One meal's share of the day."""

    meal_time: MealTime
    meal_type: MealType
    nutrients: Nutrients
    keto: bool = False
    """Its carbohydrate is then a ceiling, and fibre does not count towards it."""

    @property
    def label(self) -> str:
        return _(MEAL_TIMES[self.meal_time])


class Ingredient(Value):
    name: str
    grams: float


class RecipeDraft(Value):
    """A recipe in the proportions that its author gave. Every fitting starts from these."""

    title: str
    description: str
    ingredients: tuple[Ingredient, ...]
    steps: tuple[str, ...]
    alternative: str | None = None
    source: Literal["model", "library"] = "model"
    kind: str = "plate"
    effort: int | None = None
    settled: dict[str, Verdict] = {}
    """Of a library's recipe: the foods that it names, and that the household has said are not in it."""

    @property
    def settlements(self) -> tuple[Settlement, ...]:
        """For its own sentences, which have lost the amounts that the library's had."""
        sentences = sentences_of(self.title, (), self.steps) if self.settled else []
        return tuple(settlement_of(word, verdict, sentences) for word, verdict in self.settled.items())


class DayMeal(Value):
    """A draft in amounts for one person. Its nutrients are those of its lines."""

    draft: RecipeDraft
    lines: tuple[Line, ...]
    nutrients: Nutrients

    @property
    def recipe(self) -> Recipe:
        return Recipe(id=0, name=self.draft.title, lines=self.lines, steps=self.draft.steps)


class Day(Value):
    schema_version: Literal[1] = 1
    seed: int
    wish: str = ""
    targets: Nutrients
    keto: bool = False
    budgets: tuple[Budget, ...]
    """In the order of the day."""
    meals: dict[MealTime, DayMeal] = {}
    errors: dict[MealTime, str] = {}
    """What a person should know about a meal, or why it is missing. These quote no calories."""

    @property
    def totals(self) -> Nutrients:
        return sum((meal.nutrients for meal in self.meals.values()), Nutrients()).rounded()

    @property
    def served(self) -> list[tuple[Budget, DayMeal]]:
        return [(b, self.meals[b.meal_time]) for b in self.budgets if b.meal_time in self.meals]

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(meal.draft.title for _budget, meal in self.served)

    def budget(self, meal_time: str) -> Budget | None:
        return next((budget for budget in self.budgets if budget.meal_time == meal_time), None)

    def with_meal(self, meal_time: MealTime, meal: DayMeal | None, error: str = "") -> "Day":
        meals = {time: each for time, each in (self.meals | {meal_time: meal}).items() if each}
        errors = {time: text for time, text in (self.errors | {meal_time: error}).items() if text}
        return self.replace(meals=meals, errors=errors)
