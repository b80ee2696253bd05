"""Where known names stand among a line's words."""

from dataclasses import dataclass
from itertools import groupby

from planner.core.foods.book import FoodBook
from planner.core.foods.clauses import JOINTS, Word
from planner.core.foods.food import Food
from planner.core.foods.names import PLAIN, Name
from planner.core.foods.wording import PLURALS, ROLES


@dataclass(slots=True)
class Hit:
    food: Food
    name: Name
    first: int
    last: int
    is_product: bool = False
    """It is made of the food before it, and has its name only there: the "nectar" of "peach nectar"."""

    @property
    def places(self) -> range:
        return range(self.first, self.last)

    def is_plain(self, language: str) -> bool:
        """Its name is also an everyday word, like "shells" or "cloves"."""
        return len(self.name) == 1 and self.name[0] in PLAIN[language] and not self.is_product


def find_hits(words: list[Word], book: FoodBook, language: str) -> list[Hit]:
    """Known names in the order of the text. Where two overlap, the longer wins."""
    found, start = [], 0
    for _clause, members in groupby(words, key=lambda word: word.clause):
        roots = tuple(word.root for word in members)
        for food, first, last in book.names_within(roots, language):
            found.append(Hit(food, roots[first:last], start + first, start + last))
        start += len(roots)
    found += [shorter for hit in found if len(hit.name) > 1 for shorter in _shortened(hit, book, language)]
    # Of two that are equally long, English means the last ("red pepper flakes") and Spanish the first.
    found.sort(key=lambda hit: (-len(hit.name), -hit.first if language == "en" else hit.first))
    taken: set[int] = set()
    hits = []
    for hit in found:
        if taken.isdisjoint(hit.places) and not bridges(hit.name, words[hit.first : hit.last], book):
            taken.update(hit.places)
            hits.append(hit)
    return sorted(hits, key=lambda hit: hit.first)


def _shortened(hit: Hit, book: FoodBook, language: str) -> list[Hit]:
    """What is left of a name whose end another name may take."""
    names = (hit.name[:length] for length in range(1, len(hit.name)))
    return [Hit(food, n, hit.first, hit.first + len(n)) for n in names if (food := book.named(n, language))]


def bridges(name: Name, words: list[Word], book: FoodBook) -> bool:
    """Whether the name spans an "and" that is no part of it: rice and milk is not rice milk."""
    return any(word.after in JOINTS for word in words[1:]) and not any(name in i.joined for i in book.indexes)


def by_number(food: Food, noun: Word, book: FoodBook) -> Food:
    """Names are compared without their plural, but canned chilies are not canned chili."""
    plural = PLURALS.get(food.key)
    return (book.food(plural["means"]) or food) if plural and noun.text in plural["words"].split() else food


def is_denied(first: int, last: int, words: list[Word]) -> bool:
    """As in "sugar-free" and "without nuts", but not "with or without nuts" or "eggs free range"."""
    clause = words[first].clause
    before = [word.text for word in words[max(0, first - 2) : first] if word.clause == clause]
    after = [word.text for word in words[last : last + 2] if word.clause == clause]
    if after and after[0] in ROLES["free"]:
        return "range" not in after
    return bool(before) and before[-1] in ROLES["without"] and before[0] not in ROLES["alternative"] | {"if"}
