"""The one register of the kinds of plan, which share a life cycle."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Protocol

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.day.approval import day_takes_effect
from planner.actions.day.days import day_again, regenerate_day
from planner.actions.day.listener import DayListener
from planner.actions.households import lock
from planner.actions.planning import plans
from planner.actions.planning.model_reading import Listener
from planner.actions.reloading import reload
from planner.actions.training.approval import diet_takes_effect, workout_takes_effect
from planner.actions.training.critiques import DietListener, WorkoutListener
from planner.actions.training.diets import diet_again, revise_diet
from planner.actions.training.workouts import revise_workout, workout_again
from planner.actions.week.approval import approving_week, week_takes_effect
from planner.actions.week.critiques import WeekListener
from planner.actions.week.undoing import undo_week
from planner.actions.week.weeks import mend_week, week_again
from planner.core.day.plan import Day
from planner.core.diet import DietPlan
from planner.core.errors import Refused
from planner.core.i18n import gettext_noop
from planner.core.values import Value
from planner.core.week.plan import Week
from planner.core.workout import WorkoutPlan
from planner.models import PlanSession
from planner.queries.days import day_outline, day_title
from planner.queries.plans import Section
from planner.queries.training_outline import diet_outline, diet_title, workout_outline, workout_title
from planner.queries.week_outline import week_outline, week_title


class Update(Protocol):
    def __call__(self, session: PlanSession, *, seen: int | None) -> None: ...


@dataclass(frozen=True)
class Kind:
    plural: str
    symbol: str
    document: type[Value]
    """What each revision holds."""
    page: str
    """The dotted path of the function that gives `KIND/plan.html` its context. Views import this module."""
    listener: Listener[Any]
    title: Callable[[PlanSession], str]
    outline: Callable[[PlanSession], list[Section]]
    """The plan in words, for the mail and the page that its link opens."""
    take_effect: Callable[[PlanSession], None]
    """Runs in the approval's transaction: checks the plan again, and raises `Refused` or applies it."""
    update: Update
    """Mends a proposal that a change to the household has overtaken."""
    again: Callable[[PlanSession], PlanSession]
    """Runs under the household's lock: a proposal that starts from this approved plan."""
    undo: Update = plans.undo
    approving: Callable[[PlanSession, int | None], AbstractContextManager[None]] = plans.changing
    """Opens the approval's transaction. A kind may do its slow part first."""


KINDS: dict[str, Kind] = {
    PlanSession.Kind.WEEK: Kind(
        plural=gettext_noop("Weeks"),
        symbol="week",
        document=Week,
        page="planner.views.weeks.week_page",
        listener=WeekListener(),
        title=week_title,
        outline=week_outline,
        take_effect=week_takes_effect,
        update=mend_week,
        again=week_again,
        undo=undo_week,
        approving=approving_week,
    ),
    PlanSession.Kind.DAY: Kind(
        plural=gettext_noop("Days"),
        symbol="spark",
        document=Day,
        page="planner.views.days.day_page",
        listener=DayListener(),
        title=day_title,
        outline=day_outline,
        take_effect=day_takes_effect,
        update=regenerate_day,
        again=day_again,
    ),
    PlanSession.Kind.WORKOUT: Kind(
        plural=gettext_noop("Workout programmes"),
        symbol="dumbbell",
        document=WorkoutPlan,
        page="planner.views.training.workout_page",
        listener=WorkoutListener(),
        title=workout_title,
        outline=workout_outline,
        take_effect=workout_takes_effect,
        update=revise_workout,
        again=workout_again,
    ),
    PlanSession.Kind.DIET: Kind(
        plural=gettext_noop("Diet plans"),
        symbol="chart",
        document=DietPlan,
        page="planner.views.training.diet_page",
        listener=DietListener(),
        title=diet_title,
        outline=diet_outline,
        take_effect=diet_takes_effect,
        update=revise_diet,
        again=diet_again,
    ),
}


def undo_change(session: PlanSession, seen: int | None = None) -> None:
    KINDS[session.kind].undo(session, seen=seen)


@transaction.atomic
def reopen_plan(approved: PlanSession) -> PlanSession:
    """The proposal that replaces this plan when it is approved in turn. Asking twice gives the same one."""
    lock(approved.household_id)
    reload(approved)
    if not approved.is_approved:
        raise Refused(_("Only an approved plan can be reopened."), "not_approved")
    begun = approved.replacements.filter(state=PlanSession.State.PROPOSED).first()
    return begun or KINDS[approved.kind].again(approved)
