"""The one screen before a first week."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from planner.core import limits
from planner.core.week.styles import WEEKNIGHT_MINUTES, rules_of
from planner.forms.conflicts import ConflictCheck
from planner.forms.household import StyleForm
from planner.forms.members import PersonForm
from planner.models import Account, Household
from planner.queries.members import facts_of
from planner.queries.start import must_be_asked

USUAL_MINUTES = (20, WEEKNIGHT_MINUTES, 45, 60)


class CookingForm(ConflictCheck, StyleForm):
    weeknight_minutes = forms.TypedChoiceField(
        label=_("How long may a weeknight dinner take?"), coerce=int, required=False, empty_value=None
    )

    def __init__(self, data: Any, household: Household) -> None:
        is_untouched = household.style == "variety" and household.follows_style and must_be_asked(household)
        minutes = household.rules.weeknight_minutes
        if not household.style_rules.weeknight_minutes:
            minutes = minutes or WEEKNIGHT_MINUTES
        style = "everyday" if is_untouched else household.style
        super().__init__(data, initial={"style": style, "weeknight_minutes": minutes})
        offered = sorted({*USUAL_MINUTES, minutes or WEEKNIGHT_MINUTES})
        self.fields["weeknight_minutes"].choices = [  # type: ignore[attr-defined]
            *((each, _("Up to %(minutes)s minutes") % {"minutes": each}) for each in offered),
            ("", _("As long as it takes")),
        ]

    def rules(self, region: Any) -> dict[str, Any]:
        """The page hides the minutes beside a style that has no weeknight limit."""
        has_limit = rules_of(self.cleaned_data["style"], region).weeknight_minutes
        return {"weeknight_minutes": self.cleaned_data["weeknight_minutes"]} if has_limit else {}


class PersonRow(PersonForm):
    def __init__(self, data: Any, facts: dict[str, Any], prefix: str, with_age: bool = True) -> None:
        """A row without `facts` is for someone new, and may be left empty."""
        is_sent = data is not None and f"{prefix}-name" in data
        options = {"prefix": prefix, "empty_permitted": not facts, "use_required_attribute": bool(facts)}
        super().__init__(data if is_sent else None, facts, with_age, **options)
        self.fields["name"].widget.attrs["autocomplete"] = "off"
        if with_age:
            self.fields["age"].help_text = ""

    def given_facts(self) -> dict[str, Any]:
        """Without what was left as the empty row had it."""
        given = {*self.changed_data, "allergies"}
        return {name: value for name, value in self.facts().items() if name in given}


class People:
    """A row for each member, and those that were added on the screen."""

    most = limits.MEMBERS

    def __init__(self, data: QueryDict | None, account: Account) -> None:
        today = account.household.today()
        self._members = {
            member: PersonRow(data, facts_of(member, today), f"member{member.pk}", member.is_open_to(account))
            for member in account.household.members.all()
        }
        prefixes = (f"new{number}" for number in range(limits.MEMBERS))
        self._new = [PersonRow(data, {}, prefix) for prefix in prefixes if f"{prefix}-name" in (data or ())]

    @property
    def rows(self) -> list[PersonRow]:
        return [*self._members.values(), *self._new]

    @property
    def has_room(self) -> bool:
        return len(self.rows) < self.most

    @property
    def blank_row(self) -> PersonRow:
        """For `start.js` to copy and number, as with a formset's `empty_form`."""
        return PersonRow(None, {}, "new__prefix__")

    def add_row(self) -> None:
        if self.has_room:
            self._new.append(row := PersonRow(None, {}, f"new{len(self._new)}"))
            row.fields["name"].widget.attrs["autofocus"] = True

    def is_valid(self) -> bool:
        return not any(row.errors for row in self.rows)

    def answers(self) -> tuple[dict[Any, dict[str, Any]], list[dict[str, Any]]]:
        shown = {member: row.facts() for member, row in self._members.items() if row.is_bound}
        return shown, [row.given_facts() for row in self._new if row.has_changed()]
