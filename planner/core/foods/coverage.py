"""Which of the foods that a recipe speaks of are among its ingredients, or are made from them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from planner.core.foods.book import FoodBook
from planner.core.foods.food import Food
from planner.core.foods.kinds import is_kind_of, narrowest_families
from planner.core.foods.line import Line, Settlement
from planner.core.foods.mentions import Mention, mentions_in
from planner.core.foods.names import ANY_PLAIN, Name, kitchen_index, name_of
from planner.core.foods.sentences import Sentence, settled_names
from planner.core.foods.shapes import without_own_shapes
from planner.core.foods.tokens import root
from planner.core.foods.wording import PROSE, ROLES, Phrases
from planner.core.text import fold
from planner.core.vocabulary import DIET_ORDER, Diet, suits

_WORDS = {role: frozenset(names.split()) for role, names in PROSE.items() if isinstance(names, str)}
_RESULTS = frozenset(map(root, _WORDS["results"]))
_BREWED = frozenset(map(root, _WORDS["brewed"]))
_IDIOMS = Phrases({name_of(name): key for key, names in PROSE["idioms"].items() for name in names.split()})
_NEVER_SHORT = {root(word): frozenset(keys) for word, keys in PROSE["never_short"].items()}
_OTHER_NAMES = {key: frozenset(map(root, names.split())) for key, names in PROSE["also_called"].items()}
_ALSO_CALLED = {
    noun: frozenset(key for key, nouns in _OTHER_NAMES.items() if noun in nouns)
    for noun in frozenset().union(*_OTHER_NAMES.values())
}
_NEVER_PRESUMED_ABSENT = frozenset(PROSE["never_presumed_absent"])
_CLOSING = PROSE["dishes"]
_OPENING = _CLOSING | PROSE["opening_dishes"]
_ROLLING = re.compile(r"\broll (?:\w+ ){0,3}up\b", re.IGNORECASE)
_JARS = ("condiments", "canned")
_LEAST_BULK_G = 20
_LONGEST_IDIOM = 2
_label = lru_cache(maxsize=4096)(name_of)


@dataclass(frozen=True, slots=True)
class Listed:
    """An ingredient, or a dish that the recipe makes."""

    words: Name
    foods: tuple[Food, ...]


def uncovered(
    sentences: Sequence[Sentence],
    lines: Sequence[Line],
    book: FoodBook,
    settled: Sequence[Settlement] = (),
) -> Iterator[tuple[Mention, Sentence]]:
    """In the order of the text."""
    listed = [_listed(line, book) for line in lines if line.status != "heading"]
    # One step is often too short to tell its language by.
    language = kitchen_index().language([word for sentence in sentences for word in sentence.name])
    spoken = {
        mention: sentence
        for sentence in sentences
        for mention in mentions_in(sentence.text, book, "es" if language == "es" else "")
        if sentence.is_title or not _is_verb(mention)
    }
    foods = set(without_own_shapes(list(spoken), _plenty(lines, book) if listed else None))
    is_rolled = listed and any(_ROLLING.search(each.text) for each in sentences if not each.is_title)
    ingredients = _Ingredients(listed, ("roll", "rolls") if is_rolled else ())
    doubted = [m for m, sentence in spoken.items() if m not in foods or not ingredients.cover(m, sentence)]
    made = {m for m in doubted if m not in foods or ingredients.make(m, spoken[m])}
    for mention in doubted:
        sentence = spoken[mention]
        for each in _parts(mention, book) if mention in made else [mention]:
            is_own = ingredients.cover(each, sentence) or (
                sentence.is_title and ingredients.is_the_dish(each, sentence)
            )
            if not (is_own or each.name in settled_names(sentence, settled)):
                yield each, sentence


def _is_verb(mention: Mention) -> bool:
    """As a noun, "wrap" would have an article."""
    if len(mention.name) > 1 or mention.words[mention.first].text not in _WORDS["counted_verbs"]:
        return False
    return all(word in ROLES["adverbs"] or word in ("and", "or") for word in mention.lead[-1:])


def _listed(line: Line, book: FoodBook) -> Listed:
    foods = (book.food(key) for key in (line.food_key, *line.other_food_keys) if key)
    return Listed(name_of(line.name), tuple(filter(None, foods)))


def _plenty(lines: Iterable[Line], book: FoodBook) -> list[Food]:
    keys = (line.food_key for line in lines if line.grams is None or line.grams >= _LEAST_BULK_G)
    return [food for key in keys if key and (food := book.food(key))]


def _parts(mention: Mention, book: FoodBook) -> Iterator[Mention]:
    """A recipe may make its own banana bread, but not without the banana."""
    places = range(mention.first, mention.last)
    for at in places[:-1] if mention.language == "en" else places[1:]:
        part = replace(mention, first=at, last=at + 1)
        for found in mentions_in(part.written, book, part.language):
            yield replace(part, food=found.food)


class _Ingredients:
    def __init__(self, listed: list[Listed], dishes: Iterable[str]) -> None:
        self._listed = listed
        self._dishes = set(dishes)
        self._foods = [food for each in listed for food in each.foods]
        self._keys = {key for food in self._foods for key in (food.key, *food.forms.values())}
        self._families = {key for food in self._foods for key in food.families}
        self._allergens = {key for food in self._foods for key in food.allergens}
        self._diet: Diet = max((food.diet for food in self._foods), key=DIET_ORDER.index, default="vegan")

    def cover(self, mention: Mention, sentence: Sentence) -> bool:
        food = mention.food
        if food.key in self._keys or food.key in _WORDS["harmless"]:
            return True
        if any(mention.name == each.words for each in self._listed) or self._have_idiom(mention):
            return True
        if any(_adds_nothing(food, listed) for listed in self._foods):
            return True
        return not _is_introduced(mention, sentence) and _is_short_for_any(mention, self._listed)

    def make(self, mention: Mention, sentence: Sentence) -> bool:
        """Whether it is something that the lines turn into. If so, it covers the other words for it."""
        food, is_new = mention.food, _is_introduced(mention, sentence)
        if not is_new and self.is_the_dish(mention, sentence):
            return True
        if len(mention.name) == 1 and self._foods:
            is_broth = mention.name[0] in _BREWED and "water" in self._keys
            if is_broth or (mention.name[0] in _RESULTS and not is_new):
                return True
        is_own = _is_said_to_be_made(mention, sentence) or (not is_new and self._have_allergens_of(food))
        is_bought = not sentence.is_title and (is_new or food.aisle in _JARS)
        if not ((is_own and self._have_makings_of(food)) or (not is_bought and self._have_all_of(food))):
            return False
        self._keys.add(food.key)
        self._listed.append(Listed(mention.name, (food,)))
        return True

    def is_the_dish(self, mention: Mention, sentence: Sentence) -> bool:
        """A tortilla of eggs has no wheat. Once the title has said so, "the tortilla" is that one."""
        word = fold(mention.written)
        if sentence.is_title and mention.lead[-1:] != ["with"]:
            makings = (_OPENING if mention.first == 0 else _CLOSING).get(word, "").split()
            if any(key.endswith(tuple(makings)) for key in self._keys | self._families):
                self._dishes.add(word)
        return word in self._dishes

    def _have_idiom(self, mention: Mention) -> bool:
        start = max(0, mention.first - _LONGEST_IDIOM)
        near = [word.root for word in mention.words[start : mention.last + _LONGEST_IDIOM]]
        return any(
            start + first <= mention.first and mention.last <= start + last
            for key, first, last in _IDIOMS.within(near)
            if key in self._keys or key in self._families
        )

    def _have_allergens_of(self, food: Food) -> bool:
        """Any flour thickens a sauce."""
        is_thickened = food.aisle == "canned" and any(map(_is_flour, self._foods))
        lacking = food.allergens - self._allergens - ({"wheat", "gluten"} if is_thickened else set())
        return not lacking and suits(food.diet, self._diet)

    def _have_all_of(self, food: Food) -> bool:
        """Scrambled eggs are eggs. What a shop may add to them is no doubt where they are made at home."""
        return bool(food.families) and food.families <= self._families and self._have_allergens_of(food)

    def _have_makings_of(self, food: Food) -> bool:
        """A flour for what is baked, and otherwise half of what it is made of."""
        if not (food.allergens & _NEVER_PRESUMED_ABSENT) <= self._allergens:
            return False
        parts = narrowest_families(food)
        if (
            "wheat" in parts
            and food.aisle not in ("grains", "condiments")
            and any(map(_is_flour, self._foods))
        ):
            return True
        is_mixture = len(parts) > 1 or (bool(parts) and food.aisle in _JARS)
        return is_mixture and 2 * len(parts & self._families) >= len(parts)


def _is_flour(food: Food) -> bool:
    return food.key.endswith(("flour", "meal", "oats", "-mix")) or food.key.startswith("ground-almond")


def _adds_nothing(named: Food, listed: Food) -> bool:
    """As with "the lemon" beside lemon juice."""
    return (
        bool(named.families)
        and named.families <= listed.families
        and named.allergens <= listed.allergens
        and named.may_contain <= listed.allergens | listed.may_contain
        and suits(named.worst_diet or named.diet, listed.worst_diet or listed.diet)
    )


def _is_short_for_any(mention: Mention, ingredients: Iterable[Listed]) -> bool:
    """As "the milk" is for oat milk, and "the pasta" for spaghetti."""
    name, is_spanish = mention.name, mention.language == "es"
    never = _NEVER_SHORT.get(name[0]) if len(name) == 1 else None
    nouns = [word for word in name if word not in ANY_PLAIN]
    # Only the head will do: butter beans are beans, and "leche de avena" is leche.
    head = slice(len(name)) if is_spanish else slice(-len(name), None)
    for listed in ingredients:
        if never and any(never & food.families for food in listed.foods):
            continue
        if listed.words[head] == name:
            return True
        for food in listed.foods:
            if _label(food.name_es if is_spanish else food.name)[head] == name:
                return True
            if len(nouns) == 1 and _is_called(nouns[0], food):
                return True
    return False


def _is_called(noun: str, food: Food) -> bool:
    keys = _ALSO_CALLED.get(noun, frozenset())
    return is_kind_of(noun, food) or food.key in keys or not keys.isdisjoint(food.families)


def _is_introduced(mention: Mention, sentence: Sentence) -> bool:
    """Whether the sentence brings it in as something new: "dust with flour", but not "add the flour"."""
    if sentence.is_title:
        return False
    if mention.is_alternative:
        return True
    for before, word in reversed(list(pairwise(["", *mention.lead]))):
        if word in _WORDS["definite"] or word in _WORDS["stops"]:
            return False
        if word in _WORDS["introducing"]:
            return not (word in ("in", "over") and before in _WORDS["adding"])
    return False


def _is_said_to_be_made(mention: Mention, sentence: Sentence) -> bool:
    lead = mention.lead
    if not sentence.is_title:
        return not _WORDS["making"].isdisjoint(lead[-3:]) or lead[-2:] in (
            ["for", "the"],
            ["para", "el"],
            ["para", "la"],
        )
    if mention.language == "es":
        return _WORDS["accompanied"].isdisjoint(lead[1:])
    following = mention.words[mention.last : mention.last + 1]
    ends_name = all(
        word.text in _WORDS["accompanied"]
        or word.after == "and"
        or word.clause != mention.words[mention.first].clause
        for word in following
    )
    return ends_name and _WORDS["accompanied"].difference({"and"}).isdisjoint(lead[1:])
