from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.actions.households import time_zones
from planner.core.vocabulary import STYLES
from planner.forms.conflicts import ConflictCheck
from planner.models import Household
from planner.models.fields import choices

STYLE_HINTS = {
    "everyday": _("Five dinners cooked, and the rest leftovers or out. Quick breakfasts and lunches."),
    "dinners": _("The same dinners. Other meals are neither planned nor bought."),
    "meal_prep": _("Cook on two days, and eat from boxes all week."),
    "variety": _("No dish twice, and exact plates. The most cooking and shopping."),
}


class StyleSelect(forms.RadioSelect):
    """Each style with a line on what it is."""

    option_template_name = "forms/hinted_option.html"

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().create_option(name, value, *args, **kwargs) | {"hint": STYLE_HINTS[value]}


class StyleForm(forms.Form):
    style = forms.ChoiceField(
        label=_("How do you cook?"), choices=choices(STYLES), widget=StyleSelect({"class": "options"})
    )


class PlaceForm(ConflictCheck, forms.ModelForm[Household]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
    )

    class Meta:
        model = Household
        fields = ["region", "language", "units", "time_zone"]
        help_texts = {"region": _("For the names of foods, packs, prices and familiar dishes.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].required = False

    def clean_language(self) -> str:
        """A form that does not say leaves it as it is."""
        return str(self.cleaned_data["language"] or self.initial["language"])


class HouseholdForm(PlaceForm):
    class Meta(PlaceForm.Meta):
        fields = ["name", *PlaceForm.Meta.fields, "first_day", "hide_starters"]
        help_texts = PlaceForm.Meta.help_texts | {
            "hide_starters": _("Weeks then come from your own recipes and your favourites.")
        }
