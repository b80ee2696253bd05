"""From preferences, a profile and a programme to a diet plan."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from planner.core.body_units import lb_from_kg
from planner.core.diet.macros import figures
from planner.core.diet.plan import DietPlan, DietPreferences
from planner.core.diet.samples import LEAST_SAMPLES, sample_meals
from planner.core.diet.timing import meal_times, suggestion
from planner.core.dishes import Dish
from planner.core.foods.avoid import read_avoid
from planner.core.foods.shop import Shop
from planner.core.hazards import hazards_for
from planner.core.i18n import figure, gettext_noop
from planner.core.i18n import gettext as _
from planner.core.people import Profile, Targets
from planner.core.safety import SafeProducts
from planner.core.targets import LOWEST_BMI, PROTEIN_BMI, weight_at_bmi
from planner.core.values import Notice
from planner.core.workout import WorkoutPlan, training_kcal_per_day

_SAME_KCAL = 25
# The targets' notes that name the weight at a BMI.
_WEIGHT_NOTES = {
    "target_weight_raised": (
        LOWEST_BMI,
        gettext_noop("Your target weight counts as %(lb)s lb, which is a BMI of 18.5."),
    ),
    "protein_weight_capped": (
        PROTEIN_BMI,
        gettext_noop("Protein is worked out on %(lb)s lb, your weight at a BMI of 30."),
    ),
}


def build_diet_plan(
    preferences: DietPreferences,
    profile: Profile,
    dishes: Iterable[Dish] | Mapping[int, Dish],
    workout: WorkoutPlan | None = None,
    seed: int = 0,
    safe_products: SafeProducts = frozenset(),
    imperial: bool = False,
    on: date | None = None,
    shop: Shop | None = None,
) -> DietPlan:
    """`workout` is the approved programme. Refused, with the reason, for a person who has no targets."""
    in_pounds = imperial if preferences.in_pounds is None else preferences.in_pounds
    training_kcal = training_kcal_per_day(workout, profile.weight_kg)
    targets, overrides, notes = figures(preferences, profile, training_kcal, on)
    kcal = round(targets.nutrients.kcal)
    times = meal_times(preferences, kcal, trains=workout is not None)
    library = dishes.values() if isinstance(dishes, Mapping) else dishes
    hazards = hazards_for(profile.age, "pregnancy" in profile.conditions)
    samples = sample_meals(preferences, targets, times, library, seed, safe_products, hazards, shop or Shop())
    plan = DietPlan(
        **preferences.model_dump(
            include={"diet_type", "allergies", "dislikes", "meal_frequency", "meal_prep_level"}
        ),
        preferences=preferences,
        seed=seed,
        keto=targets.keto,
        daily_calories=kcal,
        protein_g=round(targets.nutrients.protein_g, 1),
        carbs_g=round(targets.nutrients.carbs_g, 1),
        fats_g=round(targets.nutrients.fat_g, 1),
        targets=targets,
        weight_kg=profile.weight_kg,
        training_kcal_per_day=training_kcal,
        overrides=overrides,
        sample_meals=samples,
        meal_times=times,
        meal_timing_suggestions=tuple(map(suggestion, times)),
        reasons=(),
        notes=notes,
    )
    return explained(plan, profile, in_pounds)


def explained(plan: DietPlan, profile: Profile, in_pounds: bool) -> DietPlan:
    """For a plan that has only the notes of its figures."""
    notes = [_in_pounds(note, profile) if in_pounds else note for note in plan.notes]
    return plan.replace(
        reasons=tuple(_reasons(plan.targets, profile, plan.training_kcal_per_day, in_pounds)),
        notes=(*notes, *_notes(plan.preferences, profile, len(plan.sample_meals))),
    )


def profile_overrides(plan: DietPlan) -> dict[str, float | None]:
    """The `own_…` fields of the profile that make its targets those of this plan."""
    return dict(plan.overrides)


def _reasons(targets: Targets, profile: Profile, training_kcal: float, in_pounds: bool) -> Iterator[str]:
    if targets.tdee is None:
        yield _("These are the targets that you entered.")
    else:
        gap = round(targets.nutrients.kcal - targets.tdee)
        parts = {"used": figure(round(targets.tdee)), "gap": abs(gap)}
        if abs(gap) < _SAME_KCAL:
            yield _("You use about %(used)s kcal a day, and the plan matches that.") % parts
        elif gap < 0:
            yield _("You use about %(used)s kcal a day, and the plan gives you %(gap)s fewer.") % parts
        else:
            yield _("You use about %(used)s kcal a day, and the plan gives you %(gap)s more.") % parts
        if training_kcal:
            yield _("That counts your workouts, which average %(kcal)s kcal a day.") % {
                "kcal": round(training_kcal)
            }
    if profile.weight_kg and in_pounds:
        rate = round(targets.nutrients.protein_g / lb_from_kg(profile.weight_kg), 1)
        yield _("Protein comes to %(rate)s g for each pound that you weigh.") % {"rate": figure(rate)}
    elif profile.weight_kg:
        rate = round(targets.nutrients.protein_g / profile.weight_kg, 1)
        yield _("Protein comes to %(rate)s g for each kilogram that you weigh.") % {"rate": figure(rate)}
    if targets.keto:
        yield _("Keto keeps net carbohydrate low, and fat supplies the rest of your energy.")


def _in_pounds(note: Notice, profile: Profile) -> Notice:
    if note.code not in _WEIGHT_NOTES or not profile.height_cm:
        return note
    bmi, message = _WEIGHT_NOTES[note.code]
    pounds = round(lb_from_kg(weight_at_bmi(bmi, profile.height_cm)))
    return note.replace(message=_(message) % {"lb": pounds})


def _notes(preferences: DietPreferences, profile: Profile, samples: int) -> Iterator[Notice]:
    if samples < LEAST_SAMPLES:
        message = _(
            "Few dishes in your library suit all of this. Add recipes, or allow more time for cooking."
        )
        yield Notice(code="few_samples", message=message)
    for word in preferences.allergies:
        if not read_avoid(word).understood:
            message = _("“%(word)s” is not a food that Weekplate knows, so it is only matched as text.")
            yield Notice(code="allergy_as_text", message=message % {"word": word})
    if preferences.diet_type == "vegan":
        yield Notice(
            code="b12", message=_("A vegan diet needs vitamin B12, from fortified foods or a supplement.")
        )
    if profile.conditions and preferences.meal_frequency < 3:
        message = _("With your health condition, ask a clinician before eating fewer than three meals a day.")
        yield Notice(code="few_meals", message=message)
