"""An allergy or dislike in a person's own words, read on the safe side."""

import re
from dataclasses import dataclass
from functools import cache

from planner.core.foods.food import Food
from planner.core.foods.kinds import narrowest_families
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.names import ANY_PLAIN, Name, kitchen_index, name_of, nearest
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
_NOTHING = frozenset(
    map(name_of, ("none", "no", "nothing", "n/a", "ninguna", "ninguno", "nada", "no allergies"))
)


@dataclass(frozen=True, slots=True)
class _Meaning:
    allergens: frozenset[str] = frozenset()
    families: frozenset[str] = frozenset()


def split_avoids(text: str) -> list[str]:
    """The items of "nuts, kiwi and shellfish", each once. "None" is an empty list."""
    if name_of(text) in _NOTHING:
        return []
    items = (item.strip(" \t\r.!") for item in _SEPARATOR.split(text))
    return list({name_of(item): item for item in items if name_of(item)}.values())


def read_avoid(word: str) -> Avoid:
    """Every allergen, family and food that the words name. If there is none, it is matched as text."""
    word = word.strip()
    meanings = _meanings_in(name_of(word[:MESSAGE_CHARACTERS]))
    kinds = frozenset(key for meaning in meanings for key in meaning.families)
    allergens = frozenset(key for meaning in meanings for key in meaning.allergens)
    wider = {key for kind in kinds & families().keys() for key in families()[kind].within}
    return Avoid(word, allergens, kinds, frozenset(_RELATED[key] for key in wider & _RELATED.keys()))


def describe(avoid: Avoid) -> str:
    """What was understood, as words that fit into a sentence: "peanuts and tree nuts"."""
    if not avoid.understood:
        return _("“%(word)s” (not a food that Weekplate knows, so it is matched as text)") % {
            "word": avoid.word
        }
    labels = [_(label) for key, label in ALLERGENS.items() if key in avoid.allergens]
    kinds = sorted(avoid.families & families().keys()) or sorted(avoid.families)
    return listed(labels or [_label(key) for key in kinds])


def _label(key: str) -> str:
    if family := families().get(key):
        names = family.names_es if language() == "es" and family.names_es else family.names
        return next(iter(names), key.replace("-", " "))
    food = kitchen_foods().get(key)
    return food.label.lower() if food else key


def _meanings_in(name: Name) -> list[_Meaning]:
    known = _known()
    roots = [r if kitchen_index().knows(r) or r in _FILLER else nearest(r, _spellings()) or r for r in name]
    meanings, place = [], 0
    while place < len(roots):
        found = known.at(roots, place)
        if found and (found[1] - place > 1 or roots[place] not in _FILLER):
            meanings.append(found[0])
        place = found[1] if found else place + 1
    return meanings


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
