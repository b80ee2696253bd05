"""The allergies and conditions that are saved, and those that were only just said."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from planner.core.facts import Fact, facts_from
from planner.core.health import Noted
from planner.models import Account, Household, Member
from planner.queries.members import members_of

SHOWN_FOR = timedelta(minutes=15)


class Recent(NamedTuple):
    member: Member
    noted: Noted
    whose: list[Member]
    """Those whom it may really be about."""


def names_in(household: Household) -> dict[int, str]:
    return dict(household.members.values_list("pk", "name"))


def saved_facts(member: Member) -> list[Fact]:
    health = member.health
    return facts_from(member.allergies, health.profile.conditions, health.concerns)


def saved_as(member: Member, fact: Fact) -> Fact | None:
    """In the words that it was saved in."""
    return next(filter(fact.is_same, saved_facts(member)), None)


def fitting(who: str, members: list[Member], speaker: Member | None) -> list[Member]:
    """Those whom the speaker may mean by "my son", "my wife" or "he"."""
    others = [member for member in members if who and member != speaker]
    children = [member for member in others if member.health.is_child(member.household.today())]
    adults = [member for member in others if member not in children]
    return {"child": children, "children": children, "partner": adults, "someone": others}.get(who, [])


def may_change(account: Account, member: Member, fact: Fact) -> bool:
    """Allergies are the household's to know. The rest is private to an adult with an account."""
    return fact.kind == "allergy" or member.is_open_to(account)


def recently_noted(member: Member) -> list[Noted]:
    since = timezone.now() - SHOWN_FOR
    return [each for each in member.health.noted if each.at > since and each.fact in saved_facts(member)]


def disputed_facts(member: Member) -> list[Fact]:
    """Those that were only just denied, and are still saved until a button is pressed."""
    return [each.fact for each in recently_noted(member) if each.denied]


def recent_facts(account: Account, only: Member | None = None) -> list[Recent]:
    """Those said in words, or with `only`, all of that member's. The newest comes first."""
    found = [
        Recent(member, noted, fitting(noted.said_of, members_of(account.household), member))
        for member in ([only] if only else members_of(account.household))
        for noted in recently_noted(member)
        if may_change(account, member, noted.fact) and (only or noted.in_words)
    ]
    return sorted(found, key=lambda each: each.noted.at, reverse=True)
