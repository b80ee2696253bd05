"""Unknown words that cannot name an ingredient, because of where they stand."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from planner.core.foods.clauses import Word
from planner.core.foods.english import talk_places
from planner.core.foods.food import Food
from planner.core.foods.names import respelt
from planner.core.foods.phrases import Phrase
from planner.core.foods.qualifiers import ANY_MAKE
from planner.core.foods.slips import is_misspelt_plain
from planner.core.foods.wording import ROLES

# Any variety or make of these has the same allergens. That is not so for biscuits or liqueurs.
_UNIFORM_FAMILIES = frozenset({"wine", "cheese", "tomato", "apple", "pear", "potato", "onion", "chilli"})
_UNIFORM_AISLES = ("produce", "dairy", "drinks")
_VERB_ENDINGS = ("ing", "ar", "er", "ir")
_ABSTRACT = re.compile(r"[a-z]{4,}(?:[^lo]ly|ally|fully|ness|iest|ity)")


def aside_places(
    words: list[Word], phrases: Sequence[Phrase], main: Phrase, food: Food, unknown: Sequence[int]
) -> Iterator[int]:
    """Known foods among these words still count. Only the doubt about the unknown ones goes."""
    yield from talk_places(words, phrases, unknown)
    yield from (place for place in unknown if _is_spelt_out(place, words, phrases))
    offers = _offering_clauses(words)
    for phrase in phrases:
        if not phrase.places or phrase.places[0] < main.places[0] or phrase is main:
            continue
        is_denial = words[phrase.places[0]].text == "not" and len(phrase.places) <= 4
        if (is_denial or _is_use(phrase, main, words)) and phrase.clause not in offers:
            yield from phrase.places
        if phrase.clause != main.clause:
            yield from (place for place in phrase.places if is_misspelt_plain(words[place].root))
        if phrase.clause != main.clause and phrase.clause not in offers:
            yield from (place for place in phrase.places if _is_abstract(words[place]))
    is_uniform = food.aisle in _UNIFORM_AISLES and not _UNIFORM_FAMILIES.isdisjoint(food.families)
    # Where every word has a capital, capitals tell nothing.
    if (is_uniform or food.key in ANY_MAKE or food.aisle == "spices") and not words[
        main.hits[-1].last - 1
    ].capital:
        names = {*_examples(words, main), *_praised(words, main)}
        yield from (place for place in names if respelt(words[place].root) == words[place].root)


def tells_what_it_does(phrase: Phrase, main: Phrase, words: list[Word]) -> bool:
    """As in "egg to brush the buns" and "flour (thickens the stew)"."""
    said = [words[place] for place in phrase.places]
    if not said or phrase.places[0] < main.places[-1] or phrase.clause in _offering_clauses(words):
        return False
    if phrase.joint == "to":
        return any(word.after == "the" for word in said[1:])
    return phrase.clause != main.clause and not phrase.joint and said[0].text in ROLES["effects"]


def _is_spelt_out(place: int, words: list[Word], phrases: Sequence[Phrase]) -> bool:
    """The line says what is in it: "a mix of peas and corn", "fried in butter", "toppings (nuts, dates)"."""
    at = next((at for at, phrase in enumerate(phrases) if place in phrase.places), None)
    if at is None:
        return False
    text, phrase, earlier, later = words[place].text, phrases[at], phrases[:at], phrases[at + 1 :]
    is_last = place == phrase.places[-1]
    if text in ROLES["mixtures"]:
        if not is_last:
            return words[place + 1].after in ("of", "the")
        is_choice = phrase.joint in ROLES["alternative"] and not phrase.hits
        return is_choice and sum(bool(each.hits) for each in earlier) > 1
    if not (is_last and later and later[0].hits):
        return False
    if text in ROLES["treated"]:
        return later[0].joint in ("with", "in", "con", "en") and later[0].clause == phrase.clause
    is_label = not any(each.hits for each in (*earlier, phrase))
    return (
        text in ROLES["categories"]
        and is_label
        and later[0].joint not in ROLES["alternative"] | {"and", "with"}
    )


def _offering_clauses(words: list[Word]) -> set[int]:
    return {
        w.clause for w, then in pairwise(words) if w.text in ROLES["offering"] and w.clause == then.clause
    }


def _is_abstract(word: Word) -> bool:
    """By its ending it is an adverb, a superlative or a quality, unless it is a food misspelt."""
    return bool(_ABSTRACT.fullmatch(word.text)) and not word.capital and respelt(word.root) == word.root


def _is_use(phrase: Phrase, main: Phrase, words: list[Word]) -> bool:
    """Straight after the name, a bare noun tells which product is meant: "caldo para paella" is of fish."""
    if tells_what_it_does(phrase, main, words):
        return True
    first = words[phrase.places[0]]
    is_apart = phrase.clause != main.clause or bool(first.after) or first.text.endswith(_VERB_ENDINGS)
    return phrase.joint in ROLES["aside"] and (is_apart or phrase.joint == "into")


def _examples(words: list[Word], main: Phrase) -> Iterator[int]:
    """The proper names of "potatoes, such as Kennebec or Sebago" and "passata (I use Pomi)"."""
    swaps = {word.clause for word in words if word.text in ROLES["swapping"]}
    is_example = False
    for place in range(main.places[-1] + 1, len(words)):
        word = words[place]
        is_own_choice = word.text in ROLES["choosing"] and words[place - 1].text in ("i", "we")
        if word.text in ROLES["example"] or (is_own_choice and word.clause not in swaps):
            is_example = True
        elif not word.capital and word.text not in ("as", "or"):
            is_example = False
        elif is_example:
            yield place


def _praised(words: list[Word], main: Phrase) -> Iterator[int]:
    """The proper names of "passata (Pomi is best)" and "passata, Pomi brand"."""
    is_name = False
    for place in range(len(words) - 2, main.places[-1], -1):
        word, following = words[place], [each.text for each in words[place + 1 : place + 3]]
        is_praised = following[0] == "brand" or "_".join(following) in ROLES["praise"]
        is_name = word.capital and word.clause == words[place + 1].clause and (is_name or is_praised)
        if is_name:
            yield place
