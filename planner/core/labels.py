"""What a person says of a food that cannot be analysed: its nutrition label, and what it contains."""

from collections.abc import Iterable, Mapping

from planner.core.errors import Refused
from planner.core.foods.avoid import read_avoid
from planner.core.foods.kinds import with_wider
from planner.core.i18n import gettext as _
from planner.core.nutrients import Nutrients
from planner.core.vocabulary import ALLERGENS, DIETS, Diet, suits

SODIUM_MG_IN_A_GRAM_OF_SALT = 400
# Pure fat has 900 kcal. The rest is room for a label's rounding, which a small serving magnifies.
_MOST_KCAL, _MOST_GRAMS = 1000, 110
_STRICTEST_DIET_WITH: dict[str, Diet] = {
    "milk": "vegetarian",
    "eggs": "vegetarian",
    "fish": "pescatarian",
    "crustaceans": "pescatarian",
    "molluscs": "pescatarian",
}


def per_100g(figures: Mapping[str, float], grams: float, carbs_include_fibre: bool) -> Nutrients:
    """A label's figures for so many grams, counted as USDA does: carbohydrate includes fibre."""
    label = Nutrients(figures)
    if (salt_g := label.pop("salt_g", None)) is not None:
        label.setdefault("sodium_mg", salt_g * SODIUM_MG_IN_A_GRAM_OF_SALT)
    if not carbs_include_fibre:
        label["carbs_g"] = label.carbs_g + label.get("fiber_g", 0)
    scaled = (label * (100 / grams)).rounded(3)
    if scaled.kcal > _MOST_KCAL:
        raise Refused(_("No food has that many calories. Check that they are kcal, not kJ, and the weight."))
    if scaled.protein_g + scaled.carbs_g + scaled.fat_g > _MOST_GRAMS:
        raise Refused(_("Protein, carbohydrate and fat weigh more than the food. Check the weight."))
    return scaled


def energy_note(label: Mapping[str, float]) -> str:
    """Says so if the calories are far from those of the macros, which give 4, 4 and 9 kcal a gram."""
    stated = Nutrients(label)
    summed = 4 * (stated.protein_g + stated.carbs_g) + 9 * stated.fat_g
    # Fibre gives anything from nothing to 4 kcal a gram, by the country's rules.
    if abs(summed - stated.kcal) <= max(10, 0.15 * stated.kcal) + 4 * stated.get("fiber_g", 0):
        return ""
    return _(
        "The label says %(stated)s kcal, but its protein, carbohydrate and fat add up to %(summed)s. "
        "The label’s %(stated)s is used."
    ) % {"stated": round(stated.kcal), "summed": round(summed)}


def allergens_in(words: Iterable[str]) -> frozenset[str]:
    found = frozenset(key for word in words for key in read_avoid(word).allergens)
    return found | {"gluten"} if "wheat" in found else found


def families_in(words: Iterable[str]) -> frozenset[str]:
    """A word that is not understood stands for itself, so that it can still be matched as text."""
    avoids = [read_avoid(word) for word in words]
    known = with_wider({key for avoid in avoids for key in avoid.families})
    return frozenset(known.union(avoid.word for avoid in avoids if not avoid.understood))


def check_diet(contains: Iterable[str], diet: Diet, red_meat: bool = False) -> None:
    """Refuse ticks that contradict each other, since one of them must be a slip."""
    found = allergens_in(contains)
    against = [
        _(ALLERGENS[key])
        for key, most in _STRICTEST_DIET_WITH.items()
        if key in found and not suits(most, diet)
    ]
    if red_meat and diet != "omnivore":
        against.append(_("red meat"))
    if against:
        raise Refused(
            _("Something that contains %(food)s is not %(diet)s. Change one of the two.")
            % {"food": against[0], "diet": _(DIETS[diet]).lower()},
            "invalid",
        )
