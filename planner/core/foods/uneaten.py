"""What is bought in full and eaten in part: frying oil, brine, marinade, dredging flour and rendered fat."""

from collections.abc import Iterable, Sequence

from planner.core.foods.food import Food
from planner.core.foods.tokens import tokenise
from planner.core.foods.wording import CUES, HEADING_USES

DEEP_FRYING_G = 60
_OIL_FAT_G = 90
# No cake or dressing takes this much, so it is for frying even if the line does not say so.
_PANFUL_OF_OIL_G = 420
_ABSORBED_SHARE = 0.15
# Up to these weights all of it clings to the food, and beyond them these shares.
_COATING_G, _COATING_SHARE = 30, 0.4
_MARINADE_G, _MARINADE_SHARE = 30, 0.25
_POWDER_CARBS_G = 60


def is_oil(food: Food) -> bool:
    return food.per_100g.fat_g > _OIL_FAT_G


def part_eaten(food: Food, grams: float, cues: frozenset[str]) -> tuple[float, str] | None:
    """The grams and the doubt, where most of it stays in the pan or the bowl."""
    is_for_frying = "frying" in cues or (food.liquid and grams > _PANFUL_OF_OIL_G)
    if is_oil(food) and is_for_frying and grams > DEEP_FRYING_G:
        return min(2 * DEEP_FRYING_G, max(DEEP_FRYING_G, grams * _ABSORBED_SHARE)), "frying_oil"
    if "never_eaten" in cues:
        return 0, ""
    dissolves = food.liquid or food.aisle == "spices" or "sugar" in food.families
    if "poured_away" in cues and dissolves:
        return grams * _ABSORBED_SHARE, "poured_away"
    if "in_part" in cues:
        return None  # "2 cups flour, plus more for dusting".
    if "marinating" in cues and food.liquid and grams > _MARINADE_G:
        return max(_MARINADE_G, grams * _MARINADE_SHARE), "poured_away"
    is_flour = food.aisle == "baking" and "sugar" not in food.families
    if "dredging" in cues and is_flour and food.per_100g.carbs_g > _POWDER_CARBS_G and grams > _COATING_G:
        return max(_COATING_G, grams * _COATING_SHARE), "left_over"
    return None


def uses_under(heading: str, steps: Sequence[str]) -> frozenset[str]:
    """The cues that a heading gives its lines. A marinade may become the sauce, so a step must drain it."""
    uses = {HEADING_USES[token.text] for token in tokenise(heading) if token.text in HEADING_USES}
    if len(uses) != 1 or ("marinating" in uses and not _drains_marinade(steps)):
        return frozenset()
    return frozenset(uses)


def loses_fat(food: Food) -> bool:
    return food.aisle == "meat" and "drained" in food.forms


def drains_fat(steps: Iterable[str]) -> bool:
    cues = _cues_of(steps)
    return "fat_drained" in cues and "fat_kept" not in cues


def _drains_marinade(steps: Iterable[str]) -> bool:
    cues = _cues_of(steps)
    return "marinade_drained" in cues and "marinade_kept" not in cues


def _cues_of(steps: Iterable[str]) -> set[str]:
    texts = ([token.text for token in tokenise(step)] for step in steps)
    return {cue for words in texts for found, _first, _last in CUES.within(words) for cue in found}
