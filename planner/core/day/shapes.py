"""Words that mean meat alone, but only a shape in a recipe that makes its own: "lentil burgers"."""

from collections.abc import Sequence

from planner.core.foods.book import FoodBook
from planner.core.foods.clauses import Word, read_words
from planner.core.foods.food import Food
from planner.core.foods.hits import find_hits
from planner.core.foods.kinds import is_kind_of
from planner.core.foods.line import Composition
from planner.core.foods.measures import Amount
from planner.core.foods.names import kitchen_index, name_of
from planner.core.foods.tokens import root, tokenise
from planner.core.foods.wording import ROLES

_SHAPES = frozenset(map(root, ROLES["shapes"]))
# A burger can be made of these. A cheese burger or a pepper steak only has some on top.
_BULK = frozenset(
    {"legume", "grain", "nut", "meat-substitute", "mushroom", "cauliflower", "cabbage", "aubergine", "squash"}
    | {"beetroot", "carrot", "potato", "sweet-potato", "spinach", "halloumi", "paneer", "seafood", "poultry"}
)
_LEAST_BULK_G = 20
_SHAPING_REACH = 6


def without_own_shapes(texts: Sequence[str], made_of: Composition, book: FoodBook) -> list[str]:
    """Once a recipe has said what its burgers are made of, "the burgers" names no further food."""
    listed = (book.food(key) for key, grams in made_of.foods.items() if grams >= _LEAST_BULK_G)
    bulk = [food for food in listed if food and not _BULK.isdisjoint({food.key, *food.families})]
    worded = [read_words(tokenise(text), Amount()) for text in texts]
    own = _SHAPES.intersection(word for food in bulk for word in _words_of(food)) | {
        word.root
        for words in worded
        for at, word in enumerate(words)
        if word.root in _SHAPES and bulk and (_is_made_of(at, words, bulk) or _is_formed(at, words))
    }
    return [_without(own, text, words, bulk, book) for text, words in zip(texts, worded, strict=True)]


def _words_of(food: Food) -> tuple[str, ...]:
    return name_of(f"{food.name} {food.name_es}")


def _is_made_of(at: int, words: list[Word], bulk: list[Food]) -> bool:
    """As in "lentil burger", "hamburguesa de lentejas" and "veggie burger"."""
    before = words[:at][-1:] if not words[at].after else []
    after = [w for w in words[at + 1 : at + 2] if w.after == "de" or w.text in ROLES["meatless"]]
    return any(
        word.text in ROLES["meatless"]
        or any(is_kind_of(word.root, food) or (word.root,) in map(name_of, food.names) for food in bulk)
        for word in before + after
        if word.clause == words[at].clause
    )


def _is_formed(at: int, words: list[Word]) -> bool:
    """As in "shape the mixture into four burgers" and "forma las hamburguesas"."""
    before = [w.text for w in words[:at][-_SHAPING_REACH:] if w.clause == words[at].clause]
    is_result = ("into" in before[-3:] and words[at].after != "the") or not ROLES["forming"].isdisjoint(
        before[-2:]
    )
    return is_result and not (ROLES["shaping"] | ROLES["forming"]).isdisjoint(before)


def _without(own: frozenset[str], text: str, words: list[Word], bulk: list[Food], book: FoodBook) -> str:
    """A longer name is another food, and stays: "burger buns", "Italian sausage"."""
    if not own:
        return text
    language = kitchen_index().language([word.root for word in words])
    for hit in reversed(find_hits(words, book, language)):
        for at in reversed(hit.places):
            is_head = at == (hit.last - 1 if language == "en" else hit.first)
            if words[at].root in own and is_head and (len(hit.name) == 1 or _is_made_of(at, words, bulk)):
                text = f"{text[: words[at].start]},{text[words[at].end :]}"
    return text
