from django import forms
from django.utils.translation import gettext_lazy as _

from planner.forms.base import optional_choice


class HistoryForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("CSV or XLSX."))
    unit = optional_choice(
        _("Its weights are in"),
        [("kg", "kg"), ("lb", "lb")],
        _("The unit that the file names"),
        _("Some apps, such as Strong, leave the unit out."),
    )
