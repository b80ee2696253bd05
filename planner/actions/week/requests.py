"""The one function that carries out what was asked of a week in words, whoever read them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.week.lasting import save_lasting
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
from planner.queries.lived import with_days_lived
from planner.queries.plans import document_of, undoes_to
from planner.queries.weeks import planning_context, week_of


@dataclass(frozen=True)
class Prepared:
    """What a message asks for, and what that would make of the week."""

    reading: Reading[WeekRequest]
    context: WeekContext
    before: Week
    fulfilment: Fulfilment

    @property
    def week(self) -> Week:
        return self.fulfilment.outcome.week


def prepare_requests(session: PlanSession, reading: Reading[WeekRequest], context: WeekContext) -> Prepared:
    """The slow part, for `worked_out`. What is asked beside an Undo is asked of the week that comes back."""
    week = week_of(session)
    if any(isinstance(each, requests.Undo) for each in reading.requests) and (earlier := undoes_to(session)):
        week = with_days_lived(session, week, document_of(session, Week, earlier))
    return Prepared(
        reading, context, week, fulfil(week, reading.requests, context, week.seed + session.revision)
    )


def apply_requests(
    session: PlanSession,
    prepared: Prepared,
    text: str,
    source: str = Message.Source.BUILT_IN,
    skipped: Sequence[Notice] = (),
    **details: Any,
) -> EditResult:
    """Under the lock: carry the requests out, and answer in the conversation with what was done.

    `text` is the person's message. What outlives the week is saved only if the message is the very sentence
    that offers it, so that no reader can save anything by itself.
    `skipped` is why parts of a model's reply are not among the requests.
    """
    reading, context = prepared.reading, prepared.context
    asked, said, offers = list(reading.requests), [], []
    for request in reading.requests:
        if isinstance(request, requests.Lasting):
            offer = list(_choices([request], context))
            if not (offer and words(offer[0].critique) == words(text)):
                offers += offer
                continue
        elif not isinstance(request, requests.Undo | requests.Happened):
            continue
        sentence, following = _beyond_the_week(session, request)
        said.append(sentence)
        if isinstance(request, requests.Lasting):
            asked, context = asked + following, planning_context(session)
    week, (outcome, ideas) = week_of(session), prepared.fulfilment
    if context is not prepared.context or week != prepared.before:
        outcome, ideas = fulfil(week, asked, context, week.seed + session.revision)
    if outcome.week != week and (outcome.applied or outcome.week.leanings != week.leanings):
        plans.add_revision(session, outcome.week)
    offers += _choices([each for each in ideas if isinstance(each, requests.Lasting)], context)
    question = reading.question or (_("Shall I save this for later weeks?") if offers else "")
    reasons = dict.fromkeys(notice.message for notice in skipped)
    reply = " ".join(filter(None, [*said, outcome.explanation, *reasons, reading.remark, question]))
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


def _beyond_the_week(
    session: PlanSession, request: requests.Undo | requests.Happened | requests.Lasting
) -> tuple[str, list[WeekRequest]]:
    """What there is to say, and what follows for this week."""
    try:
        with transaction.atomic():
            if isinstance(request, requests.Undo):
                plans.step_back(session)
                return _("The last change is undone."), []
            if isinstance(request, requests.Happened):
                return _("What became of a meal can be marked once the week is approved."), []
            return save_lasting(session, request)
    except Refused as refusal:
        return refusal.message, []


def _choices(offered: Iterable[WeekRequest], context: WeekContext) -> Iterator[Choice]:
    for request in offered:
        # A model may name a member or a dish that the household does not have.
        with suppress(KeyError):
            yield choice_for(request, context)
