"""A member's two forms: what they eat, which the household shares, and their own profile."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from planner.core.body_units import cm_from_ft_in, exact_kg_from_lb, ft_in_from_cm, kg_from_lb, lb_from_kg
from planner.core.facts import dislikes_listed
from planner.core.i18n import figure
from planner.core.vocabulary import ALLERGENS, DIETS, MAIN_MEALS, slot_name
from planner.forms.base import DAY_CHOICES, CommaListField, DayField, NumberField, optional_choice
from planner.forms.conflicts import ConflictCheck
from planner.models import Household
from planner.models.fields import choices
from planner.queries.meals import dish_names

GENDERS = [("female", _("Female")), ("male", _("Male"))]
ACTIVITY_LEVELS = [
    ("sedentary", _("Mostly sitting")),
    ("lightly_active", _("Lightly active: some walking every day")),
    ("moderately_active", _("Moderately active: on my feet a good deal")),
    ("very_active", _("Very active: physical work")),
    ("extra_active", _("Extremely active: heavy work all day")),
]
OBJECTIVES = [
    ("maintenance", _("Keep my weight")),
    ("fat_loss", _("Lose fat")),
    ("muscle_gain", _("Gain muscle")),
]
CALORIE_RULES = [
    ("bounded", _("Keep the change between 300 and 500 kcal")),
    ("proportional", _("Take off 20% or add 10%, whatever that comes to")),
]
CONDITIONS = [
    ("pregnancy", _("Pregnancy")),
    ("breastfeeding", _("Breastfeeding")),
    ("kidney_disease", _("Kidney disease")),
    ("medicated_diabetes", _("Diabetes treated with medicine")),
    ("eating_disorder", _("A history of eating disorder")),
]
MEALS_A_DAY = [
    (1, _("Dinner only")),
    (2, _("Lunch and dinner")),
    (3, _("Three meals")),
    (4, _("Three meals and a snack")),
    (5, _("Three meals and two snacks")),
    (6, _("Three meals and three snacks")),
]
PLATES = [
    ("relaxed", _("Relaxed: calories and enough protein")),
    ("exact", _("Exact: calories and every macro")),
]
_WORKDAY_LUNCHES = [f"{day}-lunch" for day in range(5)]
_MISSABLE = {f"{day}-{meal}": [day, meal] for day in range(7) for meal in MAIN_MEALS}


class WeightField(NumberField):
    """Shown in the household's units, and cleaned to kilograms."""

    def __init__(self, label: Any, imperial: bool, exact: bool = False, **kwargs: Any) -> None:
        low, high, unit = (66.2, 661, "lb") if imperial else (30, 300, "kg")
        super().__init__(label=f"{label} ({unit})", min_value=low, max_value=high, **kwargs)
        span = {"low": figure(low), "high": high, "unit": unit}
        message = gettext("Enter a weight from %(low)s to %(high)s %(unit)s.") % span
        self.error_messages |= {"min_value": message, "max_value": message}
        self.imperial, self.to_kg = imperial, exact_kg_from_lb if exact else kg_from_lb

    def shown(self, weight_kg: float | None) -> float | None:
        return round(lb_from_kg(weight_kg), 1) if weight_kg and self.imperial else weight_kg

    def clean(self, value: Any) -> float | None:
        weight: float | None = super().clean(value)
        return self.to_kg(weight) if weight and self.imperial else weight


def _dish_field(label: Any, help_text: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, help_text=help_text, coerce=int, required=False, empty_value=None
    )


