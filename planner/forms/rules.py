"""The rules of a week. Each form gives only the rules that it shows, and the action keeps the others."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from planner.core.foods.shop import SIGNS
from planner.core.vocabulary import MAIN_MEALS, MEAL_TYPES, WEEKDAYS, MainMeal, weekday_name
from planner.core.week.rules import Rules
from planner.forms.base import DAY_CHOICES, NumberField
from planner.forms.conflicts import ConflictCheck
from planner.forms.members import PLATES
from planner.models import Household, Meal

MEAL_CHOICES = [(meal, _(MEAL_TYPES[meal])) for meal in MAIN_MEALS]
MOST_COOKING_DAYS = 4


def _minutes(label: Any, help_text: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, min_value=1, max_value=600, required=False)


class WeekRulesForm(ConflictCheck, forms.Form):
    meals = forms.MultipleChoiceField(
        label=_("Meals to plan"),
        choices=MEAL_CHOICES,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
        error_messages={"required": _("Tick at least one meal.")},
    )
    main_meal = forms.ChoiceField(
        label=_("Main meal"),
        help_text=_("Where it is lunch, lunch gets the dinner dishes and the rules for dinners."),
        choices=MEAL_CHOICES[1:],
    )
    cooked_dinners = forms.IntegerField(
        label=_("Dinners to cook in a week"),
        help_text=_("The others are leftovers. Leave it empty to cook every day."),
        min_value=1,
        max_value=7,
        required=False,
    )
    weeknight_minutes = _minutes(
        _("Minutes for a weeknight dinner"),
        _("From start to table, Monday to Thursday. Leave it empty for no limit."),
    )
    leftovers = forms.BooleanField(
        label=_("Plan leftovers"),
        help_text=_("A dinner that keeps is cooked larger and fills the next day’s lunch."),
        required=False,
    )
    weekly_budget = NumberField(
        help_text=_("Leave it empty for no limit."), min_value=1, max_value=100_000, required=False
    )
    cooking_days = forms.TypedMultipleChoiceField(
        label=_("Cooking days"),
        help_text=_("Meals are made ahead on these days. With none, you cook as you go."),
        coerce=int,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
        required=False,
    )
    red_meat_dinners = forms.IntegerField(
        label=_("Red-meat dinners a week, at most"), min_value=0, max_value=7
    )
    red_meat_consecutive = forms.BooleanField(label=_("They may fall on consecutive days"), required=False)
    loved_recency_weeks = forms.IntegerField(
        label=_("Weeks before a favourite or your own recipe comes back"),
        help_text=_("Leave it empty to treat them as any other dish."),
        min_value=0,
        max_value=12,
        required=False,
    )
    prefer = forms.ChoiceField(
        label=_("Lean towards"),
        choices=[("ease", _("Familiar, quick and cheap")), ("variety", _("Variety"))],
    )
    precision = forms.ChoiceField(
        label=_("Plates"), help_text=_("For those who have not chosen their own."), choices=PLATES
    )
    shared_dislikes = forms.BooleanField(
        label=_("One person’s dislike keeps a dish off the whole menu"), required=False
    )
    bend = forms.BooleanField(
        label=_("Bend a rule rather than leave a meal empty"),
        help_text=_(
            "Recency first, then effort, time, dislikes and repeats. Never allergies, diets or red meat."
        ),
        required=False,
    )

    def __init__(self, data: Any, household: Household) -> None:
        rules = household.rules
        initial = rules.stored() | {"meals": rules.meals, "weekly_budget": household.weekly_budget}
        super().__init__(data, initial=initial)
        self.fields["weekly_budget"].label = _("Weekly budget (%(sign)s)") % {"sign": SIGNS[household.region]}
        eve = gettext("The %(day)s before") % {"day": weekday_name((household.first_day - 1) % 7)}
        days = [(offset, gettext(WEEKDAYS[(household.first_day + offset) % 7])) for offset in range(7)]
        self.fields["cooking_days"].choices = [(-1, eve), *days]  # type: ignore[attr-defined]

    def clean_cooking_days(self) -> list[int]:
        days = sorted(set(self.cleaned_data["cooking_days"]))
        if len(days) > MOST_COOKING_DAYS:
            raise forms.ValidationError(_("Tick at most %(most)s days.") % {"most": MOST_COOKING_DAYS})
        return days

    def rules(self, meal_forms: list["MealRulesForm"]) -> dict[str, Any]:
        rules = {name: value for name, value in self.cleaned_data.items() if name in Rules.model_fields}
        # The ticks name times of day, so they stay where they are when the main meal moves.
        planned = {Rules(main_meal=rules["main_meal"]).course(meal) for meal in self.cleaned_data["meals"]}
        return rules | {
            each.course: each.rules() | {"planned": each.course in planned} for each in meal_forms
        }


class MealRulesForm(ConflictCheck, forms.Form):
    hands_on_minutes = _minutes(_("Hands-on minutes, at most"), _("Leave it empty for no limit."))
    recency_weeks = forms.IntegerField(label=_("Weeks before a dish comes back"), min_value=0, max_value=12)
    max_repeats = forms.IntegerField(label=_("Times one dish may appear in a week"), min_value=1, max_value=7)
    rotation = forms.IntegerField(
        label=_("Rotate just this many dishes"),
        help_text=_("Leave it empty for no rotation."),
        min_value=1,
        max_value=7,
        required=False,
    )

    def __init__(self, data: Any, meal_type: MainMeal, rules: Rules) -> None:
        self.course, self.title = rules.course(meal_type), gettext(MEAL_TYPES[meal_type])
        super().__init__(data, prefix=self.course, initial=rules.of(meal_type).stored())
        for day, ends in enumerate(rules.of(meal_type).effort):
            for end, initial, label in zip(("least", "most"), ends, (_("Least"), _("Most")), strict=True):
                name = f"{self.title}, {gettext(WEEKDAYS[day])}: {label}"
                widget = forms.NumberInput({"aria-label": name})
                self.fields[f"{end}_{day}"] = forms.IntegerField(
                    label=name, min_value=1, max_value=10, initial=initial, widget=widget
                )

    def effort_rows(self) -> list[tuple[Any, forms.BoundField, forms.BoundField]]:
        return [(name, self[f"least_{day}"], self[f"most_{day}"]) for day, name in DAY_CHOICES]

    def clean(self) -> None:
        for day in range(7):
            if self.cleaned_data.get(f"least_{day}", 1) > self.cleaned_data.get(f"most_{day}", 10):
                self.add_error(f"least_{day}", _("The least effort cannot be above the most."))

    def rules(self) -> dict[str, Any]:
        data = self.cleaned_data
        effort = [(data[f"least_{day}"], data[f"most_{day}"]) for day in range(7)]
        return {name: data[name] for name in self.base_fields} | {"effort": effort}


class StandingForm(forms.Form):
    day_index = forms.TypedChoiceField(label=_("Every"), choices=DAY_CHOICES, coerce=int)
    meal_type = forms.ChoiceField(label=_("Meal"), choices=MEAL_CHOICES, initial="dinner")
    meal = forms.ModelChoiceField(
        Meal.objects.none(), label=_("Dish"), required=False, empty_label=_("Eating out")
    )

    def __init__(self, household: Household, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        meals = household.meals.filter(meal_type__in=MAIN_MEALS).only("name", "household").order_by("name")
        self.fields["meal"].queryset = meals  # type: ignore[attr-defined]
