"""Setting a household up: who eats there, how it cooks and where it shops."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from planner.actions import households, members
from planner.actions.facts.recording import edit_member
from planner.core.regions import likely_place
from planner.core.text import fold
from planner.models import Account, Household, Member

Facts = dict[str, Any]


def begin(household: Household, language: str) -> None:
    """Good first answers, for a household that was just made in a browser that prefers `language`."""
    households.update_household(household, style="everyday", **likely_place(household.time_zone, language))


def decline(household: Household) -> None:
    households.update_household(household, style_asked=True)


@transaction.atomic
def answer_for_household(household: Household, place: Facts, style: str, rules: Facts) -> None:
    """Rules that were changed by hand stay, unless the style is another."""
    households.update_household(household, style_asked=True, **place)
    if style != household.style:
        households.choose_style(household, style)
    households.update_rules(household, rules)


@transaction.atomic
def answer_for_people(account: Account, shown: Mapping[Member, Facts], new: Sequence[Facts]) -> None:
    """`shown` are the members whom the screen listed.

    A new person may have been added since, by a second tap or another phone. They are not added twice, and
    lose no allergy.
    """
    households.lock_and_reload(account.household)
    unseen = [member for member in account.household.members.all() if member not in shown]
    for member, facts in shown.items():
        edit_member(member, **facts)
    for facts in new:
        namesake = next((member for member in unseen if fold(member.name) == fold(facts["name"])), None)
        if namesake is None:
            members.add_member(account.household, **facts)
            continue
        unseen.remove(namesake)
        is_open = namesake.is_open_to(account)
        given = {name: value for name, value in facts.items() if is_open or name in Member.PLAIN_FIELDS}
        edit_member(namesake, **given | {"allergies": namesake.allergies + facts["allergies"]})
