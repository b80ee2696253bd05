from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from planner.core.i18n import capitalised
from planner.core.vocabulary import slot_name
from planner.core.week.plan import FRIDGE_DAYS, MOST_FROZEN, Slot, SlotKey, Week
from planner.forms.base import DayField
from planner.queries.week_outline import slot_text


class StartForm(forms.Form):
    week_start = DayField(label=_("First day"), required=False)


class ExtraForm(forms.Form):
    """Which later meals one pot feeds, and how much more of it is frozen."""

    meals = forms.MultipleChoiceField(
        label=_("For these meals"),
        help_text=_("It takes the place of what they have now. Untick one to give it a dish of its own."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    frozen = forms.FloatField(
        label=_("Servings for the freezer"), min_value=0, max_value=MOST_FROZEN, required=False
    )

    def __init__(self, data: Any, week: Week, pot: Slot) -> None:
        self.later = {f"{s.day_index} {s.meal_type}": s for s in week.slots[week.slots.index(pot) + 1 :]}
        fed = [value for value, slot in self.later.items() if slot.source == pot.key]
        super().__init__(data, initial={"meals": fed, "frozen": f"{pot.freeze:g}"})
        # A page that has gone stale may name any later meal, and the action refuses it for being stale.
        self.fields["meals"].choices = [  # type: ignore[attr-defined]
            (value, _later_meal(week, pot, slot))
            for value, slot in self.later.items()
            if self.is_bound or value in fed or _could_take(week, pot, slot)
        ]

    def clean_meals(self) -> list[SlotKey]:
        return [self.later[value].key for value in self.cleaned_data["meals"]]


def _could_take(week: Week, pot: Slot, slot: Slot) -> bool:
    """Breakfasts feed breakfasts, and lunches and dinners feed each other."""
    is_alike = (slot.meal_type == "breakfast") == (pot.meal_type == "breakfast")
    return is_alike and not slot.locked and slot in week.shown_slots


def _later_meal(week: Week, pot: Slot, slot: Slot) -> str:
    notes = [] if slot.source == pot.key else [gettext("Now: %(dish)s") % {"dish": slot_text(week, slot)}]
    if (week.date_of(slot.day_index) - (pot.made_on or week.date_of(pot.day_index))).days > FRIDGE_DAYS:
        notes.insert(0, gettext("Would need freezing"))
    name = capitalised(slot_name(*slot.key))
    return format_html('<span>{} <small class="soft">{}</small></span>', name, capitalised(" · ".join(notes)))
