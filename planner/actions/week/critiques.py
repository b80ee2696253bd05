"""Changing a week in plain words: by the built-in reader at once, or by a model in a job."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.planning.model_reading import (
    Listener,
    Verdict,
    Write,
    enqueue_reading,
    is_for_model,
    pressed_offer,
    text_of,
)
from planner.actions.week.requests import apply_requests, preparing
from planner.core.language.readers.week import read_week
from planner.core.language.reading import Reading
from planner.core.values import Notice
from planner.core.week.context import WeekContext
from planner.core.week.edits.apply import changed_slots
from planner.core.week.edits.operations import EditResult
from planner.core.week.model_critique import WeekCritique
from planner.core.week.requests import Undo, WeekRequest
from planner.llm.critiques import Briefing
from planner.llm.week_briefing import from_short_form, week_briefing
from planner.models import Account, Message, PlanSession
from planner.queries.members import members_of
from planner.queries.weeks import planning_context, week_of

Source = Message.Source
Details = dict[str, Any]


def critique_week(
    session: PlanSession, text: str, seen: int | None = None, by: Account | None = None, **told: str
) -> None:
    """Keep the critique and answer it in the conversation. With `rest`, only that part of it is read."""
    text = plans.checked_message(text)
    members = members_of(session.household) if by else []
    speaker_id = next((member.pk for member in members if by and member.account_id == by.pk), None)
    heard = Message(
        session=session, role=Message.Role.USER, content=text, details={"speaker": speaker_id, **told}
    )
    pressed = pressed_offer(session, heard, WeekListener())
    if not pressed and is_for_model(session, heard):
        with plans.changing(session, seen):
            plans.refuse_while_working(session)
            enqueue_reading(session, plans.add_user_message(session, text, **heard.details))
        return

    def read(context: WeekContext) -> Reading[WeekRequest]:
        return pressed or _own_reading(session, heard, context)

    with preparing(session, heard, read, seen, plans.refuse_while_working) as prepared:
        plans.add_user_message(session, text, **heard.details)
        apply_requests(session, prepared)


def _own_reading(session: PlanSession, heard: Message, context: WeekContext) -> Reading[WeekRequest]:
    said = session.messages.filter(role=Message.Role.USER)
    earlier = (said.filter(pk__lt=heard.pk) if heard.pk else said).last()
    return read_week(text_of(heard), week_of(session), context, text_of(earlier) if earlier else "")


def answer_with(
    session: PlanSession,
    outcome: EditResult,
    source: str = Source.BUILT_IN,
    details: Details | None = None,
) -> None:
    """What changed is told by the code that changed it."""
    plans.answer(
        session,
        outcome.explanation,
        source,
        operations=[operation.stored() for operation in outcome.applied],
        errors=[error.stored() for error in outcome.errors],
        **details or {},
    )


class WeekListener(Listener[WeekCritique]):
    union = WeekRequest

    def critique(self, session: PlanSession, message: Message, **common: Any) -> WeekCritique:
        week = week_of(session)
        context = replace(planning_context(session), speaker_id=message.details.get("speaker"))
        own = _own_reading(session, message, context)
        return WeekCritique(week=week, context=context.leaning(week.leanings), own=own, **common)

    def briefing(self, critique: WeekCritique) -> Briefing:
        return week_briefing(critique)

    def read_otherwise(self, given: Any) -> WeekRequest | None:
        return from_short_form(given)

    def skipped(self, critique: WeekCritique, unread: Sequence[Any], offered: Sequence[Any]) -> list[Notice]:
        misplaced = [each for each in unread if isinstance(each, dict) and "day_index" in each]
        return [
            *filter(None, map(critique.broken_rule, offered)),
            *[Notice(code="bad_slot", message=_("The week has no such day or meal."))] * len(misplaced),
            *super().skipped(critique, [each for each in unread if each not in misplaced], offered),
        ]

    def is_overtaken(self, session: PlanSession, critique: WeekCritique, reading: Reading[Any]) -> bool:
        changed = changed_slots(critique.week, week_of(session))
        return any(isinstance(each, Undo) or changed & critique.slots_of(each) for each in reading.requests)

    @contextmanager
    def prepared(self, session: PlanSession, message: Message, verdict: Verdict) -> Iterator[Write]:
        with preparing(session, message, lambda _context: verdict.reading) as prepared:
            yield partial(
                apply_requests, session, prepared, verdict.source, verdict.skipped, **verdict.details
            )

    def carry_out(self, session: PlanSession, message: Message, verdict: Verdict) -> None:
        with self.prepared(session, message, verdict) as write:
            write()
