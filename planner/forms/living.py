from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.core.vocabulary import MAIN_MEALS
from planner.core.week.edits.edited_slots import MOST_GUESTS
from planner.core.week.edits.operations import Operation
from planner.core.week.plan import Slot
from planner.models import Member


class NewAllergyForm(forms.Form):
    member = forms.IntegerField()
    foods = forms.CharField(max_length=2000)


class WhoIsInForm(forms.Form):
    """Everyone who could have this meal is listed, so that someone who is usually out can join it.

    `lived/who_is_in.html` writes its fields out, since Django's widgets would take a third of Today's time.
    """

    present = forms.TypedMultipleChoiceField(label=_("Who is in?"), coerce=int, required=False)
    guests = forms.IntegerField(label=_("Guests"), min_value=0, max_value=MOST_GUESTS, required=False)

    def __init__(self, data: Any, slot: Slot, members: Sequence[Member]) -> None:
        self.slot = slot
        listed = [member for member in members if slot.meal_type in MAIN_MEALS[-member.meals_per_day :]]
        self.usual = {member.pk for member in listed if slot.key not in map(tuple, member.misses)}
        present = (self.usual | {*slot.joining}) - {*slot.absent}
        self.people = [(member, member.pk in present) for member in listed]
        super().__init__(data)
        self.fields["present"].choices = [(m.pk, m.name) for m in listed]  # type: ignore[attr-defined]

    def operation(self) -> Operation:
        present, slot = {*self.cleaned_data["present"]}, self.slot
        return Operation(
            action="attendance",
            day_index=slot.day_index,
            meal_type=slot.meal_type,
            absent=tuple(sorted({*self.usual, *slot.joining, *slot.absent} - present)),
            joining=tuple(sorted(present - self.usual)),
            guests=self.cleaned_data["guests"] or 0,
        )
