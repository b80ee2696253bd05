import datetime
from functools import partial
from typing import Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Field, Router

from planner.actions.day import feedback
from planner.api.base import LARGEST_ID, ApiRequest, Body, responses
from planner.api.plans import Answer, Seen, Sent, approved, mailed, plan_or_404, when_done
from planner.api.shopping import ShoppingItem, shown_item
from planner.core.day.balance import energy_split, notices
from planner.core.day.plan import Budget, DayMeal, MealTime
from planner.core.errors import Refused
from planner.core.foods.line import Line
from planner.core.language.reading import Choice
from planner.core.nutrients import Nutrients
from planner.core.values import Notice, Value
from planner.models import Message, PlanSession
from planner.queries.days import advice_by_meal, problems_of_day, shown_day
from planner.queries.members import members_open_to
from planner.queries.plans import member_of, state_of
from planner.queries.shopping import list_for_day

router = Router(tags=["days"])


class NewDay(Body):
    member_id: int = Field(ge=0, le=LARGEST_ID)
    date: datetime.date | None = Field(None, description="Today, if it is left out.")
    wish: str | None = None
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)


class Review(Seen):
    action: Literal["approve", "regenerate_all", "change_meal"]
    meal_time: str | None = None
    feedback: str | None = None


class DayMealOut(Value):
    meal_time: MealTime
    title: str
    description: str
    ingredients: list[Line]
    preparation: list[str]
    advice: list[str] = Field(description="How to cook it so that it is safe for this person.")
    alternative: str | None
    target_kcal: float
    nutrients: Nutrients
    source: Literal["model", "library"]


class DayOut(Value):
    session_id: UUID
    state: str
    revision: int
    member_id: int
    date: datetime.date
    targets: Nutrients
    totals: Nutrients
    macro_percent: dict[str, int]
    meals: list[DayMealOut]
    errors: dict[str, str]
    notices: list[Notice]
    shopping_list: list[ShoppingItem]
    explanation: str
    """The reply to the last feedback, if it needed one."""
    choices: list[Choice]
    """Pressing one sends its `critique` as `feedback` on the same meal."""


def _meal(budget: Budget, meal: DayMeal, advice: list[str]) -> dict[str, Any]:
    return dict(meal.draft) | {
        "meal_time": budget.meal_time,
        "ingredients": meal.lines,
        "preparation": meal.draft.steps,
        "advice": advice,
        "target_kcal": budget.nutrients.kcal,
        "nutrients": meal.nutrients,
    }


def _shown(session: PlanSession, reply: str = "") -> dict[str, Any]:
    state = state_of(session)
    day, waiting = shown_day(session, state)
    advice = advice_by_meal(day, member_of(session))
    said = [Notice(code="facts", message=reply)] if reply else []
    last = session.messages.last() if session.is_proposed else None
    answer = last if last and last.role == Message.Role.ASSISTANT else None
    return {
        "session_id": session.pk,
        "state": state,
        "revision": session.revision,
        "member_id": session.member_id,
        "date": session.starts_on,
        "targets": day.targets,
        "totals": day.totals,
        "macro_percent": energy_split(day.totals),
        "meals": [_meal(budget, meal, advice.get(budget.meal_time, [])) for budget, meal in day.served],
        "errors": day.errors,
        "notices": [*said, *([] if waiting else problems_of_day(session, day)), *notices(day)],
        "shopping_list": [shown_item(row) for row in list_for_day(session, day).rows],
        "explanation": answer.content if answer else "",
        "choices": answer.choices if answer else [],
    }


def _day(request: ApiRequest, session_id: str) -> PlanSession:
    return plan_or_404(request, PlanSession.Kind.DAY, session_id)


@router.post("/dayplans/generate", response=responses(ok=DayOut, accepted=DayOut))
def generate_day(request: ApiRequest, body: NewDay) -> Answer:
    member = get_object_or_404(members_open_to(request.auth), pk=body.member_id)
    session, reply = feedback.wish_for_day(member, body.date, body.wish or "", body.seed)
    return when_done(session, partial(_shown, reply=reply))


@router.get("/dayplans/{session_id}", response=responses(ok=DayOut))
def get_day(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return _shown(_day(request, session_id))


@router.post("/dayplans/{session_id}/review", response=responses(ok=DayOut, accepted=DayOut))
def review_day(request: ApiRequest, session_id: str, body: Review) -> Answer:
    session, reply = _day(request, session_id), ""
    if body.action == "approve":
        approved(request, session, body)
    elif body.action == "regenerate_all":
        reply = feedback.wish_again(session, body.feedback, body.revision)
    elif body.meal_time:
        reply = feedback.give_feedback(session, body.meal_time, body.feedback or "", body.revision)
    else:
        raise Refused(_("Say which meal to change, in meal_time."), "bad_meal_time")
    return when_done(session, partial(_shown, reply=reply))


@router.post("/dayplans/{session_id}/email", response=responses(ok=Sent))
def email_day(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return mailed(request, _day(request, session_id))
