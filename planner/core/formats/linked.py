"""Reads linked recipes through: their lines and steps become part of the recipe that uses them.

A link that cannot be followed stays in its line, which is then never identified.
"""

import pickle
import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from io import SEEK_END
from pathlib import PurePosixPath
from tempfile import TemporaryFile
from urllib.parse import unquote

from planner.core import limits
from planner.core.foods.analysis import read_line
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.links import LINK, link_to, linked_name
from planner.core.foods.names import ANY_PLAIN, name_of
from planner.core.foods.reading import take_apart
from planner.core.foods.scaling import scaled_text
from planner.core.formats import tidy
from planner.core.formats.found import Found, FoundRecipe
from planner.core.formats.inference import is_dish_name
from planner.core.formats.wording import key_of

_MOST_BATCHES = 20
_MOST_LINKS = 30
Finder = Callable[[str], FoundRecipe | None]
Held = ChainMap[str, FoundRecipe | None]
"""Linked recipes that came inside the one that uses them, by name."""


def with_links_read(found: Iterable[Found]) -> Iterator[Found]:
    """Recipes with links come last, since what they name may be anywhere in the file."""
    with TemporaryFile() as spool:
        places: dict[str, list[int]] = {}
        waiting = []

        def load(place: int) -> FoundRecipe:
            spool.seek(place)
            recipe: FoundRecipe = pickle.load(spool)
            return recipe

        def find(key: str) -> FoundRecipe | None:
            return load(places[key][0]) if len(places.get(key, ())) == 1 else None

        for item in found:
            if isinstance(item, FoundRecipe) and item.extras is None:
                place = spool.seek(0, SEEK_END)
                has_links = any(map(LINK.search, item.ingredients + item.steps))
                pickle.dump(item if has_links else item.replace(photo=b""), spool)
                places.setdefault(key_of(item.name), []).append(place)
                if has_links:
                    waiting.append(place)
                    continue
            yield item
        for place in waiting:
            yield _Whole(load(place), cache(find)).recipe()


class _Whole:
    def __init__(self, recipe: FoundRecipe, find: Finder) -> None:
        self._recipe, self._find = recipe, find
        self._room = limits.RECIPE_LINES - len(recipe.ingredients)
        self._tries = _MOST_LINKS
        self._steps: list[str] = []
        self._notes = list(recipe.notes)

    def recipe(self) -> FoundRecipe:
        lines = self._lines(self._recipe, 1, (), ChainMap())
        return self._recipe.replace(
            ingredients=tuple(lines), steps=tuple(self._steps), notes=tuple(self._notes), linked=()
        )

    def _lines(self, recipe: FoundRecipe, batches: float, trail: tuple[str, ...], held: Held) -> list[str]:
        """Its own lines, then each linked recipe's under a heading. Their steps go before its own."""
        inner, held = (*trail, key_of(recipe.name)), held.new_child(_by_name(recipe.linked))
        own, parts = [], []
        for text in (*recipe.ingredients, *_linked_in_steps(recipe)):
            if not (followed := self._follow(text, inner, held)):
                own.append(_scaled(LINK.sub(_unfollowed, text), batches))
                continue
            part, share, rest = followed
            if ANY_PLAIN.issuperset(word for word in name_of(rest) if not word.isdecimal()):
                self._notes += [LINK.sub(linked_name, text)] if rest else []
            else:
                own.append(rest)
            parts += [tidy.heading(part.name), *self._lines(part, batches * share, inner, held)]
            self._notes += part.notes
        steps = [LINK.sub(linked_name, step) for step in recipe.steps]
        self._steps += tidy.step_lines([f"# {recipe.name}", *steps]) if trail and steps else steps
        return own + parts

    def _follow(self, text: str, trail: tuple[str, ...], held: Held) -> tuple[FoundRecipe, float, str] | None:
        """The recipe that a line links to, the batches of it, and the line's other words."""
        link = LINK.search(text) if len(text) <= limits.LINE_CHARACTERS else None
        if link is None or (key := key_of(linked_name(link))) in trail or not self._tries:
            return None
        self._tries -= 1
        part = held[key] if key in held else self._find(key) or self._find(_file_key(link))
        if part and key_of(part.name) in trail:
            return None
        if part is None or not 0 < len(part.ingredients) < self._room:
            return None
        amount, rest = _amount_of(text[: link.start()], text[link.end() :])
        share = _batches(amount, part)
        if share is None or not 0 < share <= _MOST_BATCHES:
            return None
        self._room -= len(part.ingredients) + 1
        return part, share, rest


def _file_key(link: re.Match[str]) -> str:
    """A Markdown file is usually named after its recipe: ../pizza-sauce.md."""
    target = link[0].rpartition("](")[2].rstrip("/)") if link["markdown"] else ""
    return key_of(PurePosixPath(unquote(target)).stem)


def _unfollowed(link: re.Match[str]) -> str:
    """Butter is butter whatever page it links to. A sauce could have anything in it."""
    if link["paprika"] is not None:
        return link[0]
    name = linked_name(link)
    line = read_line(name)
    food = kitchen_foods().get(line.food_key or "") if line.identified else None
    is_raw = food and food.aisle in ("meat", "fish", "produce", "spices") and not food.may_contain
    return name if is_raw or (food and not is_dish_name(name)) else link_to(name)


def _by_name(recipes: Iterable[FoundRecipe]) -> dict[str, FoundRecipe | None]:
    """None where two different recipes share a name."""
    named: dict[str, FoundRecipe | None] = {}
    for recipe in recipes:
        key = key_of(recipe.name)
        named[key] = recipe if named.get(key, recipe) == recipe else None
    return named


def _linked_in_steps(recipe: FoundRecipe) -> list[str]:
    listed = {key_of(linked_name(link)) for text in recipe.ingredients for link in LINK.finditer(text)}
    named = (linked_name(link) for step in recipe.steps for link in LINK.finditer(step) if link["paprika"])
    return [link_to(name) for name in dict.fromkeys(named) if key_of(name) not in listed]


def _amount_of(before: str, after: str) -> tuple[str, str]:
    """The amount that stands before a link, and all the other words around it."""
    parts = take_apart(before)
    main = parts.amount.main
    end = parts.tokens[main.last - 1].end if main and main.first == 0 else 0
    return before[:end], " ".join(f"{before[end:]} {after}".split()).strip(" ,;:")


def _batches(amount: str, part: FoundRecipe) -> float | None:
    """A bare number counts batches. A millilitre of a sauce is taken for a gram."""
    main = take_apart(amount).amount.main
    if main is None:
        return 1
    if main.unit is None or main.unit.key == "batch":
        return main.middle
    if main.unit.key == "serving":
        return main.middle / part.servings if part.servings else None
    if not main.unit.exact or any(len(text) > limits.LINE_CHARACTERS for text in part.ingredients):
        return None
    grams = [line.grams for line in map(read_line, part.ingredients) if line.status != "heading"]
    total = sum(filter(None, grams))
    return main.middle * (main.unit.g or main.unit.ml) / total if total and None not in grams else None


def _scaled(text: str, batches: float) -> str:
    if batches == 1 or len(text) > limits.LINE_CHARACTERS:
        return text
    return scaled_text(read_line(text), batches)
