"""Changing a programme or a diet plan in plain words."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from planner.actions.facts.recording import record_facts
from planner.actions.planning import plans
from planner.actions.planning.model_reading import Listener, Verdict
from planner.actions.training import diets, workouts
from planner.core.diet.model_critique import DietCritique
from planner.core.diet.requests import DietRequest
from planner.core.facts import Fact, facts_from
from planner.core.language.readers.diet import read_diet
from planner.core.language.readers.workout import read_workout
from planner.core.language.reading import Choice, Reading, first_choices
from planner.core.model_critique import Critique, Turn
from planner.core.outcomes import Outcome
from planner.core.workout.model_critique import WorkoutCritique
from planner.core.workout.requests import WorkoutRequest
from planner.llm.critiques import Briefing
from planner.llm.personal_briefings import diet_briefing, workout_briefing
from planner.models import Message, PlanSession
from planner.queries.diets import current_preferences, in_pounds, shown_diet
from planner.queries.plans import member_of
from planner.queries.training import WORKOUT, concerns_of, is_held, workout_of
from planner.queries.training_outline import hold_message


class Reply(NamedTuple):
    text: str
    choices: tuple[Choice, ...] = ()
    changed: bool = False


def read_change(session: PlanSession, text: str, suggests: bool = True) -> Reading[Any]:
    """By the built-in reader. With `suggests`, a message that asks for nothing known still gets choices."""
    if session.kind == WORKOUT:
        return read_workout(text, workout_of(session), suggests)
    plan = shown_diet(session).replace(preferences=current_preferences(session))
    return read_diet(text, plan, suggests, in_pounds(session), not member_of(session).hide_numbers)


def critique_of(session: PlanSession, text: str, earlier: Sequence[Turn], suggests: bool) -> Critique[Any]:
    """Of a programme or a diet plan, for a model to read."""
    common: dict[str, Any] = {"text": text, "earlier": earlier, "own": read_change(session, text, suggests)}
    if session.kind == WORKOUT:
        return WorkoutCritique(plan=workout_of(session), **common)
    return DietCritique(plan=shown_diet(session), shows_numbers=not member_of(session).hide_numbers, **common)


def carry_out(session: PlanSession, reading: Reading[Any], notices: Iterable[str] = ()) -> Reply:
    """On a programme or a diet plan. What it brings up for a clinician is saved on the member as well."""
    before = _concerns(session)
    change = workouts.change_workout if session.kind == WORKOUT else diets.change_diet
    outcome = change(session, reading.requests) if reading.requests else Outcome()
    record_facts(member_of(session), [fact for fact in _concerns(session) if fact not in before])
    if session.kind == WORKOUT and is_held(session):
        return Reply(hold_message(), changed=outcome.changed)
    said = [outcome.text, *notices, reading.remark, reading.question]
    choices = first_choices([*map(Choice.saying, outcome.offers), *reading.choices])
    return Reply(" ".join(filter(None, said)), choices, outcome.changed)


def _concerns(session: PlanSession) -> list[Fact]:
    return facts_from(
        concerns=concerns_of(workout_of(session).preferences) if session.kind == WORKOUT else ()
    )


class WorkoutListener(Listener[Any]):
    union: ClassVar[Any] = WorkoutRequest

    def critique(self, session: PlanSession, message: Message, **common: Any) -> Critique[Any]:
        return critique_of(session, **common, suggests=not message.details["opening"])

    def briefing(self, critique: Any) -> Briefing:
        return workout_briefing(critique)

    def carry_out(self, session: PlanSession, message: Message, verdict: Verdict) -> None:
        reply = carry_out(session, verdict.reading, (each.message for each in verdict.skipped))
        plans.answer(session, reply.text, verdict.source, reply.choices, **verdict.details)


class DietListener(WorkoutListener):
    union = DietRequest

    def briefing(self, critique: Any) -> Briefing:
        return diet_briefing(critique)
