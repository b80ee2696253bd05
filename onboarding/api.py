from datetime import datetime
from typing import Any, Generic, Literal, TypeVar
from uuid import UUID

from ninja import Router, Status

from onboarding.actions import chat
from onboarding.core.answers import FIELDS, Stage
from onboarding.core.script import Turn
from onboarding.models import ChatMessage
from onboarding.queries.standing import KIND_OF, Standing, conversation_of, profile_facts
from onboarding.queries.turns import retraction, turn_of
from planner.actions import jobs
from planner.api.base import ApiRequest, Body, responses
from planner.core.diet import DietPlan
from planner.core.language.reading import Choice
from planner.core.values import Value
from planner.core.workout import WorkoutPlan
from planner.models import Member, Message
from planner.queries.diets import shown_diet
from planner.queries.members import required_member
from planner.queries.training import WORKOUT, is_held, workout_of

router = Router(tags=["onboarding"])
Plan = TypeVar("Plan")


class ChatIn(Body):
    message: str


class ChatOut(Value):
    state: Literal["working", "ready"]
    message: str
    agent_type: Stage
    step_complete: bool
    next_action: Literal["advance_step", "continue_conversation"]
    quick_replies: list[str]
    choices: list[Choice]
    """Offers for a proposal, or else answers to the question. Pressing one sends its `critique`."""
    source: str
    """`model`, `built_in`, or `fallback` where the model failed."""


class Planning(Value, Generic[Plan]):
    preferences: dict[str, Any]
    proposed_plan: Plan | None
    user_approved: bool
    completed_at: datetime | None
    session_id: UUID | None
    skipped: bool


class AgentContext(Value):
    profile: dict[str, Any]
    fitness_assessment: dict[str, Any]
    goal_setting: dict[str, Any]
    workout_planning: Planning[WorkoutPlan]
    diet_planning: Planning[DietPlan]


class OnboardingOut(ChatOut):
    """Here `agent_type` is the current stage, and the other fields are those of the latest reply."""

    agent_context: AgentContext


@router.post("/onboarding/chat", response=responses(ok=ChatOut, accepted=ChatOut))
def send_message(request: ApiRequest, body: ChatIn) -> Status[dict[str, Any]]:
    member = required_member(request.auth)
    message = chat.say(member, body.message)
    if "job" in message.details and jobs.wait_for(chat.job_for(message)):
        chat.resume(member)
    reply = message.conversation.messages.filter(pk__gt=message.pk).first()
    shown = _shown(reply or message, Standing(member))
    return Status(200 if reply else 202, shown)


@router.get("/onboarding", response=responses(ok=OnboardingOut))
def get_onboarding(request: ApiRequest) -> dict[str, Any]:
    member = required_member(request.auth)
    last = _latest(member)
    standing = Standing(member)
    facts = {name: value for name, value in standing.answers.stored().items() if value is not None}
    context: dict[str, Any] = {
        stage: {name: facts[name] for name in fields if name in facts} for stage, fields in FIELDS.items()
    }
    context["profile"] = {name: value for name, value in profile_facts(standing.answers).items() if value}
    context |= {stage: _planning(standing, stage, context[stage]) for stage in KIND_OF}
    return _shown(last, standing) | {"agent_type": standing.stage, "agent_context": context}


def _latest(member: Member) -> ChatMessage | None:
    """Looking does not begin a conversation."""
    return chat.resume(member).messages.last() if conversation_of(member) else None


def _shown(message: ChatMessage | None, standing: Standing) -> dict[str, Any]:
    turn = turn_of(standing)
    working = bool(message and message.role == Message.Role.USER)
    complete = bool(message and message.details.get("step_complete"))
    return {
        "state": "working" if working else "ready",
        "message": "" if working else message.content if message else turn.text,
        "agent_type": message.stage if message else standing.stage,
        "step_complete": complete,
        "next_action": "advance_step" if complete else "continue_conversation",
        "quick_replies": [] if working else [reply.label for reply in turn.replies],
        "choices": [] if working else _choices(message, turn, standing),
        "source": (message and message.source) or Message.Source.BUILT_IN,
    }


def _choices(message: ChatMessage | None, turn: Turn, standing: Standing) -> list[Choice]:
    if message and message.choices and standing.proposal:
        return message.choices
    replies = [*retraction(standing), *(reply for reply in turn.replies if reply.intent in ("", "keep"))]
    return [Choice.saying(reply.label) for reply in replies]


def _planning(standing: Standing, stage: Any, preferences: dict[str, Any]) -> dict[str, Any]:
    session = standing.plans[KIND_OF[stage]]
    plan: WorkoutPlan | DietPlan | None = None
    if session and session.kind == WORKOUT:
        plan = None if is_held(session) else workout_of(session)
    elif session:
        plan = shown_diet(session)
    return {
        "preferences": preferences,
        "proposed_plan": plan,
        "user_approved": bool(session and session.is_approved),
        "completed_at": session and session.approved_at,
        "session_id": session and session.pk,
        "skipped": session is None and standing.is_complete(stage),
    }
