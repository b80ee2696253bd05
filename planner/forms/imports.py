from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from planner.core.addresses import LONGEST_LINK
from planner.core.vocabulary import MEAL_TYPES
from planner.forms.base import NumberField
from planner.models import Meal
from planner.models.fields import choices

LONGEST_TEXT = 100_000
_MEAL_COLUMNS = (
    "ingredients", "steps", "servings", "meal_type", "effort", "description", "notes", "tags", "cuisine",
    "source", "url", "rating", "favourite", "kid_friendly", "freezes", "active_minutes", "total_minutes",
    "last_planned", "given_red_meat",
)  # fmt: skip


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        # An empty file among many is passed over, as it is in a zip.
        return [clean_one(file) for file in [each for each in data if each.size] or data or [None]]


class FileForm(forms.Form):
    file = FilesField(
        label=_("Your files"),
        help_text=_(
            "An export of Paprika, Mealie, Tandoor, Recipe Keeper, Copy Me That, Crouton and others; recipes "
            "as text, Markdown or Cooklang; or your own list as CSV or XLSX. "
            "Put more than 100 files in a zip."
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


class ColumnsForm(forms.Form):
    """What each unused column of a spreadsheet holds."""

    def __init__(self, data: Any, columns: dict[str, str]) -> None:
        super().__init__(data)
        labels = (capfirst(Meal._meta.get_field(name).verbose_name) for name in _MEAL_COLUMNS)  # type: ignore[union-attr]
        options = [("", _("Do not use it")), *zip(_MEAL_COLUMNS, labels, strict=True)]
        self._titles = {f"column-{number}": title for number, title in enumerate(columns)}
        for name, title in self._titles.items():
            example = _("Such as “%(text)s”") % {"text": columns[title]}
            self.fields[name] = forms.ChoiceField(
                label=title, choices=options, required=False, help_text=example
            )

    def meanings(self) -> dict[str, str]:
        return {
            title: self.cleaned_data[name] for name, title in self._titles.items() if self.cleaned_data[name]
        }


class GuessForm(forms.Form):
    """A row of the review."""

    meal_type = forms.ChoiceField(label=_("Type"), choices=choices(MEAL_TYPES), show_hidden_initial=True)
    servings = NumberField(label=_("Servings"), min_value=0.25, max_value=1000, show_hidden_initial=True)
    effort = forms.IntegerField(label=_("Effort"), min_value=1, max_value=10, show_hidden_initial=True)

    def __init__(self, data: Any, meal: Meal) -> None:
        super().__init__(
            data, prefix=str(meal.pk), initial={name: getattr(meal, name) for name in self.base_fields}
        )
        self.meal = meal

    def corrections(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
