"""Ingredients that stand among a recipe's steps or notes, such as a sauce after the method."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from planner.core.foods.amounts import NUMBER
from planner.core.foods.analysis import read_line
from planner.core.foods.clauses import is_heading
from planner.core.foods.line import Line
from planner.core.foods.mentions import foods_mentioned
from planner.core.formats import tidy
from planner.core.formats.wording import meaning_of
from planner.core.text import words

LONGEST_BARE_INGREDIENT = 7
_LONGEST_LISTED = 200
_AMOUNT_FIRST = re.compile(rf"(?:{NUMBER})(?![.)]\s|\.-)")
_NUMBERED_STEP = re.compile(r"\d{1,2}(?:\.-|[.)])\s|\d\.?º[.)-]* |(?:step|paso) ?\d", re.IGNORECASE)
_COMMA = re.compile(r",(?!\d)(?![^(]{0,80}\))")
_Kind = Literal["heading", "measured", "named", "short", "prose"]


def split_ingredients(text: str) -> list[str]:
    """A list on one line. A comma starts a new item only before an amount or a food: "1 onion, diced"."""
    if re.search("[;|]", text):
        return [item.strip() for item in re.split("[;|]", text) if item.strip()]
    items: list[str] = []
    for piece in filter(None, map(str.strip, _COMMA.split(text, 1000))):
        if items and not _AMOUNT_FIRST.match(piece) and not foods_mentioned(piece[:200]):
            items[-1] += f", {piece}"
        else:
            items.append(piece)
    return items


def is_numbered(line: str) -> bool:
    return bool(_NUMBERED_STEP.match(line))


def starts_with_amount(line: str) -> bool:
    return bool(_AMOUNT_FIRST.match(line.lstrip("-*•·▢ "))) and not is_numbered(line)


def is_instruction(line: str) -> bool:
    """It opens with a verb that is no part of a food's name: "Roast the beef", but not "Roast beef"."""
    said = words(line[:_LONGEST_LISTED].lstrip("0123456789"))
    if len(said) < 2 or said[1] in ("of", "de") or not meaning_of(said[0], "recipes", "verbs"):
        return False
    return foods_mentioned(" ".join(said[:4])) == foods_mentioned(" ".join(said[1:4]))


def is_measured(line: str) -> bool:
    return _kind(line) == "measured"


def credit_in(line: str) -> str:
    """What follows "Source:" or "From:". Its year is no amount."""
    label, _colon, credit = line.partition(":")
    return credit.strip() if credit and meaning_of(label, "recipes", "fact") == "source" else ""


def is_part_heading(line: str) -> bool:
    """ "For the sauce", "Topping" or "Peanut dressing:"."""
    bare = tidy.unmarked(line).strip("#*_ ")
    said = words(bare[:_LONGEST_LISTED])
    if not 0 < len(said) <= LONGEST_BARE_INGREDIENT or starts_with_amount(bare):
        return False
    return line.startswith("#") or bare.endswith(":") or (":" not in bare and is_heading(said))


def food_keys(texts: Iterable[str]) -> set[str]:
    return {food.key for text in texts for food in foods_mentioned(text[:1000])}


def recipe_texts(
    ingredients: Iterable[str], steps: Iterable[str], notes: Iterable[str]
) -> dict[str, tuple[str, ...]]:
    """The three fields of a found recipe, with every listed ingredient among the ingredients."""
    lines = list(ingredients)
    steps, notes = take_strays(steps, lines), take_strays(notes, lines)
    return {
        "ingredients": tidy.ingredient_lines(lines),
        "steps": tidy.step_lines(steps),
        "notes": tidy.step_lines(notes),
    }


def take_strays(prose: Iterable[str], ingredients: list[str], in_list: bool = False) -> list[str]:
    """Move what is listed in `prose` to `ingredients`, and return the rest.

    `in_list` says that the prose follows ingredients with no heading between.
    """
    rest: list[str] = []
    kinds = [(line, _kind(line)) for text in prose for line in _unfolded(text)]
    for is_listed, group in groupby(kinds, key=lambda pair: pair[1] not in ("heading", "prose")):
        run = list(group)
        title = rest[-1] if rest and is_part_heading(rest[-1]) else ""
        follows_list = in_list and not rest
        taken = _new_lines(run, ingredients, title, follows_list) if is_listed else []
        if taken:
            ingredients += [tidy.heading(tidy.unmarked(title))] if title else []
            ingredients += map(tidy.unmarked, taken)
            rest[-1:] = [f"# {title.strip('#*_: ')}"] if title else rest[-1:]
        rest += [line for line, _kind_of in run if line not in taken]
    return rest


def _new_lines(run: Sequence[tuple[str, _Kind]], listed: Sequence[str], title: str, sure: bool) -> list[str]:
    """The lines of a run that add something. Some recipes say their ingredients again beside each step."""
    kinds = [kind for _line, kind in run]
    if "measured" not in kinds and not ("named" in kinds and (title or sure or kinds.count("named") > 1)):
        return []
    known = set(map(tidy.unmarked, listed))
    if all(tidy.unmarked(line) in known for line, kind in run if kind != "short"):
        return []
    keys = food_keys(listed)
    if title and "measured" in kinds:
        return [line for line, _kind_of in run]
    return [line for line, _kind_of in run if not (named := food_keys([line])) or not named <= keys]


def _unfolded(text: str) -> Iterator[str]:
    """ "For the sauce: 3 tbsp tahini, 1 lime" is a heading and two lines."""
    label, _colon, rest = text.partition(": ")
    if rest and len(words(label)) <= 4 and not (is_instruction(label) or is_numbered(label)):
        items = split_ingredients(rest)
        if items and all(_kind(item) in ("measured", "named") for item in items) and starts_with_amount(rest):
            yield from (f"{label}:", *items)
            return
    yield text


def _kind(text: str) -> _Kind:
    if is_part_heading(text):
        return "heading"
    bare = tidy.unmarked(text)
    said = words(bare[:_LONGEST_LISTED])
    is_sentence = bare.endswith((".", "!", "?"))
    if len(bare) > _LONGEST_LISTED or not said or (is_sentence and not starts_with_amount(bare)):
        return "prose"
    if is_instruction(bare) or _is_figure(said) or credit_in(bare):
        return "prose"
    line = read_line(bare)
    is_short = len(said) <= LONGEST_BARE_INGREDIENT
    if _has_measure(line, said, is_sentence):
        return "measured"
    if is_sentence or is_numbered(text):
        return "prose"
    if line.food_key and (line.identified or len(said) <= 3):
        return "named"
    return "short" if is_short and (len(said) <= 3 or starts_with_amount(bare)) else "prose"


def _has_measure(line: Line, said: Sequence[str], is_sentence: bool) -> bool:
    if line.quantity is None or "the" in said[:4]:  # "2 tbsp of the oil" is of a line above.
        return False
    is_short = len(said) <= LONGEST_BARE_INGREDIENT
    if starts_with_amount(line.text):
        return bool(line.unit or (line.food_key and (is_short or line.identified or not is_sentence)))
    return bool(line.food_key) and (line.identified or len(said) <= 4)


def _is_figure(said: Sequence[str]) -> bool:
    """A time, a heat or a nutrient: "10 minutes", "180 C", "12 g protein"."""
    named = [word for word in (word.lstrip("0123456789") for word in said[:4]) if word not in ("", "g", "mg")]
    if not named or not any(meaning_of(named[0], "recipes", table) for table in ("minutes", "figures")):
        return False
    return not foods_mentioned(" ".join(named))  # "2 c peanuts", "30 g protein powder"
