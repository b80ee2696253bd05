"""What differs between the kinds of plan when one is approved or mailed."""

from collections.abc import Callable
from dataclasses import dataclass

from planner.actions import week_approval
from planner.actions.day_approval import day_takes_effect
from planner.actions.personal_approval import diet_takes_effect, workout_takes_effect
from planner.models import PlanSession
from planner.queries import week_outline
from planner.queries.days import day_outline, day_title
from planner.queries.plans import Section
from planner.queries.training_outline import diet_outline, diet_title, workout_outline, workout_title


@dataclass(frozen=True)
class Kind:
    title: Callable[[PlanSession], str]
    outline: Callable[[PlanSession], list[Section]]
    """The plan in words, for the mail and the page that its link opens."""
    take_effect: Callable[[PlanSession], None]
    """Runs in the approval's transaction: checks the plan again, and raises `Refused` or applies it."""


KINDS: dict[str, Kind] = {
    "week": Kind(week_outline.title, week_outline.outline, week_approval.take_effect),
    "day": Kind(day_title, day_outline, day_takes_effect),
    "workout": Kind(workout_title, workout_outline, workout_takes_effect),
    "diet": Kind(diet_title, diet_outline, diet_takes_effect),
}
