"""What a person aims at on one day, and how far from it their food is."""

from collections.abc import Mapping
from math import inf

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.nutrients import Nutrients
from planner.core.people import Targets
from planner.core.targets import MOST_PROTEIN_SHARE
from planner.core.week.plan import Leanings

Tolerances = Mapping[str, tuple[float, float]]
"""By nutrient: the shares of its target by which it may be under, and over."""

EXACT: Tolerances = {"kcal": (0.02, 0.02)} | dict.fromkeys(("protein_g", "carbs_g", "fat_g"), (0.1, 0.1))
RELAXED: Tolerances = {"kcal": (0.05, 0.05), "protein_g": (0.15, inf)}
RELAXED_WEEK: Tolerances = {"kcal": (0.02, 0.02), "protein_g": (0.1, inf)}
LIGHTER = 0.9
LARGER = 1.1
PORTION_STEP = 0.25
"""Servings more or fewer, for someone without targets."""
MORE_PROTEIN = 1.2

# For each nutrient: under its target, and over it.
_GAPS = {
    "kcal": (
        gettext_noop("Calories are %(gap)s kcal under."),
        gettext_noop("Calories are %(gap)s kcal over."),
    ),
    "protein_g": (gettext_noop("Protein is %(gap)s g under."), gettext_noop("Protein is %(gap)s g over.")),
    "carbs_g": (
        gettext_noop("Carbohydrate is %(gap)s g under."),
        gettext_noop("Carbohydrate is %(gap)s g over."),
    ),
    "fat_g": (gettext_noop("Fat is %(gap)s g under."), gettext_noop("Fat is %(gap)s g over.")),
}
_HELP = {
    "kcal": (
        gettext_noop("A heartier dish would help, or more snacks in your library."),
        gettext_noop("A lighter dish would help."),
    ),
    "protein_g": (
        gettext_noop("A dish or snack with more protein would help."),
        gettext_noop("A dish with less protein would help."),
    ),
    "carbs_g": (
        gettext_noop("A starchy side or some fruit would help."),
        gettext_noop("A dish with less starch and sugar would help."),
    ),
    "fat_g": (
        gettext_noop("A richer dish or a little oil would help."),
        gettext_noop("A leaner dish would help."),
    ),
}


def target_of_day(
    targets: Targets, day_index: int, leanings: Leanings, member_id: int | None = None
) -> Nutrients:
    """The week's wishes move a target only within the limits that hold for the person."""
    usual = targets.nutrients
    kcal, protein_g = usual.kcal, usual.protein_g
    if (step := leanings.portion_step(member_id, day_index)) > 0:
        kcal = round(kcal * LARGER)
    elif step or day_index in leanings.lighter:
        kcal = min(kcal, max(round(kcal * LIGHTER), targets.least_kcal))
    if day_index in leanings.more_protein and not targets.protein_fixed:
        protein_g = round(protein_g * MORE_PROTEIN)
    if (kcal, protein_g) == (usual.kcal, usual.protein_g):
        return usual
    protein_g = min(protein_g, int(kcal * MOST_PROTEIN_SHARE / 4))
    rest = kcal - 4 * protein_g
    carbs_g = usual.carbs_g * (1 if targets.keto else rest / (usual.kcal - 4 * usual.protein_g))
    macros = {"kcal": kcal, "protein_g": protein_g, "carbs_g": carbs_g, "fat_g": (rest - 4 * carbs_g) / 9}
    return Nutrients(usual | macros).rounded()


def tolerances_of(targets: Targets, exact: bool) -> Tolerances:
    """Where a condition limits protein, more of it is no more relaxed than before."""
    if exact:
        return EXACT
    return {**RELAXED, "protein_g": EXACT["protein_g"]} if targets.protein_fixed else RELAXED


def gaps(planned: Nutrients, target: Nutrients, tolerances: Tolerances, keto: bool) -> dict[str, float]:
    """Planned less target, for each figure that is outside its tolerance. Empty for a day on target."""
    found = {}
    for key, (under, over) in tolerances.items():
        gap = planned.get(key, 0) - target[key]
        if -gap > under * target[key] or (over < inf and gap > over * target[key]):
            found[key] = gap
    if keto:
        found.pop("carbs_g", None)
        if planned.net_carbs_g > target.carbs_g:
            found["carbs_g"] = planned.net_carbs_g - target.carbs_g
    return found


def sentences(found: dict[str, float]) -> list[str]:
    return [_(_GAPS[key][gap > 0]) % {"gap": max(1, round(abs(gap)))} for key, gap in found.items()]


def advice(found: dict[str, float], target: Nutrients) -> str:
    """By how much a day is off, and what would help with the widest gap."""
    if not found:
        return ""
    widest = max(found, key=lambda key: abs(found[key]) / max(target[key], 1))
    return " ".join([*sentences(found), _(_HELP[widest][found[widest] > 0])])
