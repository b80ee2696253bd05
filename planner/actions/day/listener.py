"""A model's reading of what is written under a meal of a day."""

from typing import Any

from planner.actions.day import days
from planner.actions.day.requests import apply_day_requests
from planner.actions.planning.model_reading import Listener, Verdict, text_of
from planner.core.day.model_critique import DayCritique
from planner.core.day.requests import DayRequest
from planner.core.language.readers.dish import read_feedback
from planner.core.language.reading import Reading
from planner.llm.critiques import Briefing
from planner.llm.personal_briefings import day_briefing
from planner.models import Message, PlanSession
from planner.queries.plans import member_of


def answer_unaided(session: PlanSession, message: Message) -> None:
    _answer(session, message, Verdict(_own_reading(session, message)))


def _own_reading(session: PlanSession, message: Message) -> Reading[DayRequest]:
    return read_feedback(text_of(message), days.proposed_day(session), message.details["meal_time"])


def _answer(session: PlanSession, message: Message, verdict: Verdict) -> None:
    meal_time, and_unsuitable = message.details["meal_time"], message.details["states_a_fact"]
    apply_day_requests(session, verdict.reading, meal_time, verdict.source, and_unsuitable, **verdict.details)


class DayListener(Listener[DayCritique]):
    union = DayRequest

    def critique(self, session: PlanSession, message: Message, **common: Any) -> DayCritique:
        return DayCritique(
            day=days.proposed_day(session),
            meal_time=message.details["meal_time"],
            shows_numbers=not member_of(session).hide_numbers,
            own=_own_reading(session, message),
            **common,
        )

    def briefing(self, critique: DayCritique) -> Briefing:
        return day_briefing(critique)

    def carry_out(self, session: PlanSession, message: Message, verdict: Verdict) -> None:
        _answer(session, message, verdict)
