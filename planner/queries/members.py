from dataclasses import replace
from datetime import date
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from planner.core.dishes import Dish
from planner.core.errors import Refused
from planner.core.foods.avoid import read_avoid
from planner.core.people import Eater, Targets
from planner.core.safety import Restrictions
from planner.core.targets import keto_allowed, suggested_portion
from planner.core.vocabulary import Diet
from planner.core.week.context import WeekContext
from planner.models import Account, Household, Member
from planner.queries.foods import safe_products_of
from planner.queries.meals import dishes_of
from planner.queries.request_cache import read_once

CHILD_UNDER_AGE = 13
"""Teenagers eat what adults do."""


@read_once
def members_of(household: Household) -> list[Member]:
    return list(household.members.all())


def own_member(account: Account) -> Member | None:
    return account.household.members.filter(account=account).first()


def required_member(account: Account) -> Member:
    if (member := own_member(account)) is None:
        raise Refused(_("Add yourself to the household first."), "no_member")
    return member


def members_open_to(account: Account) -> QuerySet[Member]:
    """Those for whom `Member.is_open_to` holds."""
    return account.household.members.filter(Q(account=None) | Q(account=account))


def targets_of(member: Member, today: date, on: date | None = None) -> Targets | None:
    """`on` is the date being planned, where that is not today."""
    return member.health.targets_on(today, on)


def hazards_of(member: Member) -> frozenset[str]:
    return member.health.hazards_on(member.household.today())


def shows_numbers(member: Member, account: Account) -> bool:
    """Whether this account's pages may show calories for this member."""
    child = member.health.is_child(account.household.today())
    return member.is_open_to(account) and not member.hide_numbers and not child


def is_keto(member: Member, today: date) -> bool:
    profile = member.health.profile_on(today)
    return profile.keto and keto_allowed(profile)


def facts_of(member: Member, today: date) -> dict[str, Any]:
    """A member's fields and profile side by side, as `actions.members` takes them."""
    fields = {name: getattr(member, name) for name in Member.PLAIN_FIELDS}
    return fields | member.health.profile_on(today).stored()


def restricted_eater(member: Member) -> Eater:
    """Just what safety is judged on, which nearly every page does."""
    return Eater(
        id=member.pk,
        name=member.name,
        diet=member.diet_type,  # type: ignore[arg-type]
        allergies=tuple(map(read_avoid, member.allergies)),
        hazards=hazards_of(member),
        own_dish=member.own_dish,
    )


def eater_of(member: Member, today: date, on: date | None = None) -> Eater:
    profile = member.health.profile_on(today)
    return replace(
        restricted_eater(member),
        targets=targets_of(member, today, on),
        portion=member.portion or suggested_portion(profile.age),
        keto=is_keto(member, today),
        dislikes=tuple(map(read_avoid, member.dislikes)),
        meals_per_day=member.meals_per_day,
        protein_powder=member.protein_powder,
        misses=frozenset((day, meal) for day, meal in member.misses),
        precision=member.precision,  # type: ignore[arg-type]
        is_child=profile.age is not None and profile.age < CHILD_UNDER_AGE,
        fallback_id=member.fallback_id,
        snack_id=member.snack_id,
        lunchbox=member.lunchbox,
    )


@read_once
def eaters_of(household: Household, on: date | None = None) -> list[Eater]:
    today = household.today()
    return [eater_of(member, today, on) for member in members_of(household)]


def restrictions_in(household: Household, diet: Diet = "omnivore") -> Restrictions:
    """Anyone's allergy holds for the whole house."""
    allergies = (read_avoid(word) for member in members_of(household) for word in member.allergies)
    return Restrictions(tuple(dict.fromkeys(allergies)), diet, safe_products_of(household))


def household_context(household: Household) -> WeekContext:
    """Just enough to ask who may be served what."""
    return WeekContext(household.today(), {}, eaters_of(household), safe_products=safe_products_of(household))


def named_dishes(member: Member) -> dict[str, tuple[Dish, bool]]:
    """Their `fallback` and their `snack`, where they have one, each with whether they may be served it."""
    ids = {name: pk for name, pk in (("fallback", member.fallback_id), ("snack", member.snack_id)) if pk}
    if not ids:
        return {}
    dishes, eater = dishes_of(member.household, ids.values()), restricted_eater(member)
    theirs = replace(restrictions_in(member.household, eater.diet), hazards=eater.hazards)
    return {
        name: (dishes[pk], theirs.allows(dishes[pk].composition)) for name, pk in ids.items() if pk in dishes
    }
