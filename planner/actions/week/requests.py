"""The one function that carries out what was asked of a week in words, whoever read them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.week.lasting import save_lasting
from planner.actions.week.undoing import BroughtBack, brought_back
from planner.actions.week.working_out import worked_out
from planner.core.errors import Refused
from planner.core.language.reading import Choice, Reading, first_choices
from planner.core.text import words
from planner.core.values import Notice
from planner.core.week import requests
from planner.core.week.context import WeekContext
from planner.core.week.edits.fulfilment import Fulfilment, fulfil
from planner.core.week.edits.operations import EditResult
from planner.core.week.plan import Week
from planner.core.week.requests import WeekRequest
from planner.core.week.sentences import choice_for
from planner.models import Message, PlanSession
from planner.queries.weeks import week_of

Reader = Callable[[WeekContext], Reading[WeekRequest]]


@dataclass(frozen=True)
class Prepared:
    """What a message asks for, and what that would make of the week."""

    reading: Reading[WeekRequest]
    context: WeekContext
    before: Week
    fulfilment: Fulfilment
    undone: BroughtBack | None
    said: list[str]
    """The answers to what reaches beyond the week's document."""

    @property
    def week(self) -> Week:
        return self.fulfilment.outcome.week


@contextmanager
def preparing(
    session: PlanSession,
    message: Message,
    read: Reader,
    seen: int | None = None,
    check: Callable[[PlanSession], None] = lambda _session: None,
) -> Iterator[Prepared]:
    """As `worked_out`, for a message. `check` runs under the lock, before anything is saved.

    What outlives the week is saved only if the message is the very sentence that offers it, so that no reader
    can save anything by itself. The week is then worked out anew, for the household that this has changed.
    """

    def work(read: Reader, context: WeekContext) -> Prepared:
        context = replace(context, speaker_id=message.details.get("speaker"))
        return _prepare(session, read(context), context)

    with worked_out(session, partial(work, read), seen) as first:
        check(session)
        if not (wish := _confirmed(first, message.content)):
            yield first
            return
    try:
        said, following = save_lasting(session, wish)
    except Refused as refusal:
        said, following = refusal.message, []
    others = [each for each in first.reading.requests if each != wish]
    rest = replace(first.reading, requests=(*others, *following))
    with worked_out(session, partial(work, lambda _context: rest)) as second:
        yield replace(second, said=[said, *second.said])


def _confirmed(prepared: Prepared, text: str) -> requests.Lasting | None:
    for request in prepared.reading.requests:
        if isinstance(request, requests.Lasting):
            offers = _choices([request], prepared.context)
            if any(words(offer.critique) == words(text) for offer in offers):
                return request
    return None


def _prepare(session: PlanSession, reading: Reading[WeekRequest], context: WeekContext) -> Prepared:
    """What is asked beside an Undo is asked of the week that comes back."""
    asked, undone, said = reading.requests, None, []
    if any(isinstance(each, requests.Undo) for each in asked):
        try:
            undone = brought_back(session, context)
            said.append(_("The last change is undone."))
        except Refused as refusal:
            said.append(refusal.message)
    if any(isinstance(each, requests.Happened) for each in asked):
        said.append(_("What became of a meal can be marked once the week is approved."))
    week = undone.week if undone else week_of(session)
    fulfilment = fulfil(week, asked, context, week.seed + session.revision)
    return Prepared(reading, context, week, fulfilment, undone, said)


def apply_requests(
    session: PlanSession,
    prepared: Prepared,
    source: str = Message.Source.BUILT_IN,
    skipped: Sequence[Notice] = (),
    **details: Any,
) -> EditResult:
    """Inside `preparing`: keep the week, and answer in the conversation with what was done.

    `skipped` is why parts of a model's reply are not among the requests.
    """
    reading, context, week = prepared.reading, prepared.context, prepared.before
    outcome, ideas = prepared.fulfilment
    if undone := prepared.undone:
        plans.restore(session, undone.revision, undone.week)
    if outcome.week != week and (outcome.applied or outcome.week.leanings != week.leanings):
        plans.add_revision(session, outcome.week)
    lasting = [each for each in (*reading.requests, *ideas) if isinstance(each, requests.Lasting)]
    offers = list(_choices(lasting, context))
    question = reading.question or (_("Shall I save this for later weeks?") if offers else "")
    reasons = dict.fromkeys(notice.message for notice in skipped)
    reply = " ".join(filter(None, [*prepared.said, outcome.explanation, *reasons, reading.remark, question]))
    plans.answer(
        session,
        reply or _("Nothing has changed."),
        source,
        choices=first_choices([*offers, *reading.choices, *_choices(ideas, context)]),
        operations=[operation.stored() for operation in outcome.applied],
        errors=[error.stored() for error in (*outcome.errors, *skipped)],
        **details,
    )
    return outcome


def _choices(offered: Iterable[WeekRequest], context: WeekContext) -> Iterator[Choice]:
    for request in offered:
        # A model may name a member or a dish that the household does not have.
        with suppress(KeyError):
            yield choice_for(request, context)
