"""The word tables in data/wording, loaded once."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_FOLDER = Path(__file__).parents[2] / "data" / "wording"


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def phrases(names: str) -> list[tuple[str, ...]]:
    return [tuple(name.split("_")) for name in names.split()]


class Phrases(Generic[T]):
    """Runs of words with a meaning each. The longest run wins."""

    def __init__(self, meanings: Mapping[tuple[str, ...], T]) -> None:
        self.meanings = meanings
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(meanings, key=len)}

    def at(self, words: Sequence[str], start: int) -> tuple[T, int] | None:
        """The meaning of the phrase that starts here, and where it ends."""
        longest = self._longest.get(words[start]) if start < len(words) else None
        if not longest:
            return None
        for end in range(min(start + longest, len(words)), start, -1):
            meaning = self.meanings.get(tuple(words[start:end]))
            if meaning is not None:
                return meaning, end
        return None

    def within(self, words: Sequence[str]) -> Iterator[tuple[T, int, int]]:
        """The longest phrase from each start, with its start and end. They may overlap."""
        for start, word in enumerate(words):
            if word in self._longest and (found := self.at(words, start)):
                yield found[0], start, found[1]


def _by_word(groups: Mapping[str, str]) -> dict[str, str]:
    return {word: key for key, names in groups.items() for word in names.split()}


def _cues(roles: Mapping[str, str]) -> Phrases[frozenset[str]]:
    meanings: dict[tuple[str, ...], frozenset[str]] = {}
    for role, names in roles.items():
        for phrase in phrases(names):
            meanings[phrase] = meanings.get(phrase, frozenset()) | {role}
    return Phrases(meanings)


_WORDS = table("words")
NUMBERS: dict[str, float] = _WORDS["numbers"]
MULTIPLIERS: dict[str, float] = _WORDS["multipliers"]
SIZES = _by_word(_WORDS["sizes"])
STATES = _by_word(_WORDS["states"])
CUTS = _by_word(_WORDS["cuts"])
ROLES: dict[str, frozenset[str]] = {role: frozenset(names.split()) for role, names in _WORDS["roles"].items()}
SECTIONS = frozenset(phrases(_WORDS["section"]))
KINDS: dict[str, str] = _WORDS["kinds"]
COUNTED: dict[str, str] = _WORDS["counted"]
SPOONED: dict[str, str] = _WORDS["spooned"]
POURED: dict[str, str] = _WORDS["poured"]
PLURALS: dict[str, dict[str, str]] = _WORDS["plurals"]
CUES = _cues(_WORDS["roles"])
HEADING_USES = _by_word(_WORDS["heading_uses"])
UNNAMED: dict[str, str] = _WORDS["unnamed"]
SHORTHAND: dict[str, str] = _WORDS["shorthand"]
SLIPS = _by_word(table("misspellings"))
PROSE = table("prose")
