"""Ordinary English words, and where in a line they cannot be the name of a food."""

from collections.abc import Iterator, Sequence
from functools import cache

from planner.core.foods.book import FoodBook
from planner.core.foods.clauses import Word
from planner.core.foods.names import ANY_PLAIN
from planner.core.foods.phrases import Phrase, Phrasing
from planner.core.foods.tokens import root
from planner.core.foods.wording import ROLES, table

_OFFERING = ROLES["offering"] | ROLES["choosing"] | ROLES["swapping"]
_OPENING_A_NAME = (
    ROLES["alternative"] | ROLES["conjunction"] | ROLES["example"] | {"", "with", "as", "including"}
)
_NOT_NOUNS = ("ed", "ing", "ly")
_LONGEST_NAME = 3


def is_english(word: str) -> bool:
    return word in _roots()


@cache
def _roots() -> frozenset[str]:
    """Most lines have no unknown word, so the list is read at the first that has."""
    return frozenset(map(root.__wrapped__, table("english")["words"].split()))


def talk_places(words: list[Word], phrases: Sequence[Phrase], unknown: Sequence[int]) -> Iterator[int]:
    """Brands and dishes are made of ordinary words too, so these pass only as part of a sentence."""
    for phrase in phrases:
        for place in set(unknown).intersection(phrase.places):
            if is_english(words[place].root) and not _may_be_a_name(place, phrase, words):
                yield place


def is_all_talk(words: list[Word], book: FoodBook) -> bool:
    unknown = [
        at for at, word in enumerate(words) if not (word.root in ANY_PLAIN or word.root[:1].isnumeric())
    ]
    if not all(is_english(words[place].root) for place in unknown):
        return False
    return not unknown or set(talk_places(words, Phrasing(words, book).phrases, unknown)) == set(unknown)


def measures_the_food(place: int, phrase: Phrase, words: list[Word]) -> bool:
    """As in "a generous helping of rice" and "equal amounts of peas"."""
    return bool(phrase.hits) and any(
        word.after == "of" for word in words[place + 1 : phrase.hits[0].first + 1]
    )


def _may_be_a_name(place: int, phrase: Phrase, words: list[Word]) -> bool:
    word = words[place]
    if word.capital and place != phrase.places[0]:
        return True
    if measures_the_food(place, phrase, words):
        return False
    if any(_touches(place, hit.first, hit.last, words) for hit in phrase.hits):
        return True
    following = words[place + 1] if place + 1 in phrase.places else None
    if following and not following.after and not (following.root in ANY_PLAIN or is_english(following.root)):
        return True
    has_object = following is not None and (following.after == "the" or following.text in ROLES["objects"])
    return not (has_object or word.text.endswith(_NOT_NOUNS)) and _is_listed(place, phrase, words)


def _touches(place: int, first: int, last: int, words: list[Word]) -> bool:
    """It stands before a food with nothing but describing words between, or straight after it."""
    if place >= last:
        return place == last and not words[place].text.endswith(_NOT_NOUNS)
    return not any(word.text in ROLES["sentence"] or word.after for word in words[place + 1 : first + 1])


def _is_listed(place: int, phrase: Phrase, words: list[Word]) -> bool:
    """It is among the first words of an item or an offer: "or wagon wheels", "I use wagon wheels"."""
    start = phrase.places[0]
    for before in range(place - 1, max(start, place - _LONGEST_NAME) - 1, -1):
        if words[before].text in _OFFERING:
            return True
        if words[before].text in ROLES["sentence"]:
            return False
    if words[start].text in ("a", "an") and phrase.joint in ("with", "in", "as", "like"):
        return False  # A tool or a likeness: "grated with a rasp".
    follows_the_name = (
        phrase.joint in ("in", "on") and phrase.clause == words[0].clause and start <= _LONGEST_NAME
    )
    return place - start < _LONGEST_NAME and (phrase.joint in _OPENING_A_NAME or follows_the_name)
