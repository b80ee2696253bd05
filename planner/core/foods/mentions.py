"""The foods that a sentence names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.claims import claims_in
from planner.core.foods.clauses import Word, read_words
from planner.core.foods.food import Food
from planner.core.foods.hits import Hit, by_number, find_hits, is_denied
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.measures import Amount
from planner.core.foods.names import kitchen_index, name_of, nearest
from planner.core.foods.tokens import root, tokenise
from planner.core.foods.wording import PROSE, ROLES, Phrases, phrases
from planner.core.text import words as words_of

_IMPLIED = {root(word): key for key, names in PROSE["implied"].items() for word in names.split()}
_DISTINCTIVE = [root(word) for word in PROSE["distinctive"].split()]
_NEGATING = frozenset(PROSE["negating"].split())
_VERBS = frozenset(PROSE["only_verbs"].split())
_NOT_USED = frozenset(phrases(PROSE["replaced"]) + phrases(PROSE["compared"]))
_COMPARING = frozenset(PROSE["comparing"].split())
_BETWEEN = frozenset(PROSE["between"].split())
_THINGS = Phrases(dict.fromkeys(map(name_of, PROSE["things"].split()), True))
_CLAUSE_END = re.compile(r"[,;:()]")
_LEAD_CHARACTERS = 80
_NEGATION_WORDS = 8


@dataclass(frozen=True, eq=False)
class Mention:
    food: Food
    """With the flags that a claim such as "vegan" leaves."""
    text: str
    words: list[Word]
    """All those of the text."""
    first: int
    last: int
    language: str

    @property
    def start(self) -> int:
        return self.words[self.first].start

    @property
    def end(self) -> int:
        return self.words[self.last - 1].end

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def name(self) -> tuple[str, ...]:
        return tuple(word.root for word in self.words[self.first : self.last])

    @property
    def is_alternative(self) -> bool:
        """As in "use milk instead", which cannot mean the oat milk that it replaces."""
        following = [word.text for word in self.words[self.last : self.last + 1]]
        return following == ["instead"]

    @cached_property
    def lead(self) -> list[str]:
        """The words of its clause that stand before it, with the articles that `words` skips."""
        before = self.text[max(0, self.start - _LEAD_CHARACTERS) : self.start]
        return words_of(_CLAUSE_END.split(before)[-1])


def foods_mentioned(prose: str, book: FoodBook = STANDARD_BOOK) -> list[Food]:
    foods = (mention.food for mention in mentions_in(prose, book))
    return list({(food.key, food.allergens, food.diet): food for food in foods}.values())


def mentions_in(text: str, book: FoodBook, language: str = "") -> Iterator[Mention]:
    """The longest name wins, so "peanut butter" is not butter. "Without nuts" is no mention."""
    # An ingredient line would lose what stands before a colon, as in "For the walnuts: toast them".
    words = read_words(tokenise(text.replace(":", ",")), Amount())
    roots = [word.root for word in words]
    language = language or kitchen_index().language(roots)
    claims = claims_in(roots)
    claimed = {
        place for _what, first, last in (*claims, *_THINGS.within(roots)) for place in range(first, last)
    }
    # A claim stands before its food in English, and after it in Spanish.
    beside = {(last if language == "en" else first - 1): claim for claim, first, last in claims}
    hits = find_hits(words, book, language)
    hits = sorted([*hits, *_implied(words, hits)], key=lambda hit: hit.first)
    denied = set(_denied(hits, words))
    for hit in hits:
        is_claim = claimed.issuperset(hit.places) and not _is_insisted_on(hit, words)
        if hit.is_plain(language) or is_claim or _is_verb(hit, words):
            continue
        if hit.first in denied or (language == "en" and _is_tool(hit, words)):
            continue
        claim = beside.get(hit.first if language == "en" else hit.last - 1)
        food = by_number(hit.food, words[hit.last - 1], book)
        food = claim.applied_to(food) if claim else food
        mention = Mention(food, text, words, hit.first, hit.last, language)
        if not _is_only_spoken_of(mention):
            yield mention


def _implied(words: list[Word], hits: list[Hit]) -> Iterator[Hit]:
    """Words such as "cheesy" and "meat". The meat of "coconut meat" is the coconut's."""
    taken = {place for hit in hits for place in hit.places}
    for place, word in enumerate(words):
        if word.root in _IMPLIED and place not in taken:
            is_part = place - 1 in taken and not word.after and words[place - 1].clause == word.clause
            if not (is_part and word.text == "meat"):
                yield Hit(kitchen_foods()[_IMPLIED[word.root]], (word.root,), place, place + 1)
        elif place not in taken and (food := _misspelt(word.root)):
            yield Hit(food, (word.root,), place, place + 1)


