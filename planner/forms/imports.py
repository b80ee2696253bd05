from django import forms
from django.utils.translation import gettext_lazy as _

from planner.core.addresses import LONGEST_LINK

LONGEST_TEXT = 100_000


class FileForm(forms.Form):
    file = forms.FileField(
        label=_("Your file"),
        help_text=_(
            "An export of Mealie, Tandoor, Paprika, Nextcloud Cookbook, Plan to Eat or Weekplate, a saved "
            "recipe page, or your own list as CSV or XLSX."
        ),
    )


class TextForm(forms.Form):
    text = forms.CharField(
        label=_("The recipe"),
        max_length=LONGEST_TEXT,
        widget=forms.Textarea(attrs={"rows": 12}),
        help_text=_("The name first, then the ingredients one to a line, then the steps."),
    )


class LinkForm(forms.Form):
    url = forms.CharField(
        label=_("Link to the recipe"),
        max_length=LONGEST_LINK,
        widget=forms.TextInput(attrs={"inputmode": "url", "autocomplete": "off", "placeholder": "https://"}),
        help_text=_("Most recipe sites work."),
    )
