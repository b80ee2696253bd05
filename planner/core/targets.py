"""A person's daily calories and macros: plain arithmetic, with each step kept for them to read."""

from dataclasses import dataclass, field
from datetime import date

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop, with_local_decimals
from planner.core.nutrients import Nutrients
from planner.core.people import Profile, Step, Targets
from planner.core.pregnancy import added_energy, least_protein_g
from planner.core.values import Notice

ADULT_AGE = 18
KCAL_RANGE = (1200, 5000)
CHANGE_RANGE_KCAL = (300, 500)
LOWEST_BMI = 18.5
MOST_ADJUSTMENT_SHARE = 0.3
MOST_HELD_KG = 3
PROTEIN_BMI = 30
MOST_PROTEIN_SHARE = 0.35
PROTEIN_SHARE_WITHOUT_WEIGHT = 0.2
FAT_SHARE = 0.28
KETO_NET_CARBS_G = 40
LEAST_CARBS_WITHOUT_KETO_G = 130
FIBRE_G_PER_1000_KCAL = 14

GENDER_KCAL = {"male": 5, "female": -161}
ACTIVITY_FACTORS = {
    "sedentary": 1.2,
    "lightly_active": 1.375,
    "moderately_active": 1.55,
    "very_active": 1.725,
    "extra_active": 1.9,
}
CALORIE_CHANGE = {"fat_loss": -0.2, "muscle_gain": 0.1, "maintenance": 0.0}
PROTEIN_G_PER_KG = {"fat_loss": 1.8, "muscle_gain": 2.0, "maintenance": 1.6}
RESTING_PROTEIN_G_PER_KG = 1.2
PORTIONS_UNDER_AGE = ((5, 0.5), (11, 0.75))

SOURCES = {
    "bmr": gettext_noop("Mifflin-St Jeor equation (1990)"),
    "activity": gettext_noop("The activity factors commonly used with that equation"),
    "training": gettext_noop("Your approved programme: (MET − 1) × kg × hours, spread over the week"),
    "check_ins": gettext_noop("The check-ins that you approved, within 30 percent of the formula"),
    "weekplate": gettext_noop("Weekplate's own rule"),
    "protein": gettext_noop("Weekplate's own rule, within the Dietary Reference Intakes' 35% of energy"),
    "fat": gettext_noop("Within the Dietary Reference Intakes' 20 to 35% of energy"),
    "atwater": gettext_noop("Atwater factors: 4 kcal a gram for protein and carbohydrate, 9 for fat"),
    "reference": gettext_noop("Dietary Reference Intakes"),
    "entered": gettext_noop("Entered by you"),
}
NOTES = {
    "clinician": gettext_noop("With your health condition, please get your targets from a clinician."),
    "kidney_disease": gettext_noop(
        "With kidney disease nothing is computed. Enter the calories and protein that a clinician gives you."
    ),
    "child": gettext_noop("Children have no targets. Their portion is an estimate, never a limit."),
    "incomplete_profile": gettext_noop("Targets need an age, gender, weight, height and activity level."),
    "no_keto": gettext_noop("Keto and other very low-carbohydrate targets are off with your condition."),
    "no_deficit_condition": gettext_noop("No calories are taken off, because of your health condition."),
    "no_deficit_bmi": gettext_noop("No calories are taken off, because your BMI is under 18.5."),
    "target_weight_reached": gettext_noop("You have reached your target weight, so nothing is taken off."),
    "target_weight_raised": gettext_noop("Your target weight counts as %(kg)s kg, which is a BMI of 18.5."),
    "change_bounded": gettext_noop("The change for your goal is kept between 300 and 500 kcal."),
    "calorie_floor": gettext_noop("Calories are raised to 1,200, the lowest target allowed."),
    "calorie_ceiling": gettext_noop("Calories are held to 5,000, the highest target allowed."),
    "protein_weight_capped": gettext_noop("Protein is worked out on %(kg)s kg, your weight at a BMI of 30."),
    "protein_raised": gettext_noop("Protein is raised to the allowance for pregnancy or breastfeeding."),
    "protein_capped": gettext_noop("Protein is held to 35 percent of your calories."),
    "macros_adjusted": gettext_noop("The macros you entered are adjusted to fit your calories and limits."),
}