class PersonForm(ConflictCheck, forms.Form):
    """What a week must know of someone to be safe for them."""

    name = forms.CharField(label=_("Name"), max_length=100)
    age = NumberField(
        label=_("Age"),
        min_value=0,
        max_value=100,
        required=False,
        help_text=_("For a child, it sets the portion."),
    )
    diet_type = forms.ChoiceField(label=_("Diet"), choices=choices(DIETS))
    own_dish = forms.BooleanField(
        label=_("Give them their own dish where the shared one does not suit"),
        help_text=_("Otherwise their diet holds for the whole menu."),
        required=False,
    )
    allergens = forms.MultipleChoiceField(
        label=_("Allergies"),
        help_text=_("An allergy always holds for the whole house."),
        choices=choices(ALLERGENS),
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
        required=False,
    )
    other_allergies = CommaListField(
        label=_("Other allergies"), help_text=_("Any food, such as kiwi."), max_length=2000, required=False
    )

    def __init__(self, data: Any, facts: dict[str, Any], with_age: bool = True, **options: Any) -> None:
        allergies = facts.get("allergies", [])
        initial = {"diet_type": "omnivore"} | facts
        initial["allergens"] = [word for word in allergies if word in ALLERGENS]
        initial["other_allergies"] = ", ".join(word for word in allergies if word not in ALLERGENS)
        super().__init__(data, initial=initial, **options)
        if not with_age:
            del self.fields["age"]

    def facts(self) -> dict[str, Any]:
        facts = dict(self.cleaned_data)
        facts["allergies"] = [*facts.pop("allergens"), facts.pop("other_allergies")]
        return facts


class EatingForm(PersonForm):
    dislikes = CommaListField(
        label=_("Dislikes"), help_text=_("Such as mushrooms, olives."), max_length=2000, required=False
    )
    fallback_id = _dish_field(
        _("Their fallback dish"), _("What they have when they dislike the shared dish, such as toast.")
    )
    meals_per_day = forms.TypedChoiceField(label=_("Meals a day"), choices=MEALS_A_DAY, coerce=int, initial=3)
    snack_id = _dish_field(_("Their snack"), _("They get it every day."))
    precision = optional_choice(
        _("Plates"), PLATES, _("As the household’s"), _("How closely their plates follow their targets.")
    )
    portion = NumberField(
        label=_("Servings to cook for them"),
        help_text=_("Used while they have no targets. Leave it empty to go by age. It is never a limit."),
        min_value=0.25,
        max_value=3,
        required=False,
    )
    lunch_away = forms.BooleanField(label=_("Has lunch at school or work, Monday to Friday"), required=False)
    lunchbox = forms.BooleanField(
        label=_("Takes a lunchbox, Monday to Friday"),
        help_text=_("Their lunch is then planned and bought, and can be eaten cold."),
        required=False,
    )
    misses = forms.MultipleChoiceField(
        label=_("Other meals that they usually eat elsewhere"),
        choices=lambda: [(f"{day}-{meal}", slot_name(day, meal)) for day in range(7) for meal in MAIN_MEALS],
        required=False,
    )

    def __init__(self, data: Any, household: Household, facts: dict[str, Any], with_age: bool = True) -> None:
        initial = dict(facts)
        misses = [f"{day}-{meal}" for day, meal in facts.get("misses", [])]
        initial["lunch_away"] = away = set(_WORKDAY_LUNCHES) <= set(misses)
        initial["misses"] = [key for key in misses if not (away and key in _WORKDAY_LUNCHES)]
        super().__init__(data, initial, with_age)
        for name, meal_types in (("fallback_id", MAIN_MEALS), ("snack_id", ("snack",))):
            dishes = dish_names(household, meal_types, also=facts.get(name))
            self.fields[name].choices = [("", "–"), *dishes]  # type: ignore[attr-defined]

    def miss_rows(self) -> list[tuple[Any, list[tuple[str, str, bool]]]]:
        ticked = self["misses"].value() or []
        return [
            (name, [(f"{day}-{m}", slot_name(day, m), f"{day}-{m}" in ticked) for m in MAIN_MEALS])
            for day, name in DAY_CHOICES
        ]

    def facts(self) -> dict[str, Any]:
        facts = super().facts()
        dislikes, misplaced = dislikes_listed(facts["dislikes"])
        facts["allergies"] = [*facts["allergies"], *misplaced]
        # A lunchbox is eaten at school too, but it is made at home.
        is_away = facts.pop("lunch_away") and not facts["lunchbox"]
        misses = dict.fromkeys([*facts["misses"], *(_WORKDAY_LUNCHES if is_away else ())])
        return facts | {
            "dislikes": dislikes,
            "misses": [_MISSABLE[key] for key in misses],
        }


