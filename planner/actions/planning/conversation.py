"""The conversation on a plan's page."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.planning import approval, plans
from planner.actions.training import diets, workouts
from planner.actions.week.critiques import critique_week
from planner.core.diet.requests import allergies_named
from planner.core.errors import Refused
from planner.core.words.assent import is_clear_assent
from planner.models import Account, PlanSession
from planner.queries.plans import member_of
from planner.queries.training import DIET, WORKOUT
from planner.queries.training_outline import change_in_words


@dataclass(frozen=True)
class Changes:
    in_words: Callable[[PlanSession, str], bool]
    examples: Callable[[], str]


CHANGES: dict[str, Changes] = {
    WORKOUT: Changes(workouts.change_workout, workouts.workout_examples),
    DIET: Changes(diets.change_diet, diets.diet_examples),
}


def talk_about(session: PlanSession, account: Account, text: str, seen: int | None = None) -> None:
    """Keep the message and answer it. Clear assent approves a programme or a diet plan, but never a week."""
    if session.kind == PlanSession.Kind.WEEK:
        critique_week(session, text, seen, by=account)
        return
    text = plans.checked_message(text)
    with plans.changing(session, seen):
        plans.hear(session, text)
        try:
            with transaction.atomic():
                reply = _reply(session, account, text)
        except Refused as refusal:
            session.refresh_from_db()
            reply = refusal.message
        if session.kind == DIET:
            diets.add_allergies(member_of(session), allergies_named(text))
        plans.answer(session, reply)


def _reply(session: PlanSession, account: Account, text: str) -> str:
    if is_clear_assent(text):
        approval.approve_plan(session, account)
        return _("Approved.")
    changes = CHANGES[session.kind]
    if changes.in_words(session, text):
        return f"{change_in_words(session)} {_('Does this work for you?')}"
    return f"{_('I have changed nothing.')} {changes.examples()}"
