"""The fourth stage: which foods the words name, and whether any word is left unexplained."""

from dataclasses import dataclass, field, replace

from planner.core.foods.book import FoodBook
from planner.core.foods.claims import CLAIMS
from planner.core.foods.clauses import JOINTS, Word
from planner.core.foods.food import Food
from planner.core.foods.names import ANY_PLAIN, PLAIN, kitchen_index, respelt
from planner.core.foods.wording import ROLES, STATES


@dataclass(slots=True)
class Hit:
    food: Food
    first: int
    last: int


@dataclass(slots=True)
class Match:
    foods: list[Food] = field(default_factory=list)
    """The food that is counted, then the others that the line names."""
    doubt: str = ""
    """Set when the food is a guess, which never clears an allergen."""


def find_hits(words: list[Word], book: FoodBook, language: str) -> list[Hit]:
    """Known names in the order of the text. Where two overlap, the longer wins."""
    roots = [word.root for word in words]
    found = []
    start = 0
    for end in range(1, len(words) + 1):
        if end == len(words) or words[end].clause != words[start].clause:
            names = book.names_within(roots[start:end], language)
            found += [Hit(food, start + first, start + last) for food, first, last in names]
            start = end
    found.sort(key=lambda hit: hit.first - hit.last)
    taken: set[int] = set()
    hits = []
    for hit in found:
        if taken.isdisjoint(range(hit.first, hit.last)):
            taken.update(range(hit.first, hit.last))
            hits.append(hit)
    return sorted(hits, key=lambda hit: hit.first)


def is_denied(hit: Hit, words: list[Word]) -> bool:
    """As in "sugar-free" and "without nuts"."""
    return (hit.last < len(words) and words[hit.last].text in ROLES["free"]) or (
        hit.first > 0 and words[hit.first - 1].text in ROLES["without"]
    )


def match(words: list[Word], book: FoodBook) -> Match:
    roots = [word.root for word in words]
    if food := book.labelled(tuple(word.root for word in words if not word.is_unit)):
        return Match([food])
    language = kitchen_index().language(roots)
    hits = [hit for hit in find_hits(words, book, language) if not is_denied(hit, words)]
    hits = [h for h in hits if h.last - h.first > 1 or roots[h.first] not in PLAIN[language]] or hits
    named = {place for hit in hits for place in range(hit.first, hit.last)}
    claims = [c for c in CLAIMS.within(roots) if not named.issuperset(range(c[1], c[2]))]
    named.update(place for _claim, first, last in claims for place in range(first, last))
    unknown = [w for place, w in enumerate(words) if place not in named and w.root not in ANY_PLAIN]
    unknown = [w for w in unknown if not w.root[0].isdigit()]
    if any(respelt(word.root) != word.root for word in unknown):
        mended = [replace(w, root=respelt(w.root)) if w in unknown else w for w in words]
        return Match(match(mended, book).foods, "spelling")
    if not hits:
        return Match()
    food, doubt = hits[0].food, "unknown_words" if unknown else ""
    for word in words:
        if STATES.get(word.text) in food.forms and word.text not in JOINTS:
            food = book.food(food.forms[STATES[word.text]]) or food
    for claim, _first, _last in claims:
        doubt = "substitute" if claim.needs_substitute(food) else doubt
        food = claim.applied_to(food)
    return Match([food, *(hit.food for hit in hits[1:])], doubt)
