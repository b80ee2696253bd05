"""The search and filters over a library."""

from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from planner.core.cuisines import cuisine_label
from planner.core.foods.shop import money
from planner.core.text import storable
from planner.core.vocabulary import DIET_ORDER, DIETS, MAIN_MEALS, MEAL_TYPES, Region
from planner.models import Household
from planner.queries.browsing import Filters, labels_in

_MINUTES = (15, 30, 45, 60)
# Of the starter dinners, about a fifth, a half and four fifths cost no more a serving.
_PRICES = {"US": (1.75, 2.5, 4), "GB": (1, 1.5, 2.5), "ES": (1.25, 1.75, 2.75)}
_FOLDED = ("cost", "cuisine", "diet", "tag", "show", "not_lately")


class _TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return storable(value or "").strip()[:200]


class BrowseForm(forms.Form):
    """A value that is not on offer, as in an old bookmark, filters nothing."""

    q = _TextField(required=False)
    type = forms.ChoiceField(label=_("Type"), required=False)
    minutes = forms.TypedChoiceField(label=_("Total time"), required=False, coerce=int, empty_value=None)
    suits_everyone = forms.BooleanField(label=_("Suits everyone"), required=False)
    kid_friendly = forms.BooleanField(label=_("Kid-friendly"), required=False)
    cost = forms.TypedChoiceField(
        label=_("Cost of a serving"), required=False, coerce=float, empty_value=None
    )
    cuisine = _TextField(label=_("Cuisine"), required=False, widget=forms.Select)
    diet = forms.TypedChoiceField(label=_("Diet"), required=False, empty_value=None)
    tag = _TextField(label=_("Tag"), required=False, widget=forms.Select)
    show = forms.ChoiceField(label=_("Show"), required=False)
    not_lately = forms.BooleanField(label=_("Not cooked lately"), required=False)

    def __init__(self, query: QueryDict, household: Household, for_a_slot: bool = False) -> None:
        """`for_a_slot` leaves out what a week's meal is never offered."""
        super().__init__(query, auto_id="filter-%s", label_suffix="")
        self.household = household
        region = cast(Region, household.region)
        types = (*MAIN_MEALS, "other") if for_a_slot else MEAL_TYPES
        shelves = [("favourites", _("Favourites")), ("own", _("Our own"))]
        self._offer("type", _("Any type"), [(key, gettext(MEAL_TYPES[key])) for key in types])
        self._offer(
            "minutes", _("Any time"), [(each, _("Up to %(most)s min") % {"most": each}) for each in _MINUTES]
        )
        prices = [(str(each), money(each, region, cents=True)) for each in _PRICES[region]]
        self._offer(
            "cost", _("No limit"), [(key, _("Up to %(price)s") % {"price": text}) for key, text in prices]
        )
        self._offer("diet", _("All diets"), [(key, gettext(DIETS[key])) for key in DIET_ORDER[:-1]])
        self._offer(
            "show", _("All meals"), shelves if for_a_slot else [*shelves, ("never", _("Never again"))]
        )
        self.is_valid()

    def _offer(self, name: str, blank: Any, options: list[Any]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = [("", blank), *options]

    @property
    def filters(self) -> Filters:
        return Filters(**self.cleaned_data)

    @property
    def is_unfolded(self) -> bool:
        return any(map(self.cleaned_data.get, _FOLDED))

    @property
    def has_chips_set(self) -> bool:
        return any(map(self.cleaned_data.get, ("type", "minutes", "suits_everyone", "kid_friendly")))

    def folded_selects(self) -> list[forms.BoundField]:
        """This reads the whole library, so only a page that shows the form calls it."""
        cuisines, tags = labels_in(self.household)
        for name, blank, options in (
            ("cuisine", _("All cuisines"), dict(cuisines)),
            ("tag", _("All tags"), {tag: tag for tag in tags}),
        ):
            if chosen := self.cleaned_data[name]:
                options.setdefault(chosen, cuisine_label(chosen) if name == "cuisine" else chosen)
            self.fields[name].widget.choices = [("", blank), *options.items()]
        selects = (self[name] for name in _FOLDED if name != "not_lately")
        return [field for field in selects if len(list(field.field.widget.choices)) > 1]
