"""An allergy or dislike in a person's own words, read on the safe side."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from planner.core.foods.food import Food
from planner.core.foods.kinds import families_with, narrowest_families, with_wider
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.names import ANY_PLAIN, kitchen_index, name_of, nearest, spoken_words
from planner.core.foods.tokens import root
from planner.core.foods.wording import Phrases, table
from planner.core.i18n import gettext as _
from planner.core.i18n import language, listed
from planner.core.limits import MESSAGE_CHARACTERS
from planner.core.safety import Avoid
from planner.core.vocabulary import ALLERGENS

_TABLE = table("avoids")
_FILLER = frozenset(name_of(_TABLE["filler"]))
_RELATED: dict[str, str] = _TABLE["related"]
_SEPARATOR = re.compile(r"[,;/&+\n]|\.\s|\b(?:and|or|nor|plus|also|y|e|o|ni)\b", re.IGNORECASE)
_NOTHING = frozenset(map(name_of, _TABLE["nothing"].split()))
_AMBIGUOUS: dict[str, list[str]] = _TABLE["ambiguous"]
_PICTURE = re.compile("[\U0001f300-\U0001faff]")


@dataclass(frozen=True, slots=True)
class _Meaning:
    allergens: frozenset[str] = frozenset()
    families: frozenset[str] = frozenset()


def split_avoids(text: str) -> list[str]:
    """The items of "nuts, kiwi and shellfish", each once. "None" is an empty list."""
    if name_of(text) in _NOTHING:
        return []
    items = [item.strip(" \t\r.!") for item in _SEPARATOR.split(_spelt_out(text))]
    items = [item for item in items if name_of(item) and name_of(item) not in _NOTHING]
    for place in reversed(range(len(items) - 1)):
        items[place] = _completed(items[place], items[place + 1])
    return list({name_of(item): item for item in items}.values())


def _spelt_out(text: str) -> str:
    """A picture of a food is its name."""
    return _PICTURE.sub(lambda found: f", {unicodedata.name(found[0], '').lower()}, ", text)


def _completed(item: str, following: str) -> str:
    """The first of "pine and brazil nuts" is pine nuts, and of "cow's or goat's milk" no beef."""
    longer = f"{item} {following.split()[-1]}"
    is_whole = name_of(item) in _known().meanings and not item.endswith(("'s", "’s"))
    return longer if not is_whole and " " in following and name_of(longer) in _known().meanings else item


def read_avoid(word: str) -> Avoid:
    """Every allergen, family and food that the words name. Any other word is matched as text."""
    word = word.strip()
    meanings, unknown = _meanings_in(spoken_words(_spelt_out(word[:MESSAGE_CHARACTERS])))
    if not meanings:
        return Avoid(word)
    kinds = frozenset(key for meaning in meanings for key in meaning.families)
    allergens = frozenset(key for meaning in meanings for key in meaning.allergens)
    related = frozenset(_RELATED[key] for key in with_wider(set(kinds)) & _RELATED.keys())
    return Avoid(word, allergens, kinds, related - allergens, tuple(dict.fromkeys(unknown)))


def describe(avoid: Avoid) -> str:
    """What was understood, as words that fit into a sentence: "peanuts and tree nuts"."""
    if not avoid.understood:
        return _("“%(word)s” (not a food that Weekplate knows, so it is matched as text)") % {
            "word": avoid.word
        }
    labels = [_(label) for key, label in ALLERGENS.items() if key in avoid.allergens]
    kinds = avoid.families & families().keys() or (set() if labels else avoid.families)
    labels += [_label(key) for key in sorted(kinds - families_with(avoid.allergens))]
    labels += [describe(Avoid(", ".join(avoid.unknown)))] if avoid.unknown else []
    return listed(list(dict.fromkeys(labels)))


def _label(key: str) -> str:
    if family := families().get(key):
        names = family.names_es if language() == "es" and family.names_es else family.names
        return next(iter(names), key.replace("-", " "))
    food = kitchen_foods().get(key)
    return food.label.lower() if food else key


def _meanings_in(words: list[str]) -> tuple[list[_Meaning], list[str]]:
    """What the words name, and the words that could name something and are not known."""
    known, knows = _known(), kitchen_index().knows
    roots = [r if knows(r) or r in _FILLER else nearest(r, _spellings()) or r for r in map(root, words)]
    meanings, unknown, place = [], [], 0
    while place < len(roots):
        meaning, end = known.at(roots, place) or (None, place + 1)
        is_alone = end - place == 1
        if is_alone and words[place] in _AMBIGUOUS:
            meanings.append(_Meaning(families=frozenset(_AMBIGUOUS[words[place]])))
        elif meaning and not (is_alone and roots[place] in _FILLER):
            meanings.append(meaning)
        elif not (roots[place] in _FILLER or roots[place] in ANY_PLAIN or roots[place].isdigit()):
            unknown.append(words[place])
        place = end
    return meanings, unknown


@cache
def _known() -> Phrases[_Meaning]:
    names = kitchen_index().names["en"].meanings
    by_family = {
        name_of(name): key
        for key, family in families().items()
        for name in (key, *family.names, *family.names_es)
    }
    by_food = {key: _food_meaning(food) for key, food in kitchen_foods().items()}
    meanings = {name: by_food[food.key] for name, food in names.items()}
    meanings |= {name: _Meaning(families=frozenset({key})) for name, key in by_family.items()}
    for group in _TABLE["groups"]:
        for name in map(name_of, group["names"].split()):
            kinds = frozenset({by_family[name]} if name in by_family and len(group["allergens"]) == 1 else ())
            meanings[name] = _Meaning(frozenset(group["allergens"]), kinds - {"nut"})
    return Phrases(meanings)


def _food_meaning(food: Food) -> _Meaning:
    """The food in all its states, and the family that it is made of: sesame oil covers sesame."""
    sources = narrowest_families(food)
    if len(sources) > 1:
        sources = frozenset(key for key in sources if food.key.startswith(f"{key}-"))
    return _Meaning(families=frozenset({food.key, *food.forms.values(), *sources}))


@cache
def _spellings() -> list[str]:
    return sorted({word for name in _known().meanings for word in name} - ANY_PLAIN | _FILLER)
