"""The foods and dishes that a message names."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz.distance import OSA

from planner.core.foods.names import SKIPPED, name_of
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.typos import Speller
from planner.core.text import stem, words
from planner.core.week.dish_filter import family_names, is_food, name_stems, sorts

_LONGEST = 16
_SHORTEST_GUESS = 6
_NOT_INSIDE = (Kind.COMMA, Kind.STOP, Kind.QUESTION, Kind.OR, Kind.NOT, Kind.DAY, Kind.MEMBER)
_NOT_AT_AN_END = (Kind.AND, Kind.WITH, Kind.FOR, Kind.AT, Kind.THROUGH, Kind.THE, Kind.ARTICLE, Kind.NUMBER)


class Foods:
    """Those of the food table, the sorts of dish, and the names of a library's dishes with their parts."""

    def __init__(self, dish_names: Iterable[str] = ()) -> None:
        names = list(dish_names)
        self._whole = {name_stems(name) for name in names}
        self._spaced = "|".join(f" {' '.join(name)} " for name in self._whole)
        self._stems = {word for name in self._whole for word in name}
        spelt = {stem(word): word for name in names for word in words(name)}
        common = {name[0]: name[0] for name in (*family_names(), *sorts()) if len(name) == 1}
        self._speller = Speller((common | spelt).values())

    def knows(self, word: str) -> bool:
        """Such a word is no typo for a word of the vocabulary. Pass this to `Phrases.scan` as `spare`."""
        return stem(word) in self._stems or (stem(word),) in sorts() or is_food(word)

    def marked(self, terms: Sequence[Term], text: str) -> list[Term]:
        """With terms of kind FOOD, the longest first. The value is what was typed, with typos mended."""
        typed = [text[term.start : term.end] for term in terms]
        said = list(map(self._mended, terms, typed))
        found, at = [], 0
        while at < len(terms):
            opens = terms[at].kind == Kind.WORD or self._stems.intersection(name_stems(said[at])[:1])
            sizes = range(min(_LONGEST if opens else 2, len(terms) - at), 0, -1)
            # A word that is right in a longer name may be a slip for another food on its own.
            runs = (
                (n, run) for n in sizes for run in {tuple(each[at : at + n]): 0 for each in (said, typed)}
            )
            phrases = ((size, " ".join(run).replace(" ,", ",")) for size, run in runs)
            size, name = next(
                ((n, name) for n, name in phrases if self._names(terms[at : at + n], name)), (0, "")
            )
            found.append(
                Term(Kind.FOOD, name, terms[at].start, terms[at + size - 1].end) if size else terms[at]
            )
            at += size or 1
        # A name such as "Pisto (stewed vegetables)" takes its closing bracket with it.
        closing = {b for a, b in pairwise(found) if a.kind == Kind.FOOD and "(" in a.value and b.value == ")"}
        return [term for term in found if term not in closing]

    def _mended(self, term: Term, typed: str) -> str:
        if term.kind == Kind.AND and typed == "n":
            return "and"
        if term.kind != Kind.WORD or not term.value or self.knows(term.value):
            return typed.removesuffix("'s").removesuffix("’s") if term.kind == Kind.WORD else typed
        if self.knows(plain := re.sub("c?it(?=[oa]s?$)", "", term.value)):
            return plain  # A Spanish diminutive.
        # Only dishes and common foods: among all foods, most words are a slip away from one.
        mended = self._speller.mend(term.value, self.knows)
        is_near = mended[-1:] == term.value[-1:] or OSA.distance(mended, term.value) == 1
        is_near &= len(typed) + (len(typed) != len(mended)) > _SHORTEST_GUESS or set(mended) == set(
            term.value
        )
        is_near &= term.value[:-1] != mended or term.value[-1] == mended[-1]
        return mended if is_near and mended != term.value else typed

    def _names(self, run: Sequence[Term], phrase: str) -> bool:
        """A word of the vocabulary is taken for food only within a longer name."""
        key, is_new = name_stems(phrase), any(term.kind == Kind.WORD for term in run)
        if not (key and phrase[0].isalnum() and phrase[-1].isalnum()):
            return False
        if key in self._whole and (is_new or len(run) > 1):
            return True
        if not is_new or any(term.kind in _NOT_INSIDE for term in run):
            return False
        if key in sorts():
            return True
        ends = run[0].kind, run[-1].kind
        if set(ends).intersection(_NOT_AT_AN_END) or SKIPPED.intersection(
            (words(phrase)[0], words(phrase)[-1])
        ):
            return False
        is_part = set(ends) == {Kind.WORD} and f" {' '.join(key)} " in self._spaced
        return is_part or (is_food(phrase) and len(name_of(phrase)) * 2 > len(key))
