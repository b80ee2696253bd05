"""Unknown words that cannot name an ingredient, because of where they stand."""

from collections.abc import Iterator, Sequence

from planner.core.foods.clauses import Word
from planner.core.foods.food import Food
from planner.core.foods.names import respelt
from planner.core.foods.phrases import Phrase
from planner.core.foods.wording import ROLES

# Any variety or make of these has the same allergens. That is not so for biscuits or liqueurs.
_UNIFORM_FAMILIES = frozenset({"wine", "cheese", "tomato", "apple", "pear", "potato", "onion", "chilli"})
_UNIFORM_AISLES = ("produce", "dairy", "drinks")
_VERB_ENDINGS = ("ing", "ar", "er", "ir")


def aside_places(words: list[Word], phrases: Sequence[Phrase], main: Phrase, food: Food) -> Iterator[int]:
    """Known foods among these words still count. Only the doubt about the unknown ones goes."""
    offers = {word.clause for word in words if word.text in ROLES["offering"]}
    for phrase in phrases:
        if not phrase.places or phrase.places[0] < main.places[0] or phrase is main:
            continue
        is_denial = words[phrase.places[0]].text == "not" and len(phrase.places) <= 4
        if (is_denial or _is_use(phrase, main, words)) and phrase.clause not in offers:
            yield from phrase.places
    if food.aisle in _UNIFORM_AISLES and not _UNIFORM_FAMILIES.isdisjoint(food.families):
        yield from _examples(words, main)


def _is_use(phrase: Phrase, main: Phrase, words: list[Word]) -> bool:
    """Straight after the name, a bare noun tells which product is meant: "caldo para paella" is of fish."""
    first = words[phrase.places[0]]
    is_apart = phrase.clause != main.clause or bool(first.after) or first.text.endswith(_VERB_ENDINGS)
    return phrase.joint in ROLES["aside"] and (is_apart or phrase.joint == "into")


def _examples(words: list[Word], main: Phrase) -> Iterator[int]:
    """The proper names of "potatoes, such as Kennebec or Sebago"."""
    if words[main.hits[-1].last - 1].capital:
        return  # Every word has a capital, so they tell nothing.
    is_example = False
    for place in range(main.places[-1] + 1, len(words)):
        word = words[place]
        if word.text in ROLES["example"]:
            is_example = True
        elif not word.capital and word.text not in ("as", "or"):
            is_example = False
        elif is_example and respelt(word.root) == word.root:
            yield place
