"""A weigh-in, and what differed from the plan."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from planner.core.progress.diary import LONGEST_TEXT, MEALS, MOST_KCAL
from planner.core.progress.trend import Weight
from planner.forms.base import DayField, NumberField
from planner.forms.members import WeightField
from planner.models import Household
from planner.queries.meals import dish_names

SHARES = [
    (0, _("Skipped it")),
    (0.5, _("Half")),
    (0.75, _("A little less")),
    (1.25, _("A little more")),
    (1.5, _("Half as much again")),
    (2, _("Double")),
]


class WeighInForm(forms.Form):
    date = DayField(label=_("Day, if not today"), required=False)
    confirmed = forms.CharField(required=False)
    """The weight that was queried, as it was typed. One that has been changed since is judged again."""

    def __init__(self, data: Any, household: Household) -> None:
        super().__init__(data)
        self._today = household.today()
        imperial = household.units == Household.Units.IMPERIAL
        self.fields["weight"] = WeightField(_("Today’s weight"), imperial, exact=True)

    def as_weight(self) -> Weight:
        day: date = self.cleaned_data["date"] or self._today
        is_confirmed = self.cleaned_data["confirmed"] == self.data["weight"].strip()
        return Weight(day, self.cleaned_data["weight"], is_confirmed)


class EntryForm(forms.Form):
    """Each of the diary's forms posts some of these fields."""

    uid = forms.UUIDField(required=False)
    text = forms.CharField(
        label=_("What did you have?"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.TextInput({"placeholder": _("2 slices of pizza and a beer"), "autocomplete": "off"}),
    )
    kcal = NumberField(
        label=_("Calories, if you know them"), min_value=0, max_value=MOST_KCAL, required=False
    )
    share = NumberField(min_value=0, max_value=4, required=False)
    again = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)
    dish = forms.TypedChoiceField(label=_("Dish"), coerce=int, required=False, empty_value=None)
    servings = NumberField(label=_("Servings"), min_value=0.25, max_value=10, required=False, initial=1)

    def __init__(self, data: Any, household: Household) -> None:
        super().__init__(data)
        dish = self.fields["dish"]
        assert isinstance(dish, forms.ChoiceField)
        dish.choices = [("", "–"), *dish_names(household, MEALS, None)]

    def clean(self) -> None:
        given = [self.cleaned_data.get(name) for name in ("text", "kcal", "share", "again", "dish")]
        if not self.errors and all(value in (None, "") for value in given):
            raise forms.ValidationError(gettext("Say what you had, or enter its calories."))


class WholeDayForm(forms.Form):
    kcal = NumberField(label=_("Calories of the whole day"), min_value=0, max_value=MOST_KCAL)
