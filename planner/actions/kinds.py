"""What differs between the kinds of plan when one is approved or mailed."""

from collections.abc import Callable
from dataclasses import dataclass

from planner.actions import week_approval
from planner.models import PlanSession
from planner.queries import week_outline
from planner.queries.plans import Section


@dataclass(frozen=True)
class Kind:
    title: Callable[[PlanSession], str]
    outline: Callable[[PlanSession], list[Section]]
    """The plan in words, for the mail and the page that its link opens."""
    take_effect: Callable[[PlanSession], None]
    """Runs in the approval's transaction: checks the plan again, and raises `Refused` or applies it."""


KINDS: dict[str, Kind] = {
    "week": Kind(week_outline.title, week_outline.outline, week_approval.take_effect),
}
