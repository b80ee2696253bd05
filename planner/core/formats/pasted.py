"""A recipe as people paste or type it, in English or Spanish, with or without headings."""

import re
from collections import defaultdict
from collections.abc import Iterator

from planner.core.errors import Refused
from planner.core.foods.amounts import NUMBER
from planner.core.foods.mentions import foods_mentioned
from planner.core.formats import tidy
from planner.core.formats.found import FoundRecipe
from planner.core.formats.wording import key_of, meaning_of
from planner.core.i18n import gettext as _

_RULE = re.compile(r"^[ \t]*[-=_]{10,}.*$", re.MULTILINE)
_AMOUNT_FIRST = re.compile(rf"(?:{NUMBER})(?![.)]\s|\.-)")
_NUMBERED_STEP = re.compile(r"\d{1,2}(?:\.-|[.)])\s|(?:step|paso) ?\d", re.IGNORECASE)
_FOR_SO_MANY = re.compile(r"\s(?:\(|(?:for|para) \d)", re.IGNORECASE)
_COMMA = re.compile(r",(?!\d)(?![^(]{0,80}\))")
_LONGEST_BARE_INGREDIENT = 7


def read_text(text: str) -> list[FoundRecipe]:
    """One recipe, or several with a long rule between them, as Plan to Eat writes its text export."""
    blocks = [block for block in _RULE.split(text) if block.strip()]
    several = len(blocks) > 1 and all(has_ingredients_heading(block) for block in blocks)
    return [_recipe(block) for block in (blocks if several else [text])]


def has_ingredients_heading(text: str) -> bool:
    return any(_section(line)[0] == "ingredients" for line in text.splitlines())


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


def _recipe(text: str) -> FoundRecipe:
    facts, sections = _sorted_lines(text)
    name = facts.get("name") or (sections["opening"].pop(0).strip("#*_: ") if sections["opening"] else "")
    if not name or _has_measure(name):
        raise Refused(_("Put the name of the dish on the first line."), "no_name")
    if not sections["ingredients"]:
        sections["ingredients"], after = _without_headings(sections["opening"], bool(sections["steps"]))
        sections["steps"][:0] = after
    elif not sections["steps"]:
        sections["ingredients"], sections["steps"] = _cut_at_first_step(sections["ingredients"])
    lines = sections["ingredients"]
    if not lines:
        raise Refused(
            _("No ingredients were found. Write the name, then “Ingredients” with one on each line."),
            "no_ingredients",
        )
    effort = meaning_of(facts.get("effort", ""), "sheets", "effort")
    return FoundRecipe(
        name=name,
        effort=int(effort) if effort else None,
        servings=tidy.servings_of(facts.get("servings")),
        ingredients=tidy.ingredient_lines(split_ingredients(lines[0]) if len(lines) == 1 else lines),
        steps=tidy.step_lines(sections["steps"]),
        notes=tidy.step_lines(sections["notes"]),
        url=tidy.link_of(facts.get("url")),
        categories=tuple(facts.get("category", "").split(",")),
        tags=tuple(facts.get("tags", "").split(",")),
        **tidy.times_of(*map(facts.get, ("active_minutes", "cook_minutes", "total_minutes"))),
    )


def _sorted_lines(text: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    facts: dict[str, str] = {}
    sections: dict[str, list[str]] = defaultdict(list)
    current = "opening"
    for line in tidy.lines_of(text.replace("**", "")):
        section, rest = _section(line)
        if section:
            current = section
            if _FOR_SO_MANY.search(line.partition(":")[0]):
                facts.setdefault("servings", line.partition(":")[0])
            sections[current] += [rest] if rest else []
        elif stated := dict(_facts(line, only_sure=current != "opening")):
            facts = stated | facts
        elif any(map(str.isalnum, line)):
            sections[current].append(line)
    return facts, sections


def _section(line: str) -> tuple[str | None, str]:
    """The section that a line opens, and what follows its colon."""
    label, _colon, rest = line[:2000].partition(":")
    section = meaning_of(_FOR_SO_MANY.split(label)[0], "recipes", "section")
    if section == "steps" and len(rest) < 20 and tidy.minutes_of(rest):  # "Preparación: 10 min"
        return None, ""
    return section, line[len(label) + 1 :].strip()


def _facts(line: str, only_sure: bool) -> Iterator[tuple[str, str]]:
    """Below a heading, "Cook 10 minutes" is a step, so there only servings and links are facts."""
    if tidy.link_of(line):
        yield "url", line
        return
    for part in re.split(r" [|·•] ", line[:2100]):
        fact, value = _labelled(part) or _unlabelled(part) or ("", "")
        if value and (not only_sure or fact == "servings" or (fact == "url" and tidy.link_of(value))):
            yield fact, value


def _labelled(text: str) -> tuple[str, str] | None:
    label, _colon, value = text.partition(":")
    is_preparation = meaning_of(label, "recipes", "section") == "steps"
    fact = "active_minutes" if is_preparation else meaning_of(label, "recipes", "fact")
    return (fact, value.strip()) if fact else None


def _unlabelled(text: str) -> tuple[str, str] | None:
    """Without a colon: "Serves 4", "Para 4 personas", "Cook 20 min", but not "Cook 2 minutes in butter"."""
    label, value = _at_first_digit(text)
    fact, last_word = meaning_of(label, "recipes", "fact"), re.split(r"[\d\s]", value)[-1]
    if fact == "servings" or (key_of(label) in ("", "for", "para") and _counts_eaters(value)):
        return "servings", value
    return (fact, value) if fact and meaning_of(last_word, "recipes", "minutes") else None


def _counts_eaters(text: str) -> bool:
    return bool(meaning_of(text.lstrip("0123456789-– "), "recipes", "eaters"))


def _at_first_digit(text: str) -> tuple[str, str]:
    digit = re.search(r"\d", text)
    return (text[: digit.start()], text[digit.start() :]) if digit and len(text) < 50 else ("", "")


def _has_measure(line: str) -> bool:
    """Unlike "15-minute pasta" and "3 bean chilli", "200 g pasta" is no name."""
    return bool(re.match(rf"(?:{NUMBER}) ?(?:k?g|ml|oz|lbs?|cups?|tbsp|tsp|tazas?)\b", line))


def _without_headings(lines: list[str], steps_follow: bool) -> tuple[list[str], list[str]]:
    start = next((place for place, line in enumerate(lines) if _is_ingredient(line)), len(lines))
    return (lines[start:], []) if steps_follow else _cut_at_first_step(lines[start:])


def _cut_at_first_step(lines: list[str]) -> tuple[list[str], list[str]]:
    """A line that could be either stays an ingredient, where it counts for allergies."""
    measured = [place for place, line in enumerate(lines) if _starts_with_amount(line)]
    later = range(max(measured, default=0) + 1, len(lines))
    end = next((place for place in later if _is_step(lines[place])), len(lines))
    return lines[:end], lines[end:]


def _starts_with_amount(line: str) -> bool:
    return bool(_AMOUNT_FIRST.match(line.lstrip("-*•·▢ "))) and not _NUMBERED_STEP.match(line)


def _is_step(line: str) -> bool:
    length = len(line.split())
    sentence = line.endswith((".", "!")) and (length > 4 or not foods_mentioned(line))
    return bool(_NUMBERED_STEP.match(line)) or length > _LONGEST_BARE_INGREDIENT or sentence


def _is_ingredient(line: str) -> bool:
    return _starts_with_amount(line) or (not _is_step(line) and bool(foods_mentioned(line)))
