"""Claims such as "gluten-free" and "vegan", on a food that has no entry of its own for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner.core.foods.food import Food
from planner.core.foods.tokens import root
from planner.core.foods.wording import Phrases, phrases, table
from planner.core.vocabulary import Diet, suits


@dataclass(frozen=True, slots=True)
class Claim:
    names: str
    allergens: Sequence[str]
    instead: Sequence[str]
    families: Sequence[str] = ()
    diet: Diet = "omnivore"

    def needs_substitute(self, food: Food) -> bool:
        """Whether the usual food breaks the claim, so that the line means some other product."""
        return not (food.allergens.isdisjoint(self.allergens) and suits(food.diet, self.diet))

    def applied_to(self, food: Food) -> Food:
        instead = self.instead if self.needs_substitute(food) else ()
        allergens = food.allergens.difference(self.allergens)
        worst = food.worst_diet if food.worst_diet and suits(food.worst_diet, self.diet) else self.diet
        diet = food.diet if suits(food.diet, self.diet) else self.diet
        return replace(
            food,
            allergens=allergens,
            may_contain=food.may_contain.difference(self.allergens).union(instead) - allergens,
            families=food.families.difference(self.families),
            may_families=food.may_families.difference(self.families),
            diet=diet,
            worst_diet=worst if food.worst_diet and worst != diet else None,
            red_meat=food.red_meat and diet == "omnivore",
        )


CLAIMS = Phrases(
    {
        tuple(root(word) for word in phrase if word != "de"): Claim(**fields)
        for fields in table("claims").values()
        for phrase in phrases(fields["names"])
    }
)
