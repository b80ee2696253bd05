from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.core import limits
from planner.forms.base import DayField
from planner.models import Member


class DayForm(forms.Form):
    member = forms.TypedChoiceField(label=_("Who is it for?"), coerce=int)
    date = DayField(label=_("Day"), required=False)
    wish = forms.CharField(
        label=_("Any wishes?"),
        help_text=_("You can leave this empty. For example: no fish, and a soup for dinner."),
        required=False,
        max_length=limits.MESSAGE_CHARACTERS,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: Any, members: Sequence[Member], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["member"].choices = [(m.pk, m.name) for m in members]  # type: ignore[attr-defined]
