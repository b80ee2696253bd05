"""A kitchen food: something that a cook would name, pinned to USDA data."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from planner.core.i18n import language
from planner.core.nutrients import Nutrients
from planner.core.vocabulary import Diet


@dataclass(frozen=True, slots=True)
class Food:
    key: str
    name: str
    per_100g: Nutrients
    """Of the edible part, in the state that the name says."""
    name_es: str = ""
    name_us: str = ""
    """Where American shops call it something else."""
    names: tuple[str, ...] = ()
    """What English recipes call it."""
    names_es: tuple[str, ...] = ()
    usda_id: int | None = None
    estimate: bool = False
    """Composed from other USDA rows."""

    allergens: frozenset[str] = frozenset()
    may_contain: frozenset[str] = frozenset()
    """Allergens that depend on the brand."""
    diet: Diet = "omnivore"
    """The strictest diet that a usual product suits."""
    worst_diet: Diet | None = None
    """Where it depends on the brand: the strictest diet that every product suits."""
    red_meat: bool = False
    families: frozenset[str] = frozenset()
    """What it is and is made of, with the wider families of those: pesto has basil and herb."""
    may_families: frozenset[str] = frozenset()

    cup_g: float | None = None
    """Density, as the weight of a US cup (236.6 ml) in the form usually measured."""
    cups_g: Mapping[str, float] = field(default_factory=dict)
    """The cup in other forms: sliced, grated, packed."""
    pieces_g: Mapping[str, float] = field(default_factory=dict)
    """Edible grams of a "piece" (one of it), or of a small, large, clove, slice, bunch, can and so on."""
    edible_share: float = 1.0
    """Of the weight as bought."""
    drained_share: float | None = None
    """Set on a drained food: the share of a can's net weight that it is."""
    forms: Mapping[str, str] = field(default_factory=dict)
    """Keys of the same food in another state: cooked, dry, canned, drained, fresh, frozen, juice, zest."""

    aisle: str = "other"
    bought_as: tuple[str, float] | None = None
    """The food that is bought instead, and its edible grams for each gram of this one."""
    sold_by: str | None = None
    """The key of `pieces_g` in which it is bought whole; None for weight or volume."""
    liquid: bool = False
    perishable: bool = False
    staple: bool = False
    """Most kitchens always have it."""

    @property
    def label(self) -> str:
        return self.name_es if language() == "es" and self.name_es else self.name

    def label_for(self, units: str) -> str:
        """Whoever shops in English and in pounds looks for zucchini, not courgettes."""
        is_american = units == "imperial" and language() != "es"
        return self.name_us if is_american and self.name_us else self.label
