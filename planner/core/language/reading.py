"""What a message was understood to ask, whether the built-in reader or a model read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from planner.core.values import Value

MOST_CHOICES = 5

RequestT = TypeVar("RequestT")


class Choice(Value):
    """A button under a reply. Pressing it sends `critique`, a sentence that the built-in reader reads."""

    label: str
    critique: str

    @classmethod
    def saying(cls, sentence: str) -> Self:
        return cls(label=sentence, critique=sentence)


@dataclass(frozen=True)
class Reading(Generic[RequestT]):
    requests: tuple[RequestT, ...] = ()
    """To be carried out."""
    choices: tuple[Choice, ...] = ()
    """For what was not certain."""
    question: str = ""
    """What is asked back. The choices are answers to it."""
    remark: str = ""
    """What else there is to say, such as what Weekplate cannot know. It never claims a change."""


def first_choices(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """As many as a reply shows, each once."""
    return tuple(dict.fromkeys(choices))[:MOST_CHOICES]
