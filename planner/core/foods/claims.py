"""Claims such as "gluten-free" and "vegan", on a food that has no entry of its own for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner.core.foods.book import FoodBook
from planner.core.foods.food import Food
from planner.core.foods.kinds import with_wider
from planner.core.foods.names import Name, name_of
from planner.core.foods.tokens import root
from planner.core.foods.wording import Phrases, phrases, table
from planner.core.vocabulary import Diet, suits

# Any food of these families has the same substitute: vegan cheddar is vegan cheese.
_KINDS = frozenset({"cheese", "pasta", "bread"})
_FLAVOURS = frozenset({"fruit", "vegetable", "herb", "spice", "seed"})


@dataclass(frozen=True, slots=True)
class Claim:
    names: str
    allergens: Sequence[str]
    instead: Sequence[str]
    families: Sequence[str] = ()
    diet: Diet = "omnivore"
    sold_as: Sequence[str] = ()

    def needs_substitute(self, food: Food) -> bool:
        """Whether the usual food breaks the claim, so that the line means some other product."""
        return not (food.allergens.isdisjoint(self.allergens) and suits(food.diet, self.diet))

    def substitute(self, food: Food, name: Name, book: FoodBook) -> Food | None:
        """The kitchen food that stands in for it, if that has all that the claim leaves."""
        kinds = [name, name[-1:], *((kind,) for kind in map(root, sorted(food.families & _KINDS)))]
        left = food.allergens.difference(self.allergens)
        for other in (book.named(name_of(words) + kind) for words in self.sold_as for kind in kinds):
            if (
                other
                and other.aisle == food.aisle
                and left <= other.allergens
                and not self.needs_substitute(other)
            ):
                flavours = {key for key in food.families if not _FLAVOURS.isdisjoint(with_wider({key}))}
                return replace(other, families=other.families | flavours)
        return None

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


_CLAIMS = Phrases(
    {
        tuple(root(word) for word in phrase if word != "de"): Claim(**fields)
        for fields in table("claims").values()
        for phrase in phrases(fields["names"])
    }
)


def claims_in(roots: Sequence[str]) -> list[tuple[Claim, int, int]]:
    """Each claim with its start and end. "Eggs free range" makes none."""
    return [found for found in _CLAIMS.within(roots) if root("range") not in roots[found[2] : found[2] + 1]]
