"""Changing a week in plain words."""

from typing import Any

from planner.actions import plans
from planner.actions.weeks import apply_reading
from planner.core.week.operations import Reading
from planner.core.week.reader import read_critique
from planner.models import Message, PlanSession
from planner.queries.weeks import planning_context, week_of


def critique_week(session: PlanSession, text: str, seen: int | None = None) -> None:
    """Keep the critique and answer it in the conversation."""
    text = plans.checked_message(text)
    with plans.changing(session, seen):
        plans.hear(session, text)
        week, context = week_of(session), planning_context(session)
        _answer(session, read_critique(text, week, context, session.household.today()))


def _answer(
    session: PlanSession, reading: Reading, source: str = Message.Source.BUILT_IN, **details: Any
) -> None:
    outcome = apply_reading(session, reading)
    plans.answer(
        session,
        outcome.explanation,
        source,
        operations=[operation.stored() for operation in outcome.applied],
        errors=[error.stored() for error in outcome.errors],
        **details,
    )
