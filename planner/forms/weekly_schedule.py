from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.forms.base import DAY_CHOICES
from planner.forms.conflicts import ConflictCheck
from planner.models import Account, Rhythm

USUAL_HOUR = 9
DAYS_TO_SHOP = 3


class RhythmForm(ConflictCheck, forms.Form):
    weekday = forms.TypedChoiceField(label=_("Day"), coerce=int, choices=DAY_CHOICES)
    hour = forms.TypedChoiceField(label=_("Time"), coerce=int, choices=[(h, f"{h:02}:00") for h in range(24)])
    recipients = forms.TypedMultipleChoiceField(
        label=_("Send it to"),
        help_text=_("Untick everyone to stop it."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, account: Account) -> None:
        household = account.household
        accounts = household.accounts.order_by("pk")
        self.subscribed = list(accounts.filter(subscription__isnull=False).values_list("pk", flat=True))
        usual = {"weekday": (household.first_day - DAYS_TO_SHOP) % 7, "hour": USUAL_HOUR}
        chosen = Rhythm.objects.filter(household=household).values("weekday", "hour").first()
        super().__init__(data, initial={**(chosen or usual), "recipients": self.subscribed or [account.pk]})
        self.fields["recipients"].choices = [(a.pk, a.email) for a in accounts]  # type: ignore[attr-defined]
