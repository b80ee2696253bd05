"""A model's reading of a message about any plan: what is carried out, and what is only offered.

A model is trusted with what the message names. Where the built-in reader has read the whole message, that
reading is a second opinion, and if the two disagree the person chooses.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from typing import Generic, NamedTuple, TypeVar

from planner.core.i18n import gettext as _
from planner.core.language.mentions import Mentions, mentions_in
from planner.core.language.reading import Choice, Reading, first_choices
from planner.core.text import stems
from planner.core.values import Value

RequestT = TypeVar("RequestT", bound=Value)
_MESSAGES_REFERRED_TO = 4
_TELL_NOTHING = frozenset(
    stems("the and for with more less have make only más menos con sin para los las del")
)


class Turn(NamedTuple):
    role: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Critique(ABC, Generic[RequestT]):
    """One message about one plan. Each kind of plan says what its requests touch."""

    text: str
    own: Reading[RequestT]
    """What the built-in reader makes of it."""
    earlier: Sequence[Turn] = ()

    @abstractmethod
    def is_named(self, request: RequestT) -> bool:
        """Whether it keeps to the days, meals, people and figures that the message names."""

    @abstractmethod
    def offer(self, request: RequestT) -> Choice:
        """Raises `KeyError` if it names something that the household does not have."""

    def mentions_in(self, text: str) -> Mentions:
        return mentions_in(text)

    def changes_nothing(self, request: RequestT) -> bool:
        return False

    def agrees(self, request: RequestT, own: RequestT) -> bool:
        """Lists may be spelt out differently, and must only meet."""
        return type(request) is type(own) and all(
            value == other or (isinstance(value, tuple) and not set(value).isdisjoint(other))
            for (_name, value), (_same, other) in zip(request, own, strict=True)
        )

    def adds_to(self, request: RequestT, own: RequestT) -> bool:
        """For one that agrees: whether it settles something that the built-in reader leaves open."""
        return False

    @cached_property
    def named(self) -> Mentions:
        here = self.mentions_in(self.text)
        for text in self._referred_to:
            here = here.joined(self.mentions_in(text))
        return here

    @cached_property
    def _referred_to(self) -> list[str]:
        """A follow-up also names what the last exchanges did, so that "no, the other day" works."""
        is_answer = bool(self.earlier) and self.earlier[-1].text.endswith("?")
        follows_up = is_answer or self.mentions_in(self.text).refers_back
        return [turn.text for turn in self.earlier[-_MESSAGES_REFERRED_TO:]] if follows_up else []

    def speaks_of(self, subject: str) -> bool:
        """Whether the message has a telling word of this, where there is no day or figure to go by."""
        said = set(stems(" ".join([self.text, *self._referred_to]))) - _TELL_NOTHING
        return any(len(stem) > 2 and stem in said for stem in stems(subject))

    @property
    def is_read_whole(self) -> bool:
        own = self.own
        return bool(own.requests or (own.remark and self.named.asks)) and not (own.choices or own.question)

    def weighed(
        self, proposed: Iterable[RequestT], question: str = "", answer: str = ""
    ) -> Reading[RequestT]:
        """With a `question`, the model is not sure, and its requests are possible answers."""
        own, requests = self.own, list(dict.fromkeys(proposed))
        new = [each for each in requests if not self._repeats_own(each)]
        sure = [each for each in new if not question and (self.changes_nothing(each) or self.is_named(each))]
        # The built-in reader answers any question, but only in general where it found no subject.
        answers_better = answer and not (own.requests or self.speaks_of(own.remark))
        if self.is_read_whole and not answers_better:
            return self._beside_own(requests, new, sure)
        offers = self._offers(each for each in new if each not in sure)
        if sure:
            return Reading((*own.requests, *sure), offers, _("Did you mean this too?") if offers else "")
        if not (question or answer or offers):
            return own
        remark = " ".join(filter(None, [answer, "" if own.requests else _("Nothing has changed.")]))
        if question or answer:
            return Reading(own.requests, offers or (() if answer else own.choices), question, remark)
        return Reading(own.requests, first_choices([*offers, *own.choices]), _("Did you mean this?"), remark)

    def _beside_own(
        self, requests: list[RequestT], new: list[RequestT], sure: list[RequestT]
    ) -> Reading[RequestT]:
        """The built-in reading is whole, so the model may refine or dispute it, but not add to it."""
        own = self.own
        refining = [each for each in sure if any(self.agrees(each, other) for other in own.requests)]
        # A dish that cannot be served is still reported.
        harmless = [each for each in sure if each not in refining and self.changes_nothing(each)]
        is_seconded = all(any(self.agrees(other, each) for other in requests) for each in own.requests)
        if not is_seconded and self._offers(each for each in sure if each not in refining):
            answers = tuple(filter(self.changes_nothing, own.requests))
            offers = self._offers([*own.requests, *new])
            return Reading(answers, offers, _("I have changed nothing yet. Which did you mean?"))
        offers = self._offers(each for each in new if each not in refining)
        question = _("Did you mean this too?") if offers else ""
        return Reading((*harmless, *own.requests, *refining), offers, question, own.remark)

    def _repeats_own(self, request: RequestT) -> bool:
        agreeing = [own for own in self.own.requests if self.agrees(request, own)]
        return bool(agreeing) and not any(self.adds_to(request, own) for own in agreeing)

    def _offers(self, requests: Iterable[RequestT]) -> tuple[Choice, ...]:
        def each_offer() -> Iterator[Choice]:
            for request in filterfalse(self.changes_nothing, requests):
                with suppress(KeyError):
                    yield self.offer(request)

        return first_choices(choice for choice in each_offer() if choice.critique.strip())
