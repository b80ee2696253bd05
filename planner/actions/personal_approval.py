"""What approving a workout programme or a diet plan does."""

from django.utils.translation import gettext as _

from planner.actions.members import record_training, update_member
from planner.core.diet import profile_overrides
from planner.core.errors import Refused
from planner.core.workout import WorkoutPreferences, training_kcal_per_day
from planner.models import Member, PlanSession
from planner.queries.diets import MEMBER_FIELDS, is_outdated, waiting_facts
from planner.queries.training import diet_of, is_held, member_of, personal_plans, workout_of
from planner.queries.training_outline import hold_message

# The energy is rounded to a tenth of a kcal, so it is worked out for a round weight and divided.
_ROUND_WEIGHT_KG = 1000


def workout_takes_effect(session: PlanSession) -> None:
    member, plan = _fresh_member(session), workout_of(session)
    if is_held(session):
        raise Refused(hold_message(), "needs_clearance")
    if suited_to(member, plan.preferences) != plan.preferences:
        raise outdated()
    _replace_approved(session)
    if told := session.notes.get("conditions"):
        update_member(member, conditions=sorted({*told, *member.health.profile.conditions}))
    record_training(member, training_kcal_per_day(plan, _ROUND_WEIGHT_KG) / _ROUND_WEIGHT_KG)


def diet_takes_effect(session: PlanSession) -> None:
    member, plan = _fresh_member(session), diet_of(session)
    if is_outdated(session):
        raise outdated()
    _replace_approved(session)
    chosen = plan.preferences.stored()
    facts = waiting_facts(session) | {theirs: chosen[ours] for ours, theirs in MEMBER_FIELDS.items()}
    update_member(member, **facts | profile_overrides(plan))


def suited_to(member: Member, preferences: WorkoutPreferences) -> WorkoutPreferences:
    """The preferences with what the member's profile adds to them."""
    if member.health.is_child(member.household.today()):
        raise Refused(_("Workout programmes are for adults."), "child")
    health = member.health
    known = [key for key in ("pregnancy", "heart") if key in (*health.profile.conditions, *health.concerns)]
    others = [words for words in health.concerns if words != "heart"]
    return preferences.but(
        limitations=tuple(dict.fromkeys((*preferences.limitations, *known))),
        other_limitations=tuple(dict.fromkeys((*preferences.other_limitations, *others))),
    )


def outdated() -> Refused:
    return Refused(
        _("Something has changed since this plan was made. Bring it up to date, then approve it."), "outdated"
    )


def _fresh_member(session: PlanSession) -> Member:
    member = member_of(session)
    member.refresh_from_db()
    session.refresh_from_db(fields=["notes"])
    return member


def _replace_approved(session: PlanSession) -> None:
    earlier = personal_plans(member_of(session), session.kind, PlanSession.State.APPROVED)
    earlier.update(state=PlanSession.State.DISCARDED)