@dataclass
class _Working:
    steps: list[Step] = field(default_factory=list)
    notes: list[Notice] = field(default_factory=list)

    def step(self, label: str, working: str, amount: float, unit: str, source: str) -> float:
        result = f"{_shown(amount)} {unit}"
        self.steps.append(Step(label=label, working=working, result=result, source=_(SOURCES[source])))
        return amount

    def note(self, code: str, **values: str) -> None:
        self.notes.append(_notice(code, **values))


@dataclass(frozen=True)
class _Needs:
    """What follows from a full profile."""

    bmr: float
    tdee: float
    no_deficit: str
    """The code of the note that rules a deficit out, if any does."""


def compute_targets(
    profile: Profile, training_kcal_per_day: float = 0, on: date | None = None
) -> Targets | None:
    """None for a child, and without a full profile unless targets were entered. `on` sets the trimester."""
    if why_no_targets(profile):
        return None
    working = _Working()
    if profile.conditions:
        working.note("clinician")
    needs = _needs(profile, training_kcal_per_day, on, working)
    kcal = _calories(profile, needs, working)
    protein_g = _protein(profile, kcal, training_kcal_per_day > 0, working)
    keto = profile.keto and keto_allowed(profile)
    carbs_g, fat_g = _carbs_and_fat(profile, kcal, protein_g, keto, working)
    fiber_g = round(FIBRE_G_PER_1000_KCAL * kcal / 1000)
    working.step(_("Fibre"), f"{FIBRE_G_PER_1000_KCAL} g × {kcal} ÷ 1000", fiber_g, "g", "reference")
    return Targets(
        nutrients=Nutrients(kcal=kcal, protein_g=protein_g, carbs_g=carbs_g, fat_g=fat_g, fiber_g=fiber_g),
        bmr=needs.bmr if needs else None,
        tdee=needs.tdee if needs else None,
        keto=keto,
        notes=tuple(working.notes),
        steps=tuple(working.steps),
        least_kcal=kcal if profile.conditions or (needs and needs.no_deficit) else KCAL_RANGE[0],
        protein_fixed="kidney_disease" in profile.conditions,
    )


def why_no_targets(profile: Profile) -> Notice | None:
    """What to tell a person for whom `compute_targets` gives nothing."""
    if profile.age is not None and profile.age < ADULT_AGE:
        return _notice("child")
    entered = entered_kcal(profile) is not None
    if "kidney_disease" in profile.conditions:
        return None if entered and profile.own_protein_g is not None else _notice("kidney_disease")
    facts = (profile.age, profile.gender, profile.weight_kg, profile.height_cm, profile.activity_level)
    return None if entered or all(facts) else _notice("incomplete_profile")


def keto_allowed(profile: Profile) -> bool:
    return not profile.conditions and (profile.age is None or profile.age >= ADULT_AGE)


def suggested_portion(age: float | None) -> float:
    """Servings to cook for someone without targets."""
    return next((portion for under, portion in PORTIONS_UNDER_AGE if age is not None and age < under), 1.0)


def weight_at_bmi(bmi: float, height_cm: float) -> float:
    return bmi * (height_cm / 100) ** 2


def _notice(code: str, **values: str) -> Notice:
    return Notice(code=code, message=_(NOTES[code]) % values)


def _shown(amount: float) -> str:
    return with_local_decimals(f"{round(amount, 3):.10g}").replace("-", "−")


def _plus(amount: float) -> str:
    return f"{'−' if amount < 0 else '+'} {_shown(abs(amount))}"


def entered_kcal(profile: Profile) -> float | None:
    protein_g, carbs_g, fat_g = profile.own_protein_g, profile.own_carbs_g, profile.own_fat_g
    if profile.own_kcal or protein_g is None or carbs_g is None or fat_g is None:
        return profile.own_kcal
    return 4 * protein_g + 4 * carbs_g + 9 * fat_g


