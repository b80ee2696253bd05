"""What a recipe must respect: a person's safety and taste, and the part of their wish that code can check."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from planner.core.day.knowledge import knowledge
from planner.core.day.plan import Budget, Day, DayMeal, RecipeDraft
from planner.core.day.prose import in_full
from planner.core.day.reading import analysed
from planner.core.dishes import Dish
from planner.core.foods.analysis import composition_of
from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.line import Composition
from planner.core.foods.mentions import foods_mentioned
from planner.core.language.readers.dish import read_wish
from planner.core.safety import Avoid, Conflict, Restrictions, disliked
from planner.core.vocabulary import DIET_ORDER
from planner.core.week.dish_filter import Wish, meets

USUAL_EFFORT = 4


@dataclass(frozen=True)
class Needs:
    restrictions: Restrictions
    dislikes: tuple[Avoid, ...] = ()
    book: FoodBook = STANDARD_BOOK
    protein_powder: bool = False
    wish: Wish = field(default_factory=Wish)

    def wishing(self, text: str, meal_type: str) -> "Needs":
        return replace(self, wish=self.wish.joined(read_wish(text, meal_type))) if text.strip() else self

    def is_met_by(self, day: Day) -> bool:
        """Whether one of its meals already has the foods that are wished for."""
        wanted = Wish(with_words=self.wish.with_words)
        return not wanted.with_words or any(
            meets(self.dish(meal), wanted, None) for meal in day.meals.values()
        )

    @property
    def diet(self) -> str:
        return min(self.restrictions.diet, self.wish.diet or "omnivore", key=DIET_ORDER.index)

    def dish(self, meal: DayMeal) -> Dish:
        """By today's foods, and by every word that a cook would read."""
        draft, texts = meal.draft, [line.text for line in meal.lines]
        steps = [*draft.steps, draft.alternative or "", draft.description]
        made_of = analysed(draft.title, texts, self.book, steps, draft.settlements).composition
        return _dish(draft.title, made_of).replace(effort=draft.effort or USUAL_EFFORT)

    def made_of(self, meal: DayMeal) -> Composition:
        """As its steps cook it."""
        texts = [line.text for line in meal.lines]
        return analysed(
            meal.draft.title, texts, self.book, meal.draft.steps, meal.draft.settlements
        ).composition

    def conflicts(self, meal: DayMeal) -> list[Conflict]:
        restrictions = self.restrictions
        found = restrictions.conflicts(self.dish(meal).composition) if restrictions.binds else []
        if restrictions.hazards:
            # A simpler way may cook what the steps leave raw.
            found += Restrictions(hazards=restrictions.hazards).conflicts(self.made_of(meal))
        return list(dict.fromkeys(found))

    def is_ruled_out(self, dish: Dish) -> bool:
        """By what the wish excludes."""
        wish = self.wish
        excluding = Wish(without_words=wish.without_words, diet=wish.diet, no_red_meat=wish.no_red_meat)
        return not meets(dish, excluding, None)

    def welcomes(self, dish: Dish) -> bool:
        made_of = dish.composition
        return self.restrictions.allows(made_of) and not (
            disliked(made_of, self.dislikes) or self.is_ruled_out(dish)
        )

    def spelt_out(self, draft: RecipeDraft) -> RecipeDraft:
        def is_barred(noun: str) -> bool:
            return not self.restrictions.allows(composition_of(foods_mentioned(noun, self.book)))

        names = [ingredient.name for ingredient in draft.ingredients]
        return draft.replace(steps=tuple(in_full(step, names, is_barred) for step in draft.steps))


def _dish(title: str, made_of: Composition) -> Dish:
    return Dish(id=0, name=title, meal_type="other", effort=1, composition=made_of, red_meat=made_of.red_meat)


def themes(budgets: Sequence[Budget], needs: Needs, wish: str, seed: int) -> list[dict[str, str]]:
    """For each meal a cuisine and a main ingredient that no other meal of the day has."""
    chance, tables = Random(seed), knowledge()
    found: list[dict[str, str]] = []
    for budget, cuisine in zip(budgets, chance.sample(tables["cuisines"], len(budgets)), strict=True):
        foods = tables["ingredients"].get(budget.meal_type, tables["ingredients"]["main"])
        taken = {theme["main_ingredient"] for theme in found}
        shuffled = (food for food in chance.sample(foods, len(foods)) if food not in taken)
        wishing = needs.wishing(wish, budget.meal_type)
        main = next((food for food in shuffled if _suits(food, budget, wishing)), "")
        found.append({"cuisine": cuisine, "main_ingredient": main})
    return found


def _suits(food: str, budget: Budget, needs: Needs) -> bool:
    dish = _dish(food, analysed(food, [f"100 g {food}"], needs.book).composition)
    nutrients = dish.composition.per_serving
    return needs.welcomes(dish) and not (budget.keto and nutrients and nutrients.net_carbs_g > 6)
