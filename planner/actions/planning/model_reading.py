"""A model as the first reader of a message about any plan: one call in a job, weighed by the code."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from planner.actions import jobs
from planner.actions.model_calls import ModelError, ask_model, model_is_on
from planner.actions.planning import plans
from planner.core.errors import Refused
from planner.core.language.assent import is_clear_assent
from planner.core.language.reading import Reading
from planner.core.model_critique import Critique, Turn
from planner.core.values import Notice
from planner.llm.critiques import Briefing, ModelProposal, checked_question, checked_words, critique_prompt
from planner.llm.unions import Unread, reply_shape
from planner.models import Household, Job, Message, PlanSession
from planner.queries.members import members_of

JOB = "critique"
LONGEST_RAW = 20_000
Source = Message.Source
Write = Callable[[], object]
CritiqueT = TypeVar("CritiqueT", bound=Critique[Any])


@dataclass(frozen=True)
class Verdict:
    """What is to come of a message."""

    reading: Reading[Any]
    source: str = Source.BUILT_IN
    skipped: tuple[Notice, ...] = ()
    """Why parts of the model's reply were not carried out."""
    details: dict[str, Any] = field(default_factory=dict)


class Listener(ABC, Generic[CritiqueT]):
    """How a model is briefed on one kind of plan, and how its reply is carried out."""

    union: ClassVar[Any]

    @abstractmethod
    def critique(self, session: PlanSession, message: Message, **common: Any) -> CritiqueT:
        """`common` has the `text` and the `earlier` turns."""

    @abstractmethod
    def briefing(self, critique: CritiqueT) -> Briefing: ...

    @abstractmethod
    def carry_out(self, session: PlanSession, message: Message, verdict: Verdict) -> None:
        """Inside `plans.changing`. It answers in the conversation."""

    @contextmanager
    def prepared(self, session: PlanSession, message: Message, verdict: Verdict) -> Iterator[Write]:
        """As `plans.changing`, with what carries the verdict out. A kind may do its slow part first."""
        with plans.changing(session):
            yield partial(self.carry_out, session, message, verdict)

    def is_overtaken(self, session: PlanSession, critique: CritiqueT, reading: Reading[Any]) -> bool:
        """Whether a change that was made during the call stands in the way."""
        return not all(map(critique.changes_nothing, reading.requests))

    def read_otherwise(self, given: Any) -> Any:
        """The request that an operation means which is none of the union's, or else None."""
        return None

    def skipped(self, critique: CritiqueT, unread: Sequence[Any], offered: Sequence[Any]) -> list[Notice]:
        return [Notice(code="unread", message=_("Part of the model’s reply could not be used."))] * bool(
            unread
        )


def hand_to_model(session: PlanSession, message: Message, listener: Listener[Any]) -> bool:
    """Inside `plans.changing`. False if the message is the built-in reader's to answer."""
    if pressed := pressed_offer(session, message, listener):
        listener.carry_out(session, message, Verdict(pressed))
        return True
    if is_for_model(session, message):
        enqueue_reading(session, message)
        return True
    return False


def pressed_offer(session: PlanSession, message: Message, listener: Listener[Any]) -> Reading[Any] | None:
    """What a model meant by the button that sent this message."""
    last = session.messages.filter(role=Message.Role.ASSISTANT).last()
    offered = last and last.details.get("offered", {}).get(message.content)
    return Reading((TypeAdapter(listener.union).validate_python(offered),)) if offered else None


def is_for_model(session: PlanSession, message: Message) -> bool:
    """Assent changes nothing, whatever a model might make of it."""
    text = text_of(message)
    if not text or not model_is_on():
        return False
    return not (is_clear_assent(text) or plans.is_offered(session, message.content))


def enqueue_reading(session: PlanSession, message: Message) -> None:
    jobs.enqueue(JOB, {"message": message.pk, "revision": session.revision}, session.household, session)


def text_of(message: Message) -> str:
    """Without what it says of allergies and conditions, which has been dealt with."""
    return str(message.details.get("rest", message.content))


@contextmanager
def answering_refusals(job: Job, session: PlanSession) -> Iterator[None]:
    """A plan that was approved or discarded during the call stays as it is, and its conversation says so."""
    try:
        yield
    except Refused as refusal:
        error = Notice(code=refusal.code, message=refusal.message)
        with jobs.finishing(job):
            plans.answer(session, f"{error.message} {_('Nothing has changed.')}", "", errors=[error.stored()])


def consult(household: Household | None, listener: Listener[CritiqueT], critique: CritiqueT) -> Verdict:
    """Ask the model. If that fails, the built-in reading stands."""
    try:
        proposal = ask_for_requests(
            household, JOB, listener.briefing(critique), critique.text, critique.earlier
        )
    except ModelError as error:
        return Verdict(critique.own, Source.FALLBACK, details=failure_details(error))
    operations = proposal.operations
    read = [listener.read_otherwise(each.given) if isinstance(each, Unread) else each for each in operations]
    proposed = [request for request in read if request is not None]
    unread = [each.given for each, request in zip(operations, read, strict=True) if request is None]
    answer = proposal.answer if critique.named.asks and not proposed else ""
    reading = critique.weighed(proposed, proposal.question, answer)
    held_back = [request for request in proposed if request not in reading.requests]
    details = {"raw": proposal.raw, "offered": _offered(critique, proposed)}
    return Verdict(reading, Source.MODEL, tuple(listener.skipped(critique, unread, held_back)), details)


def ask_for_requests(
    household: Household | None, purpose: str, briefing: Briefing, text: str, earlier: Sequence[Turn]
) -> ModelProposal:
    """The one call. Call it from a job, outside any transaction."""
    if household and not briefing.aliases:
        names = {member.name: f"Person {number}" for number, member in enumerate(members_of(household), 1)}
        briefing = replace(briefing, aliases=names)
    prompt = critique_prompt(briefing, text, earlier)
    reply = ask_model(household, purpose, prompt, reply_shape(briefing.union))
    return ModelProposal(
        reply.value.operations,
        checked_question(reply.value.question, text, briefing, prompt),
        checked_words(reply.value.explanation, briefing, prompt),
        reply.raw[:LONGEST_RAW],
    )


def failure_details(error: ModelError) -> dict[str, Any]:
    return {"raw": error.raw[:LONGEST_RAW], "failure": error.message}


def _offered(critique: Critique[Any], proposed: Sequence[Any]) -> dict[str, Any]:
    """By its button's sentence, so that pressing one does just what the model meant."""
    found = {}
    for request in reversed(proposed):
        with suppress(KeyError):
            found[critique.offer(request).critique] = request.stored()
    return found
