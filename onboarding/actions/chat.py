"""Hearing a message and answering it, at once or after one call to a model."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from onboarding import extraction
from onboarding.actions import answers
from onboarding.actions.responding import Response
from onboarding.core.answers import STAGES
from onboarding.core.script import GREETING
from onboarding.models import ChatMessage, Conversation
from onboarding.queries.standing import unanswered
from onboarding.queries.turns import key_of, reply_named, situation_of, turn_of, turns_before
from planner.actions import jobs
from planner.actions.model_calls import ModelError, model_is_on
from planner.actions.planning.kinds import KINDS
from planner.actions.planning.model_reading import ask_for_requests, failure_details
from planner.actions.planning.plans import checked_message
from planner.actions.training.critiques import critique_of
from planner.core.errors import Refused
from planner.core.language.assent import is_clear_assent
from planner.llm.critiques import ModelProposal
from planner.models import Job, Member, Message

JOB = "onboarding_message"
Role, Source = Message.Role, Message.Source


@transaction.atomic
def resume(member: Member) -> Conversation:
    """Begin, or catch up with what happened elsewhere, such as an approval from a mailed link."""
    conversation = answers.held_conversation(member)
    message = unanswered(conversation)
    if message is None:
        _catch_up(conversation)
    elif not job_for(message).filter(state__in=Job.PENDING).exists():
        _answer(conversation, message, source=Source.FALLBACK)
    return conversation


@transaction.atomic
def say(member: Member, text: str, seen: str | None = None) -> ChatMessage:
    """Keep the message, and answer it unless a model must read it first. `seen` is the turn on their page."""
    text = checked_message(text)
    conversation = answers.held_conversation(member)
    last = conversation.messages.filter(role=Role.ASSISTANT).last()
    seen = seen or (last.details["turn"] if last else "")
    if earlier := unanswered(conversation):
        _answer(conversation, earlier)  # They have not waited for the model, so neither do we.
    _catch_up(conversation)
    standing = answers.standing_in(conversation)
    is_pressed = bool(reply_named(standing, text)) or bool(
        last and text in (each.critique for each in last.choices)
    )
    if standing.progress.doubt and standing.progress.doubt.reason == "confirm" and not is_pressed:
        answers.keep(conversation, doubt=None)  # They have passed over the buttons.
        standing = answers.standing_in(conversation)
    message = conversation.messages.create(
        role=Role.USER, stage=standing.stage, content=text, details={"turn": seen}
    )
    if model_is_on() and not is_pressed and not is_clear_assent(text):
        # An allergy or a condition does not wait in the queue.
        Response(conversation, text).keep_facts()
        message.details["job"] = jobs.enqueue(JOB, {"message": message.pk}, member.household).pk.hex
        message.save(update_fields=["details"])
    else:
        _answer(conversation, message)
    return message


def job_for(message: ChatMessage) -> QuerySet[Job]:
    return Job.objects.filter(pk=message.details.get("job"))


@jobs.handler(JOB, attempts=1)
def read_with_model(job: Job) -> None:
    message = ChatMessage.objects.filter(pk=job.payload["message"]).first()
    if message is None or unanswered(message.conversation) != message:
        return
    standing = answers.standing_in(message.conversation)
    earlier, of_the_plan = turns_before(message), None
    if session := standing.proposal:
        critique = critique_of(session, message.content, earlier, suggests=False)
        of_the_plan = KINDS[session.kind].listener.briefing(critique)
    briefing = extraction.chat_briefing(situation_of(standing), turn_of(standing).text, of_the_plan)
    outcome: dict[str, Any]
    try:
        reply = ask_for_requests(job.household, "onboarding", briefing, message.content, earlier)
        outcome = {"reply": reply, "source": Source.MODEL, "raw": reply.raw}
    except ModelError as error:
        outcome = {"source": Source.FALLBACK, **failure_details(error)}
    with jobs.finishing(job):
        conversation = answers.held_conversation(standing.member)
        if unanswered(conversation) == message:
            _answer(conversation, message, **outcome)


def _answer(
    conversation: Conversation,
    message: ChatMessage,
    reply: ModelProposal | None = None,
    source: str = Source.BUILT_IN,
    **details: Any,
) -> None:
    response = Response(conversation, message.content, reply, turns_before(message) if reply else ())
    said = response.give(message.details["turn"])
    details["choices"] = [choice.stored() for choice in response.choices]
    _speak(conversation, [*said, *_propose(conversation)], message.stage, source, **details)


def _catch_up(conversation: Conversation) -> None:
    last = conversation.messages.last()
    problems = _propose(conversation)
    standing = answers.standing_in(conversation)
    if last is None or last.details["turn"] != key_of(standing):
        greeting = [_(GREETING)] if last is None and standing.stage != "done" else []
        _speak(conversation, [*greeting, *problems], standing.stage)


def _propose(conversation: Conversation) -> list[str]:
    """Why the proposal that is due cannot be made, if it cannot."""
    try:
        with transaction.atomic():
            answers.propose_what_is_due(conversation)
    except Refused as refusal:
        return [refusal.message]
    return []


def _speak(conversation: Conversation, said: list[str], stage: str, source: str = "", **details: Any) -> None:
    standing = answers.standing_in(conversation)
    details |= {"turn": key_of(standing), "step_complete": STAGES.index(standing.stage) > STAGES.index(stage)}
    content = "\n\n".join(filter(None, [" ".join(said), turn_of(standing).text]))
    conversation.messages.create(
        role=Role.ASSISTANT, source=source, stage=stage, content=content, details=details
    )
