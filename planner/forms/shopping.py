from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.forms.base import DayField
from planner.queries.shopping import LONGEST_DAYS, Span


class SpanForm(forms.Form):
    first = DayField(label=_("From"))
    last = DayField(label=_("To"), required=False)

    @property
    def span(self) -> Span:
        return Span(self.cleaned_data["first"], self.cleaned_data["last"] or self.cleaned_data["first"])

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.span.last < self.span.first:
            self.add_error("last", _("The last day cannot come before the first."))
        elif not self.errors and (self.span.last - self.span.first).days >= LONGEST_DAYS:
            self.add_error("last", _("A list can cover %(limit)s days.") % {"limit": LONGEST_DAYS})
        return self.cleaned_data


class OwnItemForm(forms.Form):
    text = forms.CharField(max_length=200)
