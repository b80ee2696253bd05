import datetime
from typing import Any, Literal, Self

from django.utils.translation import gettext as _
from ninja import Field, Router
from pydantic import model_validator

from planner.actions.planning.conversation import talk_about
from planner.actions.planning.kinds import reopen_plan
from planner.actions.week import living, weeks
from planner.actions.week.moving import move_in_proposal
from planner.api.base import ApiRequest, Body, responses
from planner.api.plans import Answer, Critique, Seen, Sent, approved, mailed, plan_or_404, when_done
from planner.api.week_shapes import WeekOut, shown_outcome, shown_week
from planner.core.errors import Refused
from planner.core.vocabulary import MainMeal
from planner.core.week.edits.operations import Action, Operation
from planner.core.week.edits.own_dishes import own_dish_in
from planner.core.week.lived.events import Event
from planner.core.week.plan import SlotKey
from planner.models import PlanSession
from planner.queries.members import members_of
from planner.queries.weeks import week_of

router = Router(tags=["weeks"])

_NEEDS = {
    "set": ("meal_id",),
    "attendance": ("absent", "guests"),
    "leftovers": ("source",),
    "freeze": ("servings",),
    "move": ("to",),
}


class Generate(Body):
    week_start: datetime.date | None = None
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)


class Place(Body):
    date: datetime.date
    meal_type: MainMeal


class Edit(Seen, Place):
    action: Literal[Action, "move"]
    meal_id: int | None = None
    """For `set`, and for `side`, where null takes the sides away."""
    member_id: int | None = None
    """For `set` and `fill`: change this member's dish alone."""
    absent: list[int] | None = None
    guests: int | None = None
    source: Place | None = None
    """For `leftovers`: the earlier meal that is cooked larger for this one."""
    to: Place | None = None
    """For `move`: the meal with which it changes places."""
    servings: float | None = None
    """For `freeze`."""
    from_freezer: bool = False
    """For `set`: thaw it instead of cooking it."""

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        needed = _NEEDS.get(self.action, ())
        if needed and all(getattr(self, name) is None for name in needed):
            values = {"action": self.action, "field": " / ".join(needed)}
            raise Refused(_("%(action)s needs %(field)s.") % values, "invalid")
        return self


class Happened(Seen, Place):
    event: Literal["cooked", "skipped", "postponed"]


def _week(request: ApiRequest, session_id: str) -> PlanSession:
    return plan_or_404(request, PlanSession.Kind.WEEK, session_id)


@router.post("/mealplans/generate", response=responses(ok=WeekOut))
def generate(request: ApiRequest, body: Generate | None = None) -> dict[str, Any]:
    body = body or Generate(seed=None)
    session = weeks.propose_week(request.auth.household, body.week_start, body.seed, whole=True)
    return shown_week(session, request.auth)


@router.get("/mealplans/{session_id}", response=responses(ok=WeekOut))
def get_week(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return shown_week(_week(request, session_id), request.auth)


@router.post("/mealplans/{session_id}/critique", response=responses(ok=WeekOut, accepted=WeekOut))
def critique(request: ApiRequest, session_id: str, body: Critique) -> Answer:
    session = _week(request, session_id)
    talk_about(session, request.auth, body.critique, body.revision)
    return when_done(session, lambda week: shown_week(week, request.auth))


@router.post("/mealplans/{session_id}/edits", response=responses(ok=WeekOut))
def edit_week(request: ApiRequest, session_id: str, body: Edit) -> dict[str, Any]:
    session = _week(request, session_id)
    if body.action == "move" and body.to:
        outcome = move_in_proposal(session, _key(body, session), _key(body.to, session), body.revision)
    else:
        outcome = weeks.edit_week(session, [_operation(body, session)], body.revision)
    if outcome.errors:
        raise Refused(outcome.errors[0].message, outcome.errors[0].code)
    return shown_week(session, request.auth) | shown_outcome(outcome)


def _operation(edit: Edit, session: PlanSession) -> Operation:
    assert edit.action != "move"
    day_index, meal_type = _key(edit, session)
    named = {edit.member_id, *(edit.absent or ())} - {None}
    if not named <= {member.pk for member in members_of(session.household)}:
        raise Refused(_("That person is not in your household."), "unknown_member")
    slot = week_of(session).slot((day_index, meal_type))
    # Otherwise a change that was meant for one person would be everyone's.
    if edit.action == "fill" and edit.member_id and not own_dish_in(slot, edit.member_id):
        raise Refused(_("That person has no dish of their own at this meal."), "bad_slot")
    return Operation(
        action=edit.action,
        day_index=day_index,
        meal_type=meal_type,
        meal_id=edit.meal_id,
        asked=edit.action in ("set", "side"),
        member_id=edit.member_id,
        absent=None if edit.absent is None else tuple(edit.absent),
        guests=edit.guests,
        source=_key(edit.source, session) if edit.source else None,
        servings=edit.servings or 0,
        from_freezer=edit.from_freezer and edit.action == "set",
    )


def _key(place: Place, session: PlanSession) -> SlotKey:
    if not 0 <= (place.date - session.starts_on).days < 7:
        raise Refused(_("%(date)s is not in this week.") % {"date": place.date}, "bad_slot")
    return place.date.weekday(), place.meal_type


@router.post("/mealplans/{session_id}/events", response=responses(ok=WeekOut))
def add_event(request: ApiRequest, session_id: str, body: Happened) -> dict[str, Any]:
    session = _week(request, session_id)
    day_index, meal_type = _key(body, session)
    event = Event(kind=body.event, day_index=day_index, meal_type=meal_type)
    outcome = living.record_event(session, event, body.revision)
    return shown_week(session, request.auth) | shown_outcome(outcome)


@router.post("/mealplans/{session_id}/reopen", response=responses(ok=WeekOut))
def reopen_week(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return shown_week(reopen_plan(_week(request, session_id)), request.auth)


@router.post("/mealplans/{session_id}/finalize", response=responses(ok=WeekOut))
def finalize(request: ApiRequest, session_id: str, body: Seen | None = None) -> dict[str, Any]:
    return shown_week(approved(request, _week(request, session_id), body), request.auth)


@router.post("/mealplans/{session_id}/email", response=responses(ok=Sent))
def email(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return mailed(request, _week(request, session_id))
