"""What differs between the kinds of plan in their one life cycle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.day.approval import day_takes_effect
from planner.actions.day.days import day_again, regenerate_day
from planner.actions.households import lock
from planner.actions.reloading import reload
from planner.actions.training.approval import diet_takes_effect, workout_takes_effect
from planner.actions.training.diets import diet_again, revise_diet
from planner.actions.training.workouts import revise_workout, workout_again
from planner.actions.week.approval import week_takes_effect
from planner.actions.week.weeks import mend_week, week_again
from planner.core.errors import Refused
from planner.models import PlanSession
from planner.queries.days import day_outline, day_title
from planner.queries.plans import Section
from planner.queries.training_outline import diet_outline, diet_title, workout_outline, workout_title
from planner.queries.week_outline import week_outline, week_title


class Update(Protocol):
    def __call__(self, session: PlanSession, *, seen: int | None) -> None: ...


@dataclass(frozen=True)
class Kind:
    title: Callable[[PlanSession], str]
    outline: Callable[[PlanSession], list[Section]]
    """The plan in words, for the mail and the page that its link opens."""
    take_effect: Callable[[PlanSession], None]
    """Runs in the approval's transaction: checks the plan again, and raises `Refused` or applies it."""
    update: Update
    """Mends a proposal that a change to the household has overtaken."""
    again: Callable[[PlanSession], PlanSession]
    """Runs under the household's lock: a proposal that starts from this approved plan."""


KINDS: dict[str, Kind] = {
    "week": Kind(week_title, week_outline, week_takes_effect, mend_week, week_again),
    "day": Kind(day_title, day_outline, day_takes_effect, regenerate_day, day_again),
    "workout": Kind(workout_title, workout_outline, workout_takes_effect, revise_workout, workout_again),
    "diet": Kind(diet_title, diet_outline, diet_takes_effect, revise_diet, diet_again),
}


@transaction.atomic
def reopen_plan(approved: PlanSession) -> PlanSession:
    """The proposal that replaces this plan when it is approved in turn. Asking twice gives the same one."""
    lock(approved.household_id)
    reload(approved)
    if not approved.is_approved:
        raise Refused(_("Only an approved plan can be reopened."), "not_approved")
    begun = approved.replacements.filter(state=PlanSession.State.PROPOSED).first()
    return begun or KINDS[approved.kind].again(approved)
