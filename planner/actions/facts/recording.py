"""Saving a fact about a person, and taking it back. Neither waits for approval or is undone with a plan."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone

from planner.actions.households import lock_and_reload
from planner.actions.members import update_health, update_member
from planner.actions.reloading import reload
from planner.actions.training.diets import revise_diet
from planner.actions.training.workouts import revise_workout
from planner.core.errors import Refused
from planner.core.facts import Fact, facts_from
from planner.core.health import Noted
from planner.core.workout import WorkoutPreferences
from planner.models import Member, PlanSession
from planner.queries.facts import recently_noted, saved_as, saved_facts
from planner.queries.training import DIET, WORKOUT, concerns_of, personal_plans, workout_of


@transaction.atomic
def record_facts(
    member: Member, facts: Iterable[Fact], instead_of: Iterable[Fact] = (), due_date: date | None = None
) -> None:
    """`instead_of` is what a form showed. Those of them that are not among `facts` are taken off."""
    lock_and_reload(member.household)
    reload(member)
    facts, before = list(facts), saved_facts(member)
    gone = set(instead_of) - set(facts)
    after = [fact for fact in before if fact not in gone]
    for fact in facts:
        if not any(map(fact.is_same, after)):
            after.append(fact)
    if after != before or due_date:
        _save(member, after)
        if due_date:
            update_member(member, due_date=due_date)
        _follow(member, before)


def record_limitations(
    member: Member,
    wanted: WorkoutPreferences,
    shown: WorkoutPreferences | None = None,
    conditions: Iterable[str] = (),
    allergies: Iterable[str] = (),
) -> None:
    """What a request for a programme says about the person. It stays even if the request is refused."""
    conditions = [*conditions, *{"pregnancy"} & set(wanted.limitations)]
    facts = facts_from(allergies, conditions, concerns_of(wanted))
    if shown:
        # A programme may still allow for a pregnancy that has ended since.
        earlier = facts_from(conditions={"pregnancy"} & set(shown.limitations))
        facts = [fact for fact in facts if fact not in earlier]
    record_facts(member, facts, instead_of=facts_from(concerns=concerns_of(shown) if shown else ()))


def retract_fact(member: Member, fact: Fact) -> None:
    record_facts(member, (), instead_of=[fact])


def note_whose(member: Member, facts: Sequence[Fact], said_of: str) -> None:
    """Of facts that were just saved. With an empty `said_of`, they are the member's own after all."""
    noted = tuple(
        each.replace(said_of=said_of) if any(map(each.fact.is_same, facts)) else each
        for each in member.health.noted
    )
    if noted != member.health.noted:
        update_health(member, noted=noted)


@transaction.atomic
def move_allergy(member: Member, fact: Fact, to: Member) -> None:
    """In one transaction, so the household is never without it."""
    retract_fact(member, fact)
    record_facts(to, [fact])


@transaction.atomic
def edit_member(member: Member, **fields: Any) -> None:
    """From the member's own forms or the API, where allergies and conditions are fields among others."""
    lock_and_reload(member.household)
    reload(member)
    before = saved_facts(member)
    update_member(member, **fields)
    if set(saved_facts(member)) != set(before):
        _follow(member, before, in_words=False)


@transaction.atomic
def dispute_facts(member: Member, facts: Iterable[Fact]) -> list[Fact]:
    """Words never take a fact away. Those that are saved get the button that does, and are returned."""
    lock_and_reload(member.household)
    reload(member)
    if saved := [each for fact in facts if (each := saved_as(member, fact))]:
        _note(member, saved, denied=True)
    return saved


def _save(member: Member, facts: Sequence[Fact]) -> None:
    def values(kind: str) -> list[str]:
        return [fact.value for fact in facts if fact.kind == kind]

    update_member(member, allergies=values("allergy"), conditions=values("condition"))
    update_health(member, concerns=tuple(values("concern")))


def _follow(member: Member, before: Sequence[Fact], in_words: bool = True) -> None:
    after = saved_facts(member)
    _note(member, [fact for fact in after if fact not in before], in_words=in_words)
    _recheck(member, gone={fact.value for fact in before if fact not in after and fact.kind != "allergy"})


def _note(member: Member, facts: Sequence[Fact], **how: bool) -> None:
    earlier = [each for each in recently_noted(member) if each.fact not in facts]
    now = [Noted(fact=fact, at=timezone.now(), **how) for fact in dict.fromkeys(facts)]
    update_health(member, noted=(*earlier, *now))


def _recheck(member: Member, gone: set[str]) -> None:
    """The person's proposals are built again. Every other plan is judged whenever it is shown or approved."""
    proposed = PlanSession.State.PROPOSED
    # One that cannot be built, as with kidney disease, stays outdated and cannot be approved.
    for session in personal_plans(member, DIET, proposed):
        with suppress(Refused):
            revise_diet(session)
    for session in personal_plans(member, WORKOUT, proposed):
        before = workout_of(session).preferences
        wanted = before.replace(
            limitations=tuple(each for each in before.limitations if each not in gone),
            other_limitations=tuple(each for each in before.other_limitations if each not in gone),
        )
        with suppress(Refused):
            revise_workout(session, wanted)
