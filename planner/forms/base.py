"""What the site's forms share."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from planner.core.foods.amounts import read_number


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class NumberField(forms.FloatField):
    """A number as people type it: 1.5, 1,5 or 1 1/2."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "class": "number"})

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values or not str(value).strip():
            return None
        number = read_number(str(value))
        if number is None:
            raise forms.ValidationError(_("Enter a number, such as 2 or 1.5."), "invalid")
        return number

    def prepare_value(self, value: Any) -> Any:
        return f"{value:g}" if isinstance(value, float) else value
