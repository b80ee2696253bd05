"""The people who eat. `facts` are a member's plain fields and those of their profile, side by side."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.reloading import reload
from planner.actions.scrub_member import forget_later
from planner.actions.validation import refusing_invalid
from planner.actions.week.weeks import refit_open_weeks
from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.core.facts import allergies_listed
from planner.core.foods.avoid import split_avoids
from planner.core.health import HealthRecord
from planner.core.people import Adjustment
from planner.core.pregnancy import after_pregnancy, is_past_due
from planner.models import Household, Member

MOST_AVOIDED = 100
LONGEST_AVOIDED = 100


@transaction.atomic
def add_member(household: Household, **facts: Any) -> Member:
    lock_and_reload(household)
    if household.members.count() >= limits.MEMBERS:
        raise TooLarge(_("A household can have %(limit)s members.") % {"limit": limits.MEMBERS})
    member = Member(household=household)
    _save(member, facts)
    return member


@transaction.atomic
def update_member(member: Member, **facts: Any) -> None:
    _reload(member)
    _save(member, facts)


@transaction.atomic
def follow_weight(member: Member, weight_kg: float, on: date) -> None:
    """For `actions.facts.weights`, which keeps the rows."""
    _reload(member)
    before = member.health.profile
    _keep(member, member.health.weighed(weight_kg, on))
    if member.health.profile != before:
        refit_open_weeks(member.household)


@transaction.atomic
def record_adjustment(member: Member, adjustment: Adjustment | None) -> None:
    _reload(member)
    _keep(member, member.health.adjusted(adjustment))
    refit_open_weeks(member.household)


@transaction.atomic
def end_pregnancy(member: Member, is_breastfeeding: bool) -> None:
    """The answer to the question after the due date. From a page left open, it changes nothing."""
    _reload(member)
    if not is_past_due(member.health.profile, member.household.today()):
        raise Refused(_("The profile has changed since this was asked. Check it as it is now."))
    _save(member, {"conditions": after_pregnancy(member.health.profile, is_breastfeeding)})


@transaction.atomic
def record_training(member: Member, kcal_per_kg: float) -> None:
    _reload(member)
    _keep(member, member.health.replace(training_kcal_per_kg=kcal_per_kg))
    refit_open_weeks(member.household)


@transaction.atomic
def update_health(member: Member, **changes: Any) -> None:
    """The fields of `HealthRecord` that no plate depends on: `concerns` and `noted`."""
    _reload(member)
    _keep(member, member.health.replace(**changes))


@transaction.atomic
def remove_member(member: Member, by: int) -> None:
    """`by` is the account that asks."""
    _reload(member)
    if member.account_id not in (None, by):
        raise Refused(_("%(name)s has an account, so only they can leave.") % {"name": member.name})
    forget_later(member)
    member.delete()
    refit_open_weeks(member.household)


def _reload(member: Member) -> None:
    lock_and_reload(member.household)
    reload(member)


def _check_dishes(member: Member) -> None:
    named = {member.fallback_id, member.snack_id} - {None}
    if member.household.meals.filter(pk__in=named).count() < len(named):
        raise Refused(_("A fallback dish or a snack must be in your library."), "unknown_meal")


def _keep(member: Member, health: HealthRecord) -> None:
    member.stored_health = health.stored()
    member.save()


def _save(member: Member, facts: dict[str, Any]) -> None:
    for name in facts.keys() & set(Member.PLAIN_FIELDS):
        setattr(member, name, facts[name])
    member.name = member.name.strip()
    member.allergies = _avoided(member.allergies, allergies_listed)
    member.dislikes = _avoided(member.dislikes, split_avoids)
    profile = {name: value for name, value in facts.items() if name not in Member.PLAIN_FIELDS}
    today, weight_before = member.household.today(), member.health.profile.weight_kg
    with refusing_invalid():
        _check_dishes(member)
        member.clean_fields(exclude=["household", "account", "fallback", "snack"])
        _keep(member, member.health.updated(profile, today))
    if (weight_kg := member.health.profile.weight_kg) not in (None, weight_before):
        member.weigh_ins.update_or_create(date=today, defaults={"weight_kg": weight_kg, "confirmed": False})
    refit_open_weeks(member.household)


def _avoided(texts: list[str], split: Callable[[str], list[str]]) -> list[str]:
    """One food an entry, however they were typed."""
    if len(texts) <= MOST_AVOIDED and sum(map(len, texts)) <= MOST_AVOIDED * LONGEST_AVOIDED:
        words = list(dict.fromkeys(word for text in texts for word in split(text)))
        if len(words) <= MOST_AVOIDED and all(len(word) <= LONGEST_AVOIDED for word in words):
            return words
    raise TooLarge(
        _("A person can have %(most)s allergies and as many dislikes, each of up to %(longest)s characters.")
        % {"most": MOST_AVOIDED, "longest": LONGEST_AVOIDED}
    )
