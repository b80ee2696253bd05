from datetime import datetime
from typing import Any
from uuid import UUID

from ninja import Field, Router

from planner.actions.facts.recording import record_facts
from planner.actions.planning.conversation import talk_about
from planner.actions.training import diets
from planner.api.base import LARGEST_ID, ApiRequest, Body, responses
from planner.api.plans import Answer, Critique, Replied, Seen, approved, last_reply, plan_or_404, when_done
from planner.api.workouts import Words, member_for
from planner.core.diet import DietPlan, DietPreferences
from planner.core.diet.plan import MealFrequency, PrepLevel, WorkoutTime
from planner.core.facts import allergies_listed, dislikes_listed, facts_from
from planner.core.vocabulary import Diet
from planner.models import PlanSession
from planner.queries.diets import shown_diet, usual_preferences
from planner.queries.training import DIET

router = Router(tags=["diet plans"])


class GenerateDiet(Body):
    """What is left out is as the member has it."""

    diet_type: Diet | None = None
    keto: bool | None = None
    allergies: Words = []
    dislikes: Words | None = None
    meal_frequency: MealFrequency | None = None
    meal_prep_level: PrepLevel | None = None
    workout_time: WorkoutTime | None = None
    member_id: int | None = Field(None, ge=1, le=LARGEST_ID)


class DietOut(Replied):
    session_id: UUID
    state: str
    revision: int
    approved_at: datetime | None
    plan: DietPlan


def _shown(session: PlanSession) -> dict[str, Any]:
    session.refresh_from_db()
    return last_reply(session) | {
        "session_id": session.pk,
        "revision": session.revision,
        "approved_at": session.approved_at,
        "plan": shown_diet(session),
    }


@router.post("/dietplans/generate", response=responses(ok=DietOut))
def generate_diet(request: ApiRequest, body: GenerateDiet) -> dict[str, Any]:
    member = member_for(request, body.member_id)
    chosen = body.model_dump(exclude={"allergies", "member_id"}, exclude_none=True)
    dislikes, misplaced = dislikes_listed(", ".join(body.dislikes or ()))
    if body.dislikes is not None:
        chosen["dislikes"] = dislikes
    record_facts(member, facts_from([*allergies_listed(", ".join(body.allergies)), *misplaced]))
    return _shown(diets.propose_diet(member, DietPreferences(**usual_preferences(member) | chosen)))


@router.get("/dietplans/{session_id}", response=responses(ok=DietOut))
def get_diet(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return _shown(plan_or_404(request, DIET, session_id))


@router.post("/dietplans/{session_id}/critique", response=responses(ok=DietOut, accepted=DietOut))
def critique_diet(request: ApiRequest, session_id: str, body: Critique) -> Answer:
    session = plan_or_404(request, DIET, session_id)
    talk_about(session, request.auth, body.critique, body.revision)
    return when_done(session, _shown)


@router.post("/dietplans/{session_id}/approve", response=responses(ok=DietOut))
def approve_diet(request: ApiRequest, session_id: str, body: Seen | None = None) -> dict[str, Any]:
    return _shown(approved(request, plan_or_404(request, DIET, session_id), body))
