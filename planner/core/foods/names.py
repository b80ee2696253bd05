"""The index of food names, and of the words that name no food."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

from rapidfuzz import process
from rapidfuzz.distance import OSA

from planner.core.foods.food import Food
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.tokens import root
from planner.core.foods.units import SPELLINGS
from planner.core.foods.wording import CUTS, MULTIPLIERS, NUMBERS, ROLES, SIZES, STATES, Phrases, table
from planner.core.text import fold

Name = tuple[str, ...]
_WORD = re.compile(r"[^\W\d_]+|\d+")
_AND = re.compile(r"&|\b(?:and|n|y)\b")
_SHORTEST_MISSPELT = 5
SKIPPED = ROLES["link"] | {"and", "n", "y", "percent"}


def name_of(text: str) -> Name:
    """A name as it is compared, so that "Half & Half" is "half and half"."""
    return tuple([root(word) for word in _WORD.findall(fold(text)) if word not in SKIPPED])


def spoken_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(fold(text)) if word not in SKIPPED]


def _plain_words() -> dict[str, frozenset[str]]:
    return {
        language: SHARED_WORDS.union(map(root, " ".join(groups.values()).split()))
        for language, groups in _PLAIN.items()
    }


@cache
def plain_group(group: str) -> frozenset[str]:
    """The words of one group in plain.toml, in both languages."""
    return frozenset(root(word) for groups in _PLAIN.values() for word in groups.get(group, "").split())


_UNIT_WORDS = [phrase[0] for phrase in SPELLINGS.meanings if len(phrase) == 1]
SHARED_WORDS = frozenset(map(root, [*NUMBERS, *MULTIPLIERS, *SIZES, *STATES, *CUTS, *_UNIT_WORDS]))
_PLAIN = table("plain")
PLAIN = _plain_words()
PREPARATION = frozenset(map(root, [*_PLAIN["en"]["preparation"].split(), *CUTS])) - {"ground", "whol"}
ANY_PLAIN = PLAIN["en"] | PLAIN["es"]


class NameIndex:
    def __init__(self, foods: Iterable[Food]) -> None:
        english: dict[Name, Food] = {}
        spanish: dict[Name, Food] = {}
        self.labels: dict[Name, Food] = {}
        self.joined: set[Name] = set()
        """Names with an "and" in them."""
        for food in foods:
            for label, texts, names in (
                (food.name_es, food.names_es, spanish),
                (food.name, food.names, english),
            ):
                for text in texts:
                    names[name_of(text)] = food
                names.setdefault(name := name_of(label), food)
                self.labels[name] = food
                if _AND.search(" ".join((label, *texts))):
                    self.joined.update(name_of(text) for text in (label, *texts) if _AND.search(text))
        for names in (english, spanish, self.labels):
            names.pop((), None)
        self.names = {"en": Phrases(spanish | english), "es": Phrases(english | spanish)}
        self._words = {
            "en": PLAIN["en"].union(*english),
            "es": PLAIN["es"].union(*spanish),
        }

    def language(self, roots: Sequence[str]) -> str:
        english, spanish = self._words["en"], self._words["es"]
        return "es" if sum((word in spanish) - (word in english) for word in roots) > 0 else "en"

    def knows(self, word: str) -> bool:
        return word in self._words["en"] or word in self._words["es"]

    @cached_property
    def by_word(self) -> dict[str, list[tuple[frozenset[str], Name]]]:
        """For finding a name whose words stand apart or in another order."""
        found = defaultdict(list)
        for name in self.names["en"].meanings:
            bag = frozenset(name)
            for word in bag:
                found[word].append((bag, name))
        return dict(found)

    @cached_property
    def by_initial(self) -> dict[str, list[str]]:
        return {initial: list(words) for initial, words in groupby(self.vocabulary, key=itemgetter(0))}

    @cached_property
    def vocabulary(self) -> list[str]:
        return sorted(self.by_word)


@cache
def kitchen_index() -> NameIndex:
    return NameIndex(kitchen_foods().values())


def nearest(word: str, choices: Sequence[str]) -> str | None:
    """The choice that is a slip of the finger away. Short words get no tolerance: they are too alike."""
    if len(word) < _SHORTEST_MISSPELT:
        return None
    found = process.extract(word, choices, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8), limit=5)
    return next((choice for choice, _distance, _place in found if choice[0] == word[0]), None)


@lru_cache(maxsize=4096)
def respelt(word: str) -> str:
    """A short word that ends otherwise is another word: Mentos are not menta, nor is a pasty pasta."""
    near = nearest(word, kitchen_index().by_initial.get(word[:1], [])) or word
    return word if len(word) == len(near) == _SHORTEST_MISSPELT and word[:-1] == near[:-1] else near
