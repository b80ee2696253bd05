"""A member's workout programmes and diet plans."""

from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from planner.core.diet import DietPlan
from planner.core.diet.translation import with_translated_prose, with_translated_times
from planner.core.errors import Refused
from planner.core.people import Profile
from planner.core.workout import WorkoutPlan, WorkoutPreferences
from planner.core.workout.plan import WorkoutDay
from planner.core.workout.schedule import Schedule
from planner.core.workout.translation import in_readers_language
from planner.models import Member, PlanSession
from planner.queries.plans import document_of
from planner.queries.request_cache import read_once

WORKOUT, DIET = PlanSession.Kind.WORKOUT, PlanSession.Kind.DIET


def personal_plans(member: Member, kind: str, state: str) -> QuerySet[PlanSession]:
    return member.plans.filter(kind=kind, state=state).order_by("-created_at")


def approved_plan(member: Member, kind: str) -> PlanSession | None:
    return personal_plans(member, kind, PlanSession.State.APPROVED).first()


def latest_plan(member: Member, kind: str) -> PlanSession | None:
    """The proposal that awaits approval, or else the approved plan."""
    return personal_plans(member, kind, PlanSession.State.PROPOSED).first() or approved_plan(member, kind)


def approved_workout(member: Member) -> PlanSession | None:
    return approved_plan(member, WORKOUT)


def workout_of(session: PlanSession, number: int | None = None) -> WorkoutPlan:
    """The current revision, or an earlier one."""
    return _workout(session, number or session.revision)


@read_once
def _workout(session: PlanSession, number: int) -> WorkoutPlan:
    return in_readers_language(document_of(session, WorkoutPlan, number))


def diet_of(session: PlanSession, number: int | None = None) -> DietPlan:
    """The current revision, or an earlier one."""
    return _diet(session, number or session.revision)


@read_once
def _diet(session: PlanSession, number: int) -> DietPlan:
    plan = with_translated_times(stored := document_of(session, DietPlan, number))
    if plan == stored:
        return stored
    seen, told = session.notes.get("seen", {}), session.notes.get("facts", {})
    facts = seen | told | {"conditions": sorted({*seen.get("conditions", ()), *told.get("conditions", ())})}
    profile = Profile(**{name: facts[name] for name in Profile.model_fields if name in facts})
    made_at = session.revisions.values_list("created_at", flat=True).get(number=number)
    return with_translated_prose(plan, profile, session.household.date_at(made_at))


@read_once
def schedule_of(member: Member) -> Schedule | None:
    """Of the approved programme. None while it does not suit them."""
    if (session := approved_workout(member)) is None or is_outgrown(member, plan := workout_of(session)):
        return None
    return Schedule(plan, moves_of(member))


def moves_of(member: Member) -> dict[date, date]:
    rows = member.training_days.values_list("date", "moved_from")
    return {day: origin for day, origin in rows.exclude(moved_from=None) if origin}


def workouts_between(member: Member, first: date, last: date) -> list[tuple[date, WorkoutDay]]:
    """By date, both ends included."""
    schedule = schedule_of(member)
    return schedule.between(first, last) if schedule else []


def concerns_of(preferences: WorkoutPreferences) -> list[str]:
    """What a clinician must have cleared."""
    return ["heart"] * ("heart" in preferences.limitations) + list(preferences.other_limitations)


def is_held(session: PlanSession) -> bool:
    """A held programme is neither shown nor approved. A clearance covers only what was known when given."""
    return not set(concerns_of(workout_of(session).preferences)) <= set(session.notes.get("cleared", ()))


def is_outgrown(member: Member, plan: WorkoutPlan) -> bool:
    """Whether something has been said of their health that the programme does not allow for."""
    is_adult = not member.health.is_child(member.household.today())
    return is_adult and suited_to(member, plan.preferences) != plan.preferences


def suited_to(member: Member, preferences: WorkoutPreferences) -> WorkoutPreferences:
    """The preferences with what the member's profile adds to them."""
    if member.health.is_child(member.household.today()):
        raise Refused(_("Workout programmes are for adults."), "child")
    health = member.health
    known = [key for key in ("pregnancy", "heart") if key in (*health.profile.conditions, *health.concerns)]
    others = [words for words in health.concerns if words != "heart"]
    return preferences.replace(
        limitations=tuple(dict.fromkeys((*preferences.limitations, *known))),
        other_limitations=tuple(dict.fromkeys((*preferences.other_limitations, *others))),
    )
