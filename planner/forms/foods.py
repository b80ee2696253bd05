"""Forms about ingredients: a pasted list, a weight, what something contains, and a nutrition label."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.core.foods.avoid import split_avoids
from planner.core.labels import SODIUM_MG_IN_A_GRAM_OF_SALT, per_100g
from planner.core.vocabulary import AISLES, ALLERGENS
from planner.forms.base import NumberField
from planner.models import OwnFood
from planner.models.fields import choices

SUITS = [
    ("omnivore", _("Only those who eat meat")),
    ("pescatarian", _("Pescatarians: it has no meat")),
    ("vegetarian", _("Vegetarians: it has no meat or fish")),
    ("vegan", _("Vegans: it has nothing from animals")),
]


class LinesField(forms.CharField):
    """A list of texts, typed or pasted one a line."""

    widget = forms.Textarea

    def clean(self, value: Any) -> list[str]:
        return _lines(super().clean(value))

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or []) != _lines(data or "")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class AllergensField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple({"class": "chips"})

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, choices=choices(ALLERGENS), required=False)


class OtherFoodsField(forms.CharField):
    def __init__(self) -> None:
        hint = _("Anything else that someone here avoids, such as kiwi or mushrooms.")
        super().__init__(label=_("Other foods in it"), help_text=hint, required=False, max_length=1000)

    def clean(self, value: Any) -> list[str]:
        return split_avoids(super().clean(value))


def ticked(contains: list[str]) -> dict[str, Any]:
    """A stored list as the initial values of the fields `contains` and `other_foods`."""
    return {
        "contains": [word for word in contains if word in ALLERGENS],
        "other_foods": ", ".join(word for word in contains if word not in ALLERGENS),
    }


class AnalyseForm(forms.Form):
    ingredients = LinesField(label=_("Ingredients"), help_text=_("One a line, in English or Spanish."))
    servings = NumberField(label=_("Servings"), required=False, min_value=0.25, max_value=1000, initial=1)


class WeightForm(forms.Form):
    grams = NumberField(label=_("Grams"), min_value=0.01, max_value=10_000)


def _figure(label: Any, required: bool = False) -> NumberField:
    return NumberField(label=label, required=required, min_value=0, max_value=100_000)


class OwnFoodForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("As you would write it in a recipe."))
    grams = NumberField(
        label=_("The figures are for this many grams"),
        help_text=_("100, or the weight of the label’s serving."),
        initial=100,
        min_value=0.1,
        max_value=5000,
    )
    kcal = _figure(_("Calories (kcal)"), required=True)
    protein_g = _figure(_("Protein (g)"), required=True)
    carbs_g = _figure(_("Carbohydrate (g)"), required=True)
    fat_g = _figure(_("Fat (g)"), required=True)
    fiber_g = _figure(_("Fibre (g)"))
    sugar_g = _figure(_("Sugars (g)"))
    saturated_fat_g = _figure(_("Saturated fat (g)"))
    salt_g = _figure(_("Salt (g)"))
    sodium_mg = _figure(_("Or sodium (mg)"))
    carbs_include_fibre = forms.BooleanField(
        label=_("The carbohydrate includes the fibre, as on US and Canadian labels"), required=False
    )
    contains = AllergensField(_("It contains"))
    other_foods = OtherFoodsField()
    may_contain = AllergensField(_("It may contain"))
    diet = forms.ChoiceField(label=_("Who can eat it"), choices=SUITS)
    red_meat = forms.BooleanField(label=_("It has red meat"), required=False)
    piece_g = NumberField(label=_("Grams in a piece"), required=False, min_value=0.01, max_value=10_000)
    cup_g = NumberField(label=_("Grams in a cup"), required=False, min_value=1, max_value=1000)
    aisle = forms.ChoiceField(label=_("Aisle"), choices=choices(AISLES))

    FIGURES = (
        "kcal", "protein_g", "carbs_g", "fat_g", "fiber_g", "sugar_g", "saturated_fat_g", "salt_g",
        "sodium_mg",
    )  # fmt: skip
    COLUMNS = ("name", "may_contain", "diet", "red_meat", "piece_g", "cup_g", "aisle")

    def __init__(self, data: Any, food: OwnFood) -> None:
        initial = {name: getattr(food, name) for name in self.COLUMNS} | ticked(food.contains) | food.per_100g
        super().__init__(data, initial=initial | {"carbs_include_fibre": bool(food.pk)})
        self._food = food

    def figure_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FIGURES]

    def figures(self) -> dict[str, float]:
        return {name: self.cleaned_data[name] for name in self.FIGURES if self.cleaned_data[name] is not None}

    def clean(self) -> None:
        salt_g, sodium_mg = self.cleaned_data.get("salt_g"), self.cleaned_data.get("sodium_mg")
        if salt_g and sodium_mg and abs(salt_g * SODIUM_MG_IN_A_GRAM_OF_SALT - sodium_mg) > 0.2 * sodium_mg:
            self.add_error("salt_g", _("Salt and sodium do not agree. Give just one."))

    def food(self) -> OwnFood:
        """Filled in, and not yet saved."""
        given = self.cleaned_data
        for name in self.COLUMNS:
            setattr(self._food, name, given[name])
        self._food.contains = given["contains"] + given["other_foods"]
        self._food.per_100g = per_100g(self.figures(), given["grams"], given["carbs_include_fibre"])
        return self._food
