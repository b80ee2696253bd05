"""A plan's calories and macros. Every wish goes through the targets, so none gets round their limits."""

from datetime import date
from typing import NamedTuple

from planner.core.diet.plan import DietPreferences
from planner.core.errors import Refused
from planner.core.i18n import gettext as _
from planner.core.people import Profile, Targets
from planner.core.targets import compute_targets, why_no_targets
from planner.core.values import Notice

LEAST_PROTEIN_SHARE = 0.1
LEAST_FAT_SHARE = 0.2


class Figures(NamedTuple):
    targets: Targets
    overrides: dict[str, float | None]
    notes: tuple[Notice, ...]


def figures(preferences: DietPreferences, profile: Profile, training_kcal: float, on: date | None) -> Figures:
    profile = profile.replace(keto=preferences.keto)
    usual = _targets(profile, training_kcal, on)
    if (preferences.daily_calories, preferences.protein_g, preferences.fats_g) == (None, None, None):
        return Figures(usual, {}, usual.notes)
    if "kidney_disease" in profile.conditions:
        message = _(
            "With kidney disease the figures stay as your clinician gave them. Change them in your profile."
        )
        return Figures(usual, {}, (*usual.notes, Notice(code="clinician_figures_kept", message=message)))
    wished_kcal = preferences.daily_calories or usual.nutrients.kcal
    limited = _targets(profile.replace(own_kcal=wished_kcal), training_kcal, on)
    kcal = limited.nutrients.kcal
    protein_g, fat_g, raised = _macros(preferences, usual, kcal, wished_kcal)
    wished = profile.replace(own_kcal=wished_kcal, own_protein_g=protein_g, own_carbs_g=None, own_fat_g=fat_g)
    targets = _targets(wished, training_kcal, on)
    # Calories that were only held go on following the person's weight and training.
    pinned = preferences.daily_calories or profile.own_kcal or profile.own_carbs_g is not None
    overrides = {
        "own_kcal": kcal if pinned else None,
        "own_protein_g": targets.nutrients.protein_g,
        "own_carbs_g": None,
        "own_fat_g": None if fat_g is None else targets.nutrients.fat_g,
    }
    return Figures(targets, overrides, (*targets.notes, *raised))


def _targets(profile: Profile, training_kcal: float, on: date | None) -> Targets:
    if reason := why_no_targets(profile):
        raise Refused(reason.message, reason.code)
    targets = compute_targets(profile, training_kcal, on)
    assert targets is not None, "why_no_targets gives the reason whenever there are none"
    return targets


def _macros(
    preferences: DietPreferences, usual: Targets, kcal: float, wished_kcal: float
) -> tuple[float, float | None, tuple[Notice, ...]]:
    """Protein and fat, in proportion to the calories that the limits allow. On keto, fat takes the rest."""

    def scaled(wish: float | None, usual_g: float) -> int:
        return round(usual_g * kcal / usual.nutrients.kcal if wish is None else wish * kcal / wished_kcal)

    protein_g = scaled(preferences.protein_g, usual.nutrients.protein_g)
    fat_g = scaled(preferences.fats_g, usual.nutrients.fat_g)
    least_protein_g = min(scaled(None, usual.nutrients.protein_g), round(kcal * LEAST_PROTEIN_SHARE / 4))
    least_fat_g = min(scaled(None, usual.nutrients.fat_g), round(kcal * LEAST_FAT_SHARE / 9))
    message = _("Protein is kept to at least a tenth of your calories, and fat to at least a fifth.")
    raised = protein_g < least_protein_g or fat_g < least_fat_g
    notes = (Notice(code="macro_floor", message=message),) if raised else ()
    return max(protein_g, least_protein_g), None if usual.keto else max(fat_g, least_fat_g), notes