class ProfileForm(ConflictCheck, forms.Form):
    age = NumberField(label=_("Age"), min_value=18, max_value=100, required=False)
    gender = optional_choice(_("Sex"), GENDERS, help_text=_("The formula for resting energy needs it."))
    height_cm = NumberField(label=_("Height (cm)"), min_value=100, max_value=250, required=False)
    feet = NumberField(label=_("Height (feet)"), min_value=3, max_value=8, required=False)
    inches = NumberField(label=_("and inches"), min_value=0, max_value=12, required=False)
    activity_level = optional_choice(
        _("Daily activity"),
        ACTIVITY_LEVELS,
        help_text=_("Leave out a Weekplate workout programme: it is counted by itself."),
    )
    objective = forms.ChoiceField(label=_("Goal"), choices=OBJECTIVES)
    calorie_rule = forms.ChoiceField(
        label=_("Size of the change"), choices=CALORIE_RULES, widget=forms.RadioSelect
    )
    conditions = forms.MultipleChoiceField(
        label=_("Does any of these apply?"),
        help_text=_("Each rules out a calorie deficit and keto. Get your targets from a clinician."),
        choices=CONDITIONS,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    due_date = DayField(
        label=_("Due date, in pregnancy"), help_text=_("Calories follow the trimester."), required=False
    )
    keto = forms.BooleanField(label=_("Keto: at most 40 g of net carbohydrate a day"), required=False)
    protein_powder = forms.BooleanField(label=_("Protein powder may be one of my extras"), required=False)
    hide_numbers = forms.BooleanField(label=_("Hide the numbers, and just show my portions"), required=False)
    own_kcal = NumberField(label=_("Calories (kcal)"), min_value=1200, max_value=5000, required=False)
    own_protein_g = NumberField(label=_("Protein (g)"), min_value=0, max_value=500, required=False)
    own_carbs_g = NumberField(label=_("Carbohydrate (g)"), min_value=0, max_value=1250, required=False)
    own_fat_g = NumberField(label=_("Fat (g)"), min_value=0, max_value=560, required=False)

    def __init__(self, data: Any, facts: dict[str, Any], imperial: bool) -> None:
        super().__init__(data, initial=dict(facts))
        for name, label in (("weight_kg", _("Weight")), ("target_weight_kg", _("Target weight"))):
            self.fields[name] = field = WeightField(label, imperial, required=False)
            self.initial[name] = field.shown(facts[name])
        for name in ("height_cm",) if imperial else ("feet", "inches"):
            del self.fields[name]
        if imperial and facts["height_cm"]:
            feet, inches = ft_in_from_cm(facts["height_cm"])
            self.initial.update(feet=feet, inches=round(inches, 1))

    def clean(self) -> None:
        feet, inches = self.cleaned_data.pop("feet", None), self.cleaned_data.pop("inches", None)
        if {"feet", "inches"}.isdisjoint(self.changed_data) or self.has_error("feet"):
            return
        height = round(cm_from_ft_in(feet or 0, inches or 0), 1) if feet or inches else None
        if height and not 100 <= height <= 250:
            self.add_error("feet", gettext("A height must be between 3 ft 4 in and 8 ft 2 in."))
        self.cleaned_data["height_cm"] = height

    def facts(self) -> dict[str, Any]:
        """Only what was changed, so that converting units never shifts a figure that was left alone."""
        changed = {*self.changed_data, "height_cm"}
        return {name: value for name, value in self.cleaned_data.items() if name in changed}
