"""Where one thought ends and the next begins, and what a "no" reaches."""

from collections.abc import Collection, Sequence
from itertools import groupby

from planner.core.words.phrases import Term

BREAKS = frozenset({"stop", "question", "comma", "but"})


def clauses(terms: Sequence[Term], breaks: Collection[str] = BREAKS) -> list[list[Term]]:
    """The runs of terms between those of the breaking kinds. Add "and" to cut there too."""
    return [list(run) for is_break, run in groupby(terms, lambda term: term.kind in breaks) if not is_break]


def is_negated(terms: Sequence[Term], index: int, reach: int = 6) -> bool:
    """Whether a "not" stands shortly before this term in its clause: "no lunges or squats" denies both.

    Two of them do not cancel, since in Spanish they never do: "no quiero nada de cardio".
    """
    for term in reversed(terms[max(0, index - reach) : index]):
        if term.kind == "not":
            return True
        if term.kind in BREAKS:
            break
    return False


def typed(text: str, terms: Sequence[Term]) -> str:
    """What the person wrote from the first of these terms to the last, to say it back."""
    return text[terms[0].start : terms[-1].end] if terms else ""
