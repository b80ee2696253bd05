"""Adding to the freezer and the stock."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.core.foods.food import Food
from planner.core.kitchen.amounts import measures_of
from planner.core.kitchen.freezer import CRUMBS
from planner.core.vocabulary import MEAL_TYPES
from planner.forms.base import DayField, NumberField
from planner.models import Household
from planner.queries.foods import shop_of
from planner.queries.meals import dish_names

MOST_SERVINGS = 100
MOST_G = 100_000


class FreezeForm(forms.Form):
    meal = forms.TypedChoiceField(label=_("Dish"), coerce=int)
    servings = NumberField(label=_("Servings"), min_value=2 * CRUMBS, max_value=MOST_SERVINGS)
    frozen_on = DayField(label=_("Frozen on"))

    def __init__(self, data: Any, household: Household, meal_id: int | None) -> None:
        super().__init__(data, initial={"meal": meal_id, "frozen_on": household.today()})
        dishes = dish_names(household, MEAL_TYPES.keys() - {"side", "snack"}, meal_id)
        self.fields["meal"].choices = [("", "–"), *dishes]  # type: ignore[attr-defined]


class StockForm(forms.Form):
    amount = NumberField(label=_("Amount"), min_value=0.01, max_value=MOST_G)
    measure = forms.ChoiceField(label=_("Counted in"))
    good_until = DayField(label=_("Good until"))

    def __init__(self, data: Any, household: Household, food: Food) -> None:
        shop = shop_of(household)
        offer = shop.offer(food.key)
        self._measures = measures_of(food, offer if shop.knows(food.key) else None, household.units)
        good_until = household.today() + timedelta(days=offer.keeps_days)
        is_counted = next(iter(self._measures)) in ("piece", "pack")
        super().__init__(data, initial={"amount": 1 if is_counted else None, "good_until": good_until})
        labels = [(key, label) for key, (label, _grams) in self._measures.items()]
        self.fields["measure"].choices = labels  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and self.grams > MOST_G:
            self.add_error(
                "amount", _("That is more than a kitchen holds. Check the amount and its measure.")
            )

    @property
    def grams(self) -> float:
        return float(self.cleaned_data["amount"] * self._measures[self.cleaned_data["measure"]][1])