@lru_cache(maxsize=4096)
def _misspelt(word: str) -> Food | None:
    if kitchen_index().knows(word):
        return None
    meant = next(filter(word.startswith, _DISTINCTIVE), None) or nearest(word, _DISTINCTIVE)
    return STANDARD_BOOK.named((meant,)) if meant else None


def _denied(hits: list[Hit], words: list[Word]) -> Iterator[int]:
    """Where each denied name starts. A denial covers a list with an "or": "no milk, egg or nuts"."""
    run: list[Hit] = []
    for hit in hits:
        between = [word.text for word in words[run[-1].last : hit.first]] if run else None
        is_after_nor = hit.first > 0 and words[hit.first - 1].text in ("nor", "ni")
        if is_after_nor or (is_denied(hit.first, hit.last, words) and not _is_insisted_on(hit, words)):
            yield hit.first
            run = [hit] if hit.first and words[hit.first - 1].text in ROLES["without"] else []
        elif between == [] and not words[hit.first].after:
            run.append(hit)
        else:
            ends_clause = hit.last == len(words) or words[hit.last].clause != words[hit.first].clause
            if (
                between in (["or"], ["o"])
                and ends_clause
                and words[run[-1].first].clause == words[hit.first].clause
            ):
                yield from (each.first for each in (*run, hit))
            run = []


def _is_insisted_on(hit: Hit, words: list[Word]) -> bool:
    """As in "never without peanuts". In "peanuts free of salt" it is the salt that is denied."""
    clause = words[hit.first].clause
    before = [
        word.text for word in words[max(0, hit.first - _NEGATION_WORDS) : hit.first] if word.clause == clause
    ]
    if before[-1:] in (["without"], ["sin"]):
        return not _NEGATING.isdisjoint(before[:-1])
    after = [word for word in words[hit.last : hit.last + 2] if word.clause == clause]
    return len(after) == 2 and after[0].text == "free" and (after[1].after == "of" or after[1].text == "from")


def _is_only_spoken_of(mention: Mention) -> bool:
    """As in "instead of butter", "the size of a walnut" and "walnut-sized"."""
    word, following = mention.words[mention.last - 1], mention.words[mention.last : mention.last + 1]
    if any(w.text in _COMPARING and w.clause == word.clause and not w.after for w in following):
        return True
    lead = list(mention.lead)
    while lead and lead[-1] in _BETWEEN:
        lead.pop()
    return any(tuple(lead[-length:]) in _NOT_USED for length in (1, 2, 3))


def _is_tool(hit: Hit, words: list[Word]) -> bool:
    following = words[hit.last : hit.last + 1]
    clause = words[hit.first].clause
    is_bare = hit.last - hit.first == 1 and not words[hit.first].text.endswith("s")
    return is_bare and any(w.text in ROLES["tools"] and w.clause == clause and not w.after for w in following)


def _is_verb(hit: Hit, words: list[Word]) -> bool:
    word = words[hit.first]
    if word.text in _VERBS:
        return True
    if (
        len(hit.name) > 1
        or word.text not in ROLES["verbs"]
        or word.after in ROLES["link"]
        or hit.last == len(words)
    ):
        return False
    before, following = words[hit.first - 1], words[hit.last]
    if following.clause != word.clause:
        return False
    opens = hit.first == 0 or before.clause != word.clause or before.text in ROLES["adverbs"]
    takes_object = following.after == "the" or following.text in ("them", "it", "into", "out", "up")
    is_joined = word.after == "and" or before.text == "or"
    return (opens or is_joined) if takes_object else (opens and following.text in ROLES["objects"])
