"""What approving a workout programme or a diet plan does."""

from django.utils.translation import gettext as _

from planner.actions.members import record_training, update_member
from planner.core.diet import profile_overrides
from planner.core.errors import Refused
from planner.core.workout import training_kcal_per_day
from planner.models import PlanSession
from planner.queries.diets import MEMBER_FIELDS, is_outdated, waiting_facts
from planner.queries.goals import goal_facts, new_goal_of
from planner.queries.plans import member_of
from planner.queries.training import diet_of, is_held, suited_to, workout_of
from planner.queries.training_outline import hold_message

# The energy is rounded to a tenth of a kcal, so it is worked out for a round weight and divided.
_ROUND_WEIGHT_KG = 1000


def workout_takes_effect(session: PlanSession) -> None:
    member, plan = member_of(session), workout_of(session)
    if is_held(session):
        raise Refused(hold_message(), "needs_clearance")
    if suited_to(member, plan.preferences) != plan.preferences:
        raise _outdated()
    if told := session.notes.get("conditions"):
        update_member(member, conditions=sorted({*told, *member.health.profile.conditions}))
    if goal := new_goal_of(session):
        update_member(member, **goal_facts(member, goal))
    record_training(member, training_kcal_per_day(plan, _ROUND_WEIGHT_KG) / _ROUND_WEIGHT_KG)


def diet_takes_effect(session: PlanSession) -> None:
    member, plan = member_of(session), diet_of(session)
    if is_outdated(session):
        raise _outdated()
    chosen = plan.preferences.stored()
    facts = waiting_facts(session) | {theirs: chosen[ours] for ours, theirs in MEMBER_FIELDS.items()}
    update_member(member, **facts | profile_overrides(plan))


def _outdated() -> Refused:
    return Refused(
        _("Something has changed since this plan was made. Bring it up to date, then approve it."), "outdated"
    )