def _needs(profile: Profile, training_kcal: float, on: date | None, working: _Working) -> _Needs | None:
    age, kg, cm = profile.age, profile.weight_kg, profile.height_cm
    if not (age and kg and cm and profile.gender and profile.activity_level):
        return None
    if "kidney_disease" in profile.conditions:
        return None
    constant, factor = GENDER_KCAL[profile.gender], ACTIVITY_FACTORS[profile.activity_level]
    lowest_kg = weight_at_bmi(LOWEST_BMI, cm)
    weight_kg, (kg, learnt_kcal) = kg, _adjusted(profile, kg, lowest_kg)
    bmr = round(10 * kg + 6.25 * cm - 5 * age + constant, 4)
    formula = f"10 × {_shown(kg)} kg + {_shown(6.25)} × {_shown(cm)} cm − 5 × {_shown(age)} {_plus(constant)}"
    working.step(_("Energy at rest (BMR)"), formula, bmr, "kcal", "bmr")
    tdee = round(bmr * factor, 1)
    working.step(_("Energy in a day (TDEE)"), f"{_shown(bmr)} × {_shown(factor)}", tdee, "kcal", "activity")
    if training_kcal > 0:
        formula = f"{_shown(tdee)} {_plus(round(training_kcal, 1))}"
        tdee = working.step(_("With training"), formula, round(tdee + training_kcal, 1), "kcal", "training")
    for label, kcal in added_energy(profile, on):
        formula = f"{_shown(tdee)} {_plus(kcal)}"
        tdee = working.step(_(label), formula, round(tdee + kcal, 1), "kcal", "reference")
    if learnt_kcal:
        most = round(MOST_ADJUSTMENT_SHARE * tdee)
        learnt_kcal = min(max(learnt_kcal, -most), most)
        label, formula = _("From your weigh-ins"), f"{_shown(tdee)} {_plus(learnt_kcal)}"
        tdee = working.step(label, formula, round(tdee + learnt_kcal, 1), "kcal", "check_ins")
    return _Needs(bmr, tdee, _no_deficit(profile, weight_kg, lowest_kg, working))


def _adjusted(profile: Profile, weight_kg: float, lowest_kg: float) -> tuple[float, float]:
    """The weight for the formula, and the kcal to add. Where a deficit could harm, neither lowers it."""
    if not profile.adjustment:
        return weight_kg, 0
    held_kg = min(max(profile.adjustment.weight_kg, weight_kg - MOST_HELD_KG), weight_kg + MOST_HELD_KG)
    if profile.conditions or weight_kg < lowest_kg:
        return max(held_kg, weight_kg), max(profile.adjustment.kcal, 0)
    return held_kg, profile.adjustment.kcal


def _no_deficit(profile: Profile, weight_kg: float, lowest_kg: float, working: _Working) -> str:
    if profile.target_weight_kg and profile.target_weight_kg < lowest_kg:
        working.note("target_weight_raised", kg=_shown(round(lowest_kg, 1)))
    if profile.conditions:
        return "no_deficit_condition"
    if weight_kg < lowest_kg:
        return "no_deficit_bmi"
    reached = profile.target_weight_kg and weight_kg <= profile.target_weight_kg
    return "target_weight_reached" if reached else ""


def _calories(profile: Profile, needs: _Needs | None, working: _Working) -> int:
    kcal, formula, source = entered_kcal(profile), "", "entered"
    if needs and kcal is None:
        change = _change_for_goal(profile, needs, working)
        kcal, formula, source = needs.tdee + change, f"{_shown(needs.tdee)} {_plus(change)}", "weekplate"
    assert kcal is not None, "why_no_targets has made sure of a full profile or entered calories"
    if needs and needs.no_deficit and kcal < needs.tdee:
        working.note(needs.no_deficit)
        kcal, formula, source = needs.tdee, _shown(needs.tdee), "weekplate"
    least, most = KCAL_RANGE
    if not least <= kcal <= most:
        working.note("calorie_floor" if kcal < least else "calorie_ceiling")
        kcal, source = min(max(kcal, least), most), "weekplate"
        formula = f"{formula} → {kcal}".strip()
    working.step(_("Calories"), formula, round(kcal), "kcal", source)
    return round(kcal)


def _change_for_goal(profile: Profile, needs: _Needs, working: _Working) -> float:
    share = CALORIE_CHANGE[profile.objective]
    if share < 0 and needs.no_deficit:
        working.note(needs.no_deficit)
        return 0
    if not share:
        return 0
    size = round(needs.tdee * abs(share), 1)
    formula = f"{_shown(needs.tdee)} × {abs(share):.0%}"
    least, most = CHANGE_RANGE_KCAL
    if profile.calorie_rule == "bounded" and not least <= size <= most:
        working.note("change_bounded")
        size = min(max(size, least), most)
        formula += f" → {_shown(size)}"
    return working.step(_("Change for your goal"), formula, size if share > 0 else -size, "kcal", "weekplate")


