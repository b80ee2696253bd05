"""What is kept of a conversation between its messages."""

from typing import Literal

from onboarding.core.answers import Answers
from planner.core.language.readers.profile import Doubt
from planner.core.values import Value


class Progress(Value):
    """The stage is not kept: it follows from the answers and from the plans that are approved."""

    schema_version: Literal[1] = 1
    answers: Answers = Answers()
    doubt: Doubt | None = None
    revisiting: int | None = None
    """The place in `QUESTIONS` that the person went back to."""
    reopened: tuple[str, ...] = ()
    """Proposals that the chat made to replace an approved plan. While one is open, so is its stage."""
    without_diet_plan: bool = False
    imperial: bool | None = None
    """Whether they weigh themselves in pounds. Until they say, the household's units hold."""
