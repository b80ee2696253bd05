from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.core.week.plan import Slot
from planner.forms.base import DayField
from planner.models import Member


class StartForm(forms.Form):
    week_start = DayField(label=_("First day"), required=False)


class AttendanceForm(forms.Form):
    absent = forms.TypedMultipleChoiceField(
        label=_("Who is away?"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
    )
    guests = forms.IntegerField(label=_("Guests"), min_value=0, max_value=50)

    def __init__(self, data: Any, slot: Slot, members: Sequence[Member]) -> None:
        super().__init__(data, initial={"absent": slot.absent, "guests": slot.guests})
        self.fields["absent"].choices = [(m.pk, m.name) for m in members]  # type: ignore[attr-defined]