def _protein(profile: Profile, kcal: int, trains: bool, working: _Working) -> float:
    if profile.own_protein_g is not None:
        grams, formula, source = profile.own_protein_g, "", "entered"
    elif profile.weight_kg and profile.height_cm:
        kg = min(profile.weight_kg, weight_at_bmi(PROTEIN_BMI, profile.height_cm))
        if kg < profile.weight_kg:
            working.note("protein_weight_capped", kg=_shown(round(kg, 1)))
        rate = _protein_rate(profile, trains)
        grams, formula, source = round(rate * kg), f"{_shown(rate)} g × {_shown(round(kg, 1))} kg", "protein"
    else:
        grams = round(kcal * PROTEIN_SHARE_WITHOUT_WEIGHT / 4)
        formula, source = f"{kcal} × {PROTEIN_SHARE_WITHOUT_WEIGHT:.0%} ÷ 4", "protein"
    if grams < (least := least_protein_g(profile)):
        working.note("protein_raised")
        grams, formula, source = least, "", "reference"
    most = int(kcal * MOST_PROTEIN_SHARE / 4)
    if grams > most:
        working.note("protein_capped")
        grams, formula, source = most, f"{kcal} × {MOST_PROTEIN_SHARE:.0%} ÷ 4", "protein"
    return working.step(_("Protein"), formula, grams, "g", source)


def _protein_rate(profile: Profile, trains: bool) -> float:
    resting = not trains and profile.activity_level in ("sedentary", "lightly_active")
    if resting and profile.objective == "maintenance":
        return RESTING_PROTEIN_G_PER_KG
    return PROTEIN_G_PER_KG[profile.objective]


def _carbs_and_fat(
    profile: Profile, kcal: int, protein_g: float, keto: bool, working: _Working
) -> tuple[float, float]:
    """One of the two is set, and the other takes the rest, so that the macros add up."""
    rest = kcal - 4 * protein_g
    carbs_g, fat_g = profile.own_carbs_g, profile.own_fat_g
    if keto:
        carbs_g = KETO_NET_CARBS_G if carbs_g is None else min(carbs_g, KETO_NET_CARBS_G)
    elif fat_g is not None or carbs_g is None:
        fat_g = round(kcal * FAT_SHARE / 9) if fat_g is None else fat_g
        carbs_g = (rest - 9 * fat_g) / 4
    least = 0 if keto_allowed(profile) else LEAST_CARBS_WITHOUT_KETO_G
    if least and (profile.keto or carbs_g < least):
        working.note("no_keto")
    carbs_g = round(min(max(carbs_g, least), rest / 4), 2)
    fat_g = max(0, round((rest - 4 * carbs_g) / 9, 2))
    entered = ((profile.own_carbs_g, carbs_g), (profile.own_fat_g, fat_g))
    if any(own is not None and abs(own - used) > 1 for own, used in entered):
        working.note("macros_adjusted")
    _explain_split(profile, kcal, protein_g, carbs_g, fat_g, keto, working)
    return carbs_g, fat_g


def _explain_split(
    profile: Profile, kcal: int, protein_g: float, carbs_g: float, fat_g: float, keto: bool, working: _Working
) -> None:
    rest = f"{kcal} − 4 × {_shown(protein_g)}"
    usual_fat = profile.own_fat_g is None and fat_g == round(kcal * FAT_SHARE / 9)
    if not keto and (usual_fat or fat_g == profile.own_fat_g):
        formula, source = (f"{kcal} × {FAT_SHARE:.0%} ÷ 9", "fat") if usual_fat else ("", "entered")
        working.step(_("Fat"), formula, fat_g, "g", source)
        working.step(_("Carbohydrate"), f"({rest} − 9 × {_shown(fat_g)}) ÷ 4", carbs_g, "g", "atwater")
        return
    label = _("Net carbohydrate, at most") if keto else _("Carbohydrate")
    working.step(label, "", carbs_g, "g", "entered" if carbs_g == profile.own_carbs_g else "weekplate")
    working.step(_("Fat"), f"({rest} − 4 × {_shown(carbs_g)}) ÷ 9", fat_g, "g", "atwater")
