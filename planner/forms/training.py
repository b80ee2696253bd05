"""Plain forms for what a programme and a diet plan are built from."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from planner.core.diet import DietPreferences
from planner.core.diet.comparison import PREP_LEVELS
from planner.core.diet.plan import COOKING_MINUTES_RANGE, MEALS_RANGE
from planner.core.facts import allergies_listed, dislikes_listed
from planner.core.language.readers.needs import read_limitations
from planner.core.limits import MESSAGE_CHARACTERS
from planner.core.vocabulary import DIETS
from planner.core.workout import WorkoutPreferences
from planner.core.workout.preferences import DAYS_RANGE, MINUTES_RANGE
from planner.core.workout.vocabulary import EQUIPMENT, GOALS, LEVELS, LIMITATIONS, LOCATIONS, SPLITS
from planner.forms.base import DAY_CHOICES, CommaListField, optional_choice
from planner.forms.conflicts import ConflictCheck
from planner.models.fields import choices

WORKOUT_TIMES = [("evening", _("Evening")), ("midday", _("Midday")), ("morning", _("Morning"))]


def ticks(label: Any, options: list[Any], **kwargs: Any) -> forms.TypedMultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "chips"})
    return forms.TypedMultipleChoiceField(
        label=label, choices=options, widget=widget, required=False, **kwargs
    )


class FoodsField(CommaListField):
    """Cleaned to a list."""

    def __init__(self, label: Any, help_text: Any) -> None:
        super().__init__(label=label, help_text=help_text, max_length=MESSAGE_CHARACTERS, required=False)

    def clean(self, value: Any) -> list[str]:
        return allergies_listed(super().clean(value))


class WordsField(FoodsField):
    def clean(self, value: Any) -> list[str]:
        return [part.strip() for part in forms.CharField.clean(self, value).split(",") if part.strip()]


class LimitationsForm(forms.Form):
    fitness_level = forms.ChoiceField(label=_("Level"), choices=choices(LEVELS))
    limitations = ticks(_("What must the programme allow for?"), choices(LIMITATIONS))
    other_limitations = WordsField(_("Any other injury or condition"), _("In your own words."))
    cleared = forms.BooleanField(
        label=_("A clinician has cleared me to exercise"),
        help_text=_("Needed with heart disease, chest pain, fainting or a condition that is not listed."),
        required=False,
    )

    def health(self) -> dict[str, Any]:
        """Ticks and words together."""
        read = read_limitations(self.cleaned_data["other_limitations"])
        return {
            "limitations": tuple(dict.fromkeys([*self.cleaned_data["limitations"], *read.limitations])),
            "other_limitations": read.not_understood,
            "conditions": read.conditions,
            "allergies": read.allergies,
        }


class GoalForm(forms.Form):
    primary_goal = forms.ChoiceField(label=_("Goal"), choices=choices(GOALS))
    secondary_goal = optional_choice(_("Second goal"), choices(GOALS), pgettext_lazy("goal", "None"))


class TimetableForm(forms.Form):
    location = forms.ChoiceField(label=_("Place"), choices=choices(LOCATIONS))
    equipment = ticks(
        _("Your own equipment"), choices(EQUIPMENT), help_text=_("A gym has the usual equipment besides.")
    )
    frequency = forms.IntegerField(label=_("Days a week"), min_value=DAYS_RANGE[0], max_value=DAYS_RANGE[1])
    duration_minutes = forms.IntegerField(
        label=_("Minutes a session"), min_value=MINUTES_RANGE[0], max_value=MINUTES_RANGE[1]
    )
    weekdays = ticks(
        _("Training days"), DAY_CHOICES, coerce=int, help_text=_("Tick none to have them spaced out.")
    )
    days_off = ticks(_("Days off"), DAY_CHOICES, coerce=int, help_text=_("No workout ever falls on these."))
    split = optional_choice(_("Split"), choices(SPLITS), _("Whichever suits me"))

    def clean_weekdays(self) -> list[int]:
        weekdays = sorted(set(self.cleaned_data["weekdays"]))
        if weekdays and len(weekdays) != self.cleaned_data.get("frequency", len(weekdays)):
            raise forms.ValidationError(gettext("Choose one weekday for each training day."))
        return weekdays

    def clean_days_off(self) -> list[int]:
        days_off, chosen = set(self.cleaned_data["days_off"]), self.cleaned_data
        if len(days_off) + chosen.get("frequency", 0) > 7 or days_off & set(chosen.get("weekdays", ())):
            raise forms.ValidationError(gettext("The training days and the days off overlap."))
        return sorted(days_off)


class WorkoutForm(ConflictCheck, LimitationsForm, TimetableForm, GoalForm):
    circuits = forms.NullBooleanField(
        label=_("Do the lifts as a circuit"),
        widget=forms.Select(choices=[("", _("Whichever suits me")), (True, _("Yes")), (False, _("No"))]),
    )

    def preferences(self, before: Mapping[str, Any]) -> WorkoutPreferences:
        """What the form does not show, such as an exercise that was ruled out, stays as it was."""
        chosen = self.cleaned_data | self.health()
        moved = chosen["location"] != before.get("location")
        lacking = [] if moved else before.get("missing_equipment", ())
        chosen["missing_equipment"] = [piece for piece in lacking if piece not in chosen["equipment"]]
        return WorkoutPreferences.model_validate({**before, **chosen})


class EatingHabitsForm(forms.Form):
    diet_type = forms.ChoiceField(label=_("Diet"), choices=choices(DIETS))
    keto = forms.BooleanField(label=_("Keto: at most 40 g of net carbohydrate a day"), required=False)
    allergies = FoodsField(
        _("Allergies to add"), _("They hold at once. To take one away, go to your page in the household.")
    )
    dislikes = CommaListField(
        label=_("Dislikes"),
        help_text=_("Such as mushrooms, olives."),
        max_length=MESSAGE_CHARACTERS,
        required=False,
    )
    meal_frequency = forms.IntegerField(
        label=_("Meals a day"), min_value=MEALS_RANGE[0], max_value=MEALS_RANGE[1]
    )
    meal_prep_level = forms.ChoiceField(label=_("Cooking"), choices=choices(PREP_LEVELS))

    def clean_dislikes(self) -> list[str]:
        dislikes, misplaced = dislikes_listed(self.cleaned_data["dislikes"])
        self.cleaned_data.get("allergies", []).extend(misplaced)
        return dislikes


class DietForm(ConflictCheck, EatingHabitsForm):
    most_minutes = forms.IntegerField(
        label=_("Most minutes for a meal"),
        min_value=COOKING_MINUTES_RANGE[0],
        max_value=COOKING_MINUTES_RANGE[1],
        required=False,
    )
    low_cost = forms.BooleanField(label=_("Cheaper meals"), required=False)
    workout_time = forms.ChoiceField(label=_("When you train"), choices=WORKOUT_TIMES)

    def preferences(self, before: Mapping[str, Any]) -> DietPreferences:
        return DietPreferences.model_validate({**before, **self.cleaned_data})
