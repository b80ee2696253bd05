"""Tags and filters that every template has."""

import re
from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache
from typing import Any

from django import template
from django.forms import BoundField
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from planner.actions.planning.kinds import KINDS
from planner.core.foods.amounts import as_fraction
from planner.core.foods.food import Food
from planner.core.i18n import listed
from planner.core.nutrients import Nutrients
from planner.core.vocabulary import ALLERGENS, effort_band, weekday_name
from planner.core.week.serving_sizes import say_servings
from planner.core.week.timers import Timer, timers_in
from planner.core.week.timing import say_minutes
from planner.models import Household

register = template.Library()

_FRACTION_SIGNS = {
    "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾",
    "1/8": "⅛", "3/8": "⅜", "5/8": "⅝", "7/8": "⅞",
}  # fmt: skip
_FRACTION = re.compile(rf"(?<![\d/.,])(?:(\d+) )?({'|'.join(_FRACTION_SIGNS)})(?![\d/])")
_BRACKETED_WEIGHT = re.compile(r"(\([\d.,]+) (?=(?:k?g|ml)\b)")
_LONGEST_LABEL = 16


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str, css_class: str = "icon") -> SafeString:
    """A symbol of `static/img/symbols.svg`. It is decoration: say the same in words beside it."""
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        css_class,
        static("img/symbols.svg"),
        name,
    )


@register.simple_tag
def dish_symbol(kind: str) -> SafeString:
    name = f"dish-{kind or 'plate'}"
    return format_html('<span class="symbol {}">{}</span>', name, icon(name))


@register.filter
def plan_symbol(kind: str) -> str:
    return KINDS[kind].symbol


@register.filter
def has_long_labels(outline: Iterable[Any]) -> bool:
    """Whether rows are headed by names, such as a dish's, which are too long for a narrow column."""
    return any(len(label) > _LONGEST_LABEL for section in outline for label, _text in section.rows)


@register.simple_tag
def reworded(field: BoundField, label: str, hint: str | None = None) -> str:
    """A field of another package's form, in this site's words."""
    field.label = label
    field.help_text = field.help_text if hint is None else hint
    field.field.widget.attrs.pop("placeholder", None)
    return field.as_field_group()


@register.simple_tag
def effort_badge(effort: int) -> SafeString:
    return format_html('<span class="effort effort-{}">{}</span>', *effort_band(effort))


@register.filter
def whole(number: float | None) -> str:
    return "–" if number is None else number_format(round(number), force_grouping=True)


@register.filter
def grams(amount: float) -> str:
    """With a decimal only where it is small."""
    return whole(amount) if amount >= 10 else number_format(f"{round(amount, 1):g}")


@register.filter
def typeset(text: str) -> str:
    """Fractions as one sign each, as “1 1/2” is easily misread, and a weight in brackets kept on one line."""
    text = _BRACKETED_WEIGHT.sub("\\1\N{NO-BREAK SPACE}", str(text))
    return _FRACTION.sub(lambda found: (found[1] or "") + _FRACTION_SIGNS[found[2]], text)


@register.filter
def fraction(number: float) -> str:
    return typeset(as_fraction(number))


@register.filter
def duration(minutes: int) -> str:
    return say_minutes(minutes)


@register.filter(expects_localtime=True)
def weekday(day: date) -> str:
    """As in a sentence, where Spanish gives it no capital."""
    return weekday_name(day.weekday())


@register.filter
def timers(step: str) -> list[Timer]:
    return timers_in(step)


@register.filter
def servings(number: float) -> str:
    return say_servings(number)


@register.filter
def allergens(words: Iterable[str]) -> str:
    """Allergens' keys as a list in the reader's language. Any other word stays as it was typed."""
    return listed([_(ALLERGENS[word]) if word in ALLERGENS else word for word in words])


@register.filter
def in_order(keys: Collection[str]) -> list[str]:
    return [key for key in ALLERGENS if key in keys]


@register.filter
def named_for(food: Food, household: Household) -> str:
    return food.label_for(household.food_names)


@register.filter
def bar_width(share: float) -> int:
    """Percent of a bar to fill. The goal is the mark at four fifths."""
    return min(100, round(80 * share))


@register.inclusion_tag("parts/bars.html")
def macro_bars(
    planned: Nutrients, target: Nutrients, keto: bool = False, exact: bool = True
) -> dict[str, Any]:
    """Calories and macros against their targets: on a relaxed day, only those that are aimed at.

    Keto's limit holds on any day, and does not count fibre.
    """
    if keto:
        planned = Nutrients({**planned, "carbs_g": planned.net_carbs_g})
    rows = [
        ("kcal", _("Calories"), "kcal"),
        ("protein_g", _("Protein"), "g"),
        ("carbs_g", _("Net carbs") if keto else _("Carbs"), "g"),
        ("fat_g", _("Fat"), "g"),
    ]
    return {
        "bars": [
            {
                "label": label,
                "unit": unit,
                "planned": planned.get(key, 0),
                "target": target.get(key, 0),
                "width": bar_width(planned.get(key, 0) / (target.get(key) or 1)),
            }
            for key, label, unit in (rows if exact else rows[: 3 if keto else 2])
        ]
    }
