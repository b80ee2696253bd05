"""A household's view of the foods: the kitchen foods, its own, and its corrections."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from planner.core.foods.fallback import usda_food
from planner.core.foods.food import Food
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.names import Name, NameIndex, kitchen_index, name_of, respelt
from planner.core.limits import LINE_CHARACTERS


@dataclass(frozen=True, slots=True)
class Correction:
    """Lines with this `Line.name` mean that food, or one `unit` of it (None: a piece) weighs `grams`."""

    name: str
    food_key: str | None = None
    unit: str | None = None
    grams: float | None = None


class FoodBook:
    def __init__(self, own_foods: Iterable[Food] = (), corrections: Iterable[Correction] = ()) -> None:
        self._own = {food.key: food for food in own_foods}
        self._meanings: dict[Name, str] = {}
        self._weights: dict[tuple[Name, str], float] = {}
        for correction in corrections:
            name = name_of(correction.name)
            if name and correction.food_key:
                self._meanings[name] = correction.food_key
            if name and correction.grams is not None:
                self._weights[name, correction.unit or "piece"] = correction.grams

    def __repr__(self) -> str:
        """All that sets it apart from another book."""
        return f"FoodBook({self._own}, {self._meanings}, {self._weights})"

    def food(self, key: str) -> Food | None:
        return self._own.get(key) or kitchen_foods().get(key) or usda_food(key)

    def corrected_food(self, name: str) -> Food | None:
        key = self._meanings.get(name_of(name)) if self._meanings else None
        return self.food(key) if key else None

    def corrected_grams(self, name: str, unit: str | None) -> float | None:
        return self._weights.get((name_of(name), unit or "piece")) if self._weights else None

    @cached_property
    def indexes(self) -> tuple[NameIndex, ...]:
        """The household's own foods come first, so they win a name that both have."""
        return (NameIndex(self._own.values()), kitchen_index()) if self._own else (kitchen_index(),)

    def labelled(self, name: Name) -> Food | None:
        return next((index.labels[name] for index in self.indexes if name in index.labels), None)

    def named(self, name: Name, language: str = "en") -> Food | None:
        known = (index.names[language].meanings for index in self.indexes)
        return next((names[name] for names in known if name in names), None)

    def names_within(self, roots: Sequence[str], language: str) -> Iterator[tuple[Food, int, int]]:
        for index in self.indexes:
            yield from index.names[language].within(roots)

    def search(self, text: str, limit: int = 20) -> list[Food]:
        """Foods for a picker, the closest first. Words may be unfinished or slightly misspelt."""
        typed = name_of(text[:LINE_CHARACTERS])[:8]
        if not typed:
            return list(self._own.values())[:limit]
        found = self._ranked(typed) or self._ranked(tuple(map(respelt, typed)))
        return found[:limit]

    def _ranked(self, typed: Name) -> list[Food]:
        """The foods whose names have the most of the typed words."""
        hits = []
        for order, index in enumerate(self.indexes):
            starts = [{word for word in index.by_word if word.startswith(part)} for part in typed]
            for name in {name for group in starts for word in group for _bag, name in index.by_word[word]}:
                missing = sum(group.isdisjoint(name) for group in starts)
                unfinished = sum(part not in name for part in typed)
                food = index.names["en"].meanings[name]
                reordered = not all(map(str.startswith, name, typed))
                hits.append(((missing, order, unfinished, len(name), reordered, food.label), food))
        hits.sort(key=lambda hit: hit[0])
        return list({food.key: food for rank, food in hits if rank[0] == hits[0][0][0]}.values())


STANDARD_BOOK = FoodBook()
