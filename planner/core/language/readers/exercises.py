"""The exercises that a message names: in full, or as a family with the words that narrow it."""

from collections.abc import Sequence
from functools import cache

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Phrases, Term, tokenise
from planner.core.language.readers.personal import Own, overlaid
from planner.core.text import stem, stems
from planner.core.workout.exercises import exercise_library

_QUALIFIERS = (Kind.WORD, Own.EQUIPMENT, Own.MUSCLE, Own.JOINT, Own.NO_EQUIPMENT)


def with_exercises(terms: Sequence[Term], text: str) -> list[Term]:
    """The value of each EXERCISE term becomes the keys that it may mean."""
    found = [
        term._replace(value=_family(term.value)) if term.kind == Own.EXERCISE else term for term in terms
    ]
    stemmed = [token._replace(text=stem(token.text)) for token in tokenise(text)]
    spans = {(term.start, term.end) for term in terms if term.kind != Kind.WORD}
    named = (term for term in _names().match(stemmed, typos=False) if term.kind == Own.EXERCISE)
    found = overlaid(
        found, (term for term in named if (term.start, term.end) not in spans), lambda _term: True
    )
    at = 0
    while at < len(found):
        at += 0 if found[at].kind == Own.EXERCISE and _narrow(found, at, text) else 1
    return found


def _narrow(terms: list[Term], at: int, text: str) -> bool:
    """Take in a word beside the exercise, if some of its variants are so called: "barbell squats"."""
    is_linked = [term.kind for term in terms[at + 1 : at + 2]] in ([Kind.WITH], [Kind.AT])
    for place in (at - 1, at + 1 + is_linked):
        if 0 <= place < len(terms) and terms[place].kind in _QUALIFIERS:
            said = set(stems(text[terms[place].start : terms[place].end]))
            if keys := [key for key in terms[at].value.split() if said <= _words_of(key)]:
                first, last = sorted((at, place))
                whole = Term(Own.EXERCISE, " ".join(keys), terms[first].start, terms[last].end)
                # A filler keeps the places of the terms that follow.
                terms[first : last + 1] = [*[whole._replace(kind=Kind.FILLER)] * (at - first), whole]
                return True
    return False


def _family(parts: str) -> str:
    return " ".join(
        key for key in exercise_library() if any(f"_{part}_" in f"_{key}_" for part in parts.split())
    )


def _words_of(key: str) -> set[str]:
    name = exercise_library()[key].name
    return set(stems(f"{name.en} {name.es}"))


@cache
def _names() -> Phrases:
    library = exercise_library().values()
    return Phrases(
        {
            tuple(stems(name)): (Own.EXERCISE, each.key)
            for each in library
            for name in (each.name.en, each.name.es)
        }
    )
