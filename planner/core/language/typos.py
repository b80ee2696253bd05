"""Light tolerance of slips of the thumb. A doubtful word stays as it was typed."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

_SHORTEST = 5
_TWO_SLIPS_FROM = 8
_ALIKE = ("aeiouy", "bv", "csz", "ckq", "gj")
_KEYS = {
    letter: complex(column + row / 2, row)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, letter in enumerate(letters)
}
_STRETCHED = re.compile(r"(.)\1{2,}")


class Speller:
    def __init__(
        self, words: Iterable[str], exact: Iterable[str] = (), senses: Mapping[str, Hashable] | None = None
    ) -> None:
        """No word is mended into one of `exact`. Words with the same sense are one candidate."""
        self._senses = senses or {}
        self._words = frozenset(words)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._words.difference(exact)):
            self._by_initial[word[:1]].append(word)

    def mend(self, word: str, spare: Callable[[str], bool] | None = None) -> str:
        """The one known word that was plainly meant ("wensday", "swpa", "yesss"), or the word itself."""
        if word in self._words or len(word) < 4 or (spare and spare(word)):
            return word
        for plain in (_STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)):
            if plain in self._words:
                return plain
        slips = 2 if len(word) >= _TWO_SLIPS_FROM else 1
        known = self._by_initial.get(word[0], [])
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
        best = [other for other, distance, _ in near if distance == near[0][1] and _is_slip(word, other)]
        # A singular and its plural are one candidate.
        return (
            min(best)
            if len({self._senses.get(other, other.removesuffix("s")) for other in best}) == 1
            else word
        )


def _is_slip(word: str, meant: str) -> bool:
    """Whether a thumb or a poor speller gets from one to the other. "Lunges" is no slip for "lunes"."""
    if word[:-2] == meant:
        return False  # Another form of the word: "congelada" is no "congela".
    if sorted(word) == sorted(meant) or len(word) >= _TWO_SLIPS_FROM:
        return True
    if len(word) < len(meant):
        return len(word) >= _SHORTEST or word[-1] == meant[-1]
    at = next((at for at, letter in enumerate(meant) if word[at] != letter), len(meant))
    beside = meant[at] if len(word) == len(meant) else meant[max(0, at - 1) : at + 1]
    return len(word) >= _SHORTEST and any(_are_close(word[at], letter) for letter in beside)


def _are_close(typed: str, meant: str) -> bool:
    if any(typed in group and meant in group for group in _ALIKE):
        return True
    return typed in _KEYS and meant in _KEYS and abs(_KEYS[typed] - _KEYS[meant]) < 1.2
