"""The forms of a recipe's page."""

from django import forms
from django.utils.translation import gettext_lazy as _

from planner.forms.base import NumberField

LEAST_SERVINGS, MOST_SERVINGS = 0.25, 1000


class ServingsForm(forms.Form):
    servings = NumberField(
        label=_("Servings"), required=False, min_value=LEAST_SERVINGS, max_value=MOST_SERVINGS
    )
