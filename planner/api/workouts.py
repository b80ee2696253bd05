from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Path, Router

from planner.actions.facts.recording import record_limitations
from planner.actions.planning.conversation import talk_about
from planner.actions.training import workouts
from planner.api.base import LARGEST_ID, ApiRequest, Body, responses
from planner.api.plans import Answer, Critique, Replied, Seen, approved, last_reply, plan_or_404, when_done
from planner.core.language.readers.needs import read_equipment, read_limitations
from planner.core.workout import WorkoutPlan, WorkoutPreferences
from planner.core.workout.preferences import Duration, Frequency
from planner.core.workout.vocabulary import Goal, Level, Location, Split
from planner.models import Member, PlanSession
from planner.queries.gym import with_loads
from planner.queries.members import members_open_to, required_member
from planner.queries.plans import member_of
from planner.queries.training import WORKOUT, is_held, workout_of

router = Router(tags=["workouts"])
MemberId = Annotated[int, Path(ge=0, le=LARGEST_ID)]
Words = Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=50)]


class GenerateWorkout(Body):
    fitness_level: Level
    primary_goal: Goal
    frequency: Frequency
    location: Location
    duration_minutes: Duration
    equipment: Words = []
    limitations: Words = []
    secondary_goal: Goal | None = None
    split: Split | None = None
    clinician_cleared: bool = False
    member_id: int | None = Field(None, ge=1, le=LARGEST_ID)


class WorkoutOut(Replied):
    session_id: UUID
    state: str
    revision: int
    approved_at: datetime | None
    needs_clearance: bool
    plan: WorkoutPlan | None
    """Null while it needs a clinician's clearance."""
    unknown_equipment: tuple[str, ...] = ()


def _shown(session: PlanSession) -> dict[str, Any]:
    session.refresh_from_db()
    held = is_held(session)
    return last_reply(session) | {
        "session_id": session.pk,
        "revision": session.revision,
        "approved_at": session.approved_at,
        "needs_clearance": held,
        "plan": None if held else with_loads(member_of(session), workout_of(session)),
    }


def member_for(request: ApiRequest, member_id: int | None) -> Member:
    if member_id is None:
        return required_member(request.auth)
    return get_object_or_404(members_open_to(request.auth), pk=member_id)


@router.post("/workoutplans/generate", response=responses(ok=WorkoutOut))
def generate_workout(request: ApiRequest, body: GenerateWorkout) -> dict[str, Any]:
    kit, health = read_equipment(body.equipment), read_limitations(body.limitations)
    preferences = WorkoutPreferences(
        **body.model_dump(exclude={"equipment", "limitations", "clinician_cleared", "member_id"}),
        equipment=kit.equipment,
        missing_equipment=kit.missing,
        limitations=health.limitations,
        other_limitations=health.not_understood,
    )
    member = member_for(request, body.member_id)
    record_limitations(member, preferences, conditions=health.conditions, allergies=health.allergies)
    session = workouts.propose_workout(member, preferences, body.clinician_cleared)
    return _shown(session) | {"unknown_equipment": kit.not_understood}


@router.get("/workoutplans/{session_id}", response=responses(ok=WorkoutOut))
def get_workout(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return _shown(plan_or_404(request, WORKOUT, session_id))


@router.post("/workoutplans/{session_id}/critique", response=responses(ok=WorkoutOut, accepted=WorkoutOut))
def critique_workout(request: ApiRequest, session_id: str, body: Critique) -> Answer:
    session = plan_or_404(request, WORKOUT, session_id)
    talk_about(session, request.auth, body.critique, body.revision)
    return when_done(session, _shown)


@router.post("/workoutplans/{session_id}/approve", response=responses(ok=WorkoutOut))
def approve_workout(request: ApiRequest, session_id: str, body: Seen | None = None) -> dict[str, Any]:
    return _shown(approved(request, plan_or_404(request, WORKOUT, session_id), body))
