"""Telling "I'm away" from "we're away"."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter

from planner.core.week.reader.request import Request
from planner.core.week.reader.terms import Message, kinds
from planner.core.words.phrases import load_phrases

_WHEREABOUTS = frozenset({"away", "out", "eat_out", "home", "come", "eat"})
_FOR_THE_TABLE = frozenset({"put", "cook", "like", "change", "swap", "move"})
_START, _END = attrgetter("start"), attrgetter("end")


class Speaker:
    """Reads the pieces of one message in their order, since "and out on Friday" keeps its subject."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._id = message.context.speaker_id
        self._signs = load_phrases("speaker").scan(message.text, typos=False) if self._id else []
        self._was_meant = False

    def meant_by(self, request: Request) -> list[int]:
        """The speaker and those who go with them, or nobody if the request is not about their own plate."""
        self._was_meant = self._is_meant(request)
        if self._id is None or not self._was_meant:
            return []
        terms = request.piece.terms
        company = [b for a, b in pairwise(terms) if (a.kind, b.kind) == ("with", "member")]
        return [self._id, *(int(term.value) for term in company)]

    def _is_meant(self, request: Request) -> bool:
        signs = self._signs_in(request)
        if "someone" in kinds(request.piece.terms) or request.wishing.fields:
            return False
        if request.members:
            return "as_well" in signs and request.verb in _WHEREABOUTS
        if "everyone" in signs:
            return False
        if "going_without" in signs:
            return True
        goes_on = (
            self._was_meant and request.piece.joint.kind in ("and", "but") and not request.has("subject")
        )
        is_whereabouts = request.verb in _WHEREABOUTS and _FOR_THE_TABLE.isdisjoint(request.verbs)
        return is_whereabouts and (goes_on or not signs.isdisjoint({"myself", "as_well"}))

    def _signs_in(self, request: Request) -> set[str]:
        """In the piece, and in the words around it that the grammar passes over."""
        terms = self._message.terms
        before = bisect_left(terms, request.piece.terms[0].start, key=_START)
        after = bisect_left(terms, request.piece.terms[-1].end, key=_START)
        start = terms[before - 1].start if before else 0
        end = terms[after].start if after < len(terms) else len(self._message.text)
        near = self._signs[
            bisect_right(self._signs, start, key=_END) : bisect_left(self._signs, end, key=_START)
        ]
        return {sign.kind for sign in near}
