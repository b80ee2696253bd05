"""The people that a message names: members, whoever "she" is, and how many guests there are."""

from collections.abc import Mapping, Sequence

from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount
from planner.core.text import words

_LONGEST_NAME = 4
_OTHERS = (Kind.RELATIVE, Kind.SOMEONE, Kind.GUESTS)


class People:
    def __init__(self, names: Mapping[int, str]) -> None:
        """`names` are the members' by id. A first name that two of them share is neither's."""
        firsts = [tuple(words(name)[:1]) for name in names.values()]
        self._ids = {first: id for first, id in zip(firsts, names, strict=True) if firsts.count(first) == 1}
        self._ids |= {tuple(words(name)): id for id, name in names.items()}
        self._ids.pop((), None)

    def knows(self, word: str) -> bool:
        """A name is no typo. Pass this to `Phrases.scan` as `spare`."""
        return self._id_of(word) is not None

    def marked(self, terms: Sequence[Term], text: str) -> list[Term]:
        """With terms of kind MEMBER, whose value is the id. A pronoun is one if just one has been named."""
        found: list[Term] = []
        spoken_of: set[tuple[str, str]] = set()
        at = 0
        while at < len(terms):
            size, term = self._member(terms[at : at + _LONGEST_NAME], text) or (1, terms[at])
            if term.kind == Kind.PRONOUN:
                kind, value = next(iter(spoken_of)) if len(spoken_of) == 1 else ("", "")
                term = term._replace(kind=kind, value=value) if kind == Kind.MEMBER else term
            elif term.kind in (Kind.MEMBER, *_OTHERS):
                spoken_of.add((term.kind, term.value))
            found.append(term)
            at += size
        return found

    def _id_of(self, typed: str) -> int | None:
        """ "Sam's" is Sam, and "same" is not."""
        said = tuple(words(typed))
        return self._ids.get(said) or self._ids.get(tuple(words(" ".join(said).removesuffix("s"))))

    def _member(self, terms: Sequence[Term], text: str) -> tuple[int, Term] | None:
        first = terms[0]
        # Members may be called Will, Mar or Mum, but "will" is not one of them.
        if first.kind not in (Kind.WORD, Kind.RELATIVE) and not text[first.start].isupper():
            return None
        for size in range(len(terms), 0, -1):
            typed = text[first.start : terms[size - 1].end]
            if typed[-1].isalnum() and (id := self._id_of(typed)):
                return size, Term(Kind.MEMBER, str(id), first.start, terms[size - 1].end)
        return None


def members_in(clause: Clause) -> list[int]:
    """Not the Ana of "Ana's friend"."""
    named = [term for term in clause.of(Kind.MEMBER) if clause.after(term) != Kind.RELATIVE]
    return list(dict.fromkeys(int(term.value) for term in named))


def headcount(clause: Clause) -> int | None:
    """The one number that is given, or else the relatives: "my brother and his wife" are two."""
    if numbers := [amount(term) for term in clause.of(Kind.NUMBER)]:
        # "My sister and her two boys" are more than two.
        is_all = all(clause.before(term) == Kind.NUMBER for term in clause.of(Kind.RELATIVE))
        return int(numbers[0]) if is_all and len(numbers) == 1 and numbers[0].is_integer() else None
    party = clause.of(*_OTHERS)
    # A husband or a daughter is a guest only in a relative's company, and "the kids" could be any number.
    is_countable = party and party[0].kind == Kind.RELATIVE and all(term.value.isdecimal() for term in party)
    return sum(int(term.value) for term in party) if is_countable else None
