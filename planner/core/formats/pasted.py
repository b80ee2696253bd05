"""A recipe as people paste or type it, in English or Spanish, with or without headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from planner.core.errors import Refused
from planner.core.foods.amounts import NUMBER
from planner.core.foods.clauses import is_heading
from planner.core.foods.links import LINK, link_to, linked_name
from planner.core.foods.mentions import foods_mentioned
from planner.core.foods.names import ANY_PLAIN, name_of
from planner.core.formats import copied, markdown, strays, tidy
from planner.core.formats.facts import recipe_from
from planner.core.formats.found import FoundRecipe
from planner.core.formats.strays import is_instruction, is_measured, is_numbered, starts_with_amount
from planner.core.formats.wording import key_of, meaning_of
from planner.core.i18n import gettext as _
from planner.core.text import words

_RULE = re.compile(r"^[ \t]*[-=_]{10,}.*$", re.MULTILINE)
_TITLE = re.compile(r"^(?=# )", re.MULTILINE)
_SUBTITLE = re.compile(r"^(?=## )", re.MULTILINE)
_COLLECTION = re.compile(
    r"\s*# (?:.{0,60} )?(?:recipes|cookbook|meals|breakfasts|lunches|dinners|mains|sides|soups|salads"
    r"|desserts|favou?rites|recetas|recetario|cenas|sopas|ensaladas|postres)(?: (?:de|para) .{1,60})? *\n",
    re.IGNORECASE,
)
_BETWEEN_FACTS = re.compile(r" [|·•] |, (?=(?:serves|makes) \d)")
_FOR_SO_MANY = re.compile(r"\s(?:\(|(?:for|para) \d)", re.IGNORECASE)
_VOTES = re.compile(
    r"[★☆ ]*(?P<stars>[0-5](?:[.,]\d\d?)?) (?:from|de) [\d.,]+ (?:vot[eo]|review|rating)s?", re.IGNORECASE
)
_HASHTAGS = re.compile(r"(?:#[^\W\d_][\w/-]* ){1,50}#[^\W\d_][\w/-]*")
_HOW_TO = re.compile(r"#* ?(?:how to make|c[oó]mo (?:hacer|preparar)) [^.:]{1,80}:?$", re.IGNORECASE)
_ORIGINAL_YIELD = re.compile(r"original recipe.{0,10} yields (.{1,30})", re.IGNORECASE)
_BARE_LABELS = ("course", "cuisine", "keyword", "author")
_PART_JOINTS = ("for", "para", "de", "del")
_LONGEST_HEADING = 6


@dataclass
class _Block:
    """The lines under one heading. `part` is the "Dip" of "Dip ingredients"."""

    section: str
    part: str = ""
    lines: list[str] = field(default_factory=list)


def read_text(text: str, name: str = "") -> list[FoundRecipe]:
    """One recipe, or several under titles or between long rules. `name` is that of its file."""
    above, text = markdown.front_matter(text)
    if collection := _COLLECTION.match(text):
        text = text[collection.end() :] if _are_recipes(text[collection.end() :]) else text
    titles = _TITLE if _TITLE.search(text) else _SUBTITLE
    for separator in (_RULE, titles) if "name" not in above else ():
        blocks = [block for block in separator.split(text) if block.strip()]
        if separator is titles and blocks and len(blocks[0].strip().splitlines()) == 1:
            blocks = blocks[1:]  # The title of the collection
        if len(blocks) > 1 and all(map(_is_whole_recipe, blocks)):
            return [_whole_recipe(block, {}, "") for block in blocks]
    return [_whole_recipe(text, above, name)]


def _are_recipes(text: str) -> bool:
    """Under a title such as "Soups". Under "Satay", the second heading may be its peanut sauce."""
    above, *blocks = _SUBTITLE.split(text)
    is_bare = len(above.strip().splitlines()) < 2 and not _TITLE.search(text)
    return is_bare and len(blocks) > 1 and all(map(_is_whole_recipe, blocks))


def read_boxes(name: str, ingredients: list[str], steps: list[str]) -> FoundRecipe:
    """A form's boxes, read as the text that they would make under their headings."""
    above, text = markdown.front_matter("\n".join(ingredients))
    lines = text.splitlines()
    if not any(_section(line)[0] == "ingredients" for line in lines):
        has_title = len(lines) > 1 and key_of(lines[0]) == key_of(name) and _is_fact(lines[1])
        listed = (at for at, line in enumerate(lines) if at >= has_title and not _is_fact(line))
        start = next(listed, len(lines))
        lines.insert(start, "Ingredients")
    has_method = any(_section(line)[0] == "steps" for line in lines)
    method = ["Method"] * (bool(steps) or not has_method) + steps
    return _recipe("\n".join([*lines, *method]), above | {"name": name or "?"}, "")


def _is_fact(line: str) -> bool:
    return any(_facts(line, only_sure=False)) and not foods_mentioned(line[:200])


def is_like_a_recipe(text: str) -> bool:
    """Even without headings: it lists foods, with amounts or with bullets."""
    lines = [line.strip() for line in text.splitlines()[:200] if line.strip()]
    listed = (line for line in lines if tidy.unmarked(line) != line or starts_with_amount(line))
    count = sum(bool(foods_mentioned(line[:200])) and not is_numbered(line) for line in listed)
    return count > 1 and any(is_measured(line) or _is_step(line) for line in lines)  # Unlike a list of dishes


def has_ingredients_heading(text: str) -> bool:
    return any(_section(line)[0] == "ingredients" for line in text.splitlines())


def _is_whole_recipe(text: str) -> bool:
    """What opens with "For the sauce" belongs to the recipe above it."""
    first = text.strip().splitlines()[0][:200]
    return has_ingredients_heading(text) and not (is_heading(words(first) or [""]) or _section(first)[0])


def _whole_recipe(text: str, above: dict[str, str], file_name: str) -> FoundRecipe:
    recipe = _recipe(text, above, file_name)
    if not recipe.ingredients:
        raise Refused(
            _("No ingredients were found. Write the name, then “Ingredients” with one on each line."),
            "no_ingredients",
        )
    return recipe


def _recipe(text: str, above: dict[str, str], file_name: str) -> FoundRecipe:
    """`above` are facts that are known already, as from front matter."""
    text, picture = markdown.plain(text)
    facts, blocks = _sorted_lines(text)
    tags = ", ".join(each.get("tags", "") for each in (above, facts))
    facts = {"photo": picture} | facts | above | {"tags": tags}
    facts["name"] = _take_name(blocks[0].lines, facts.get("name", ""), file_name)
    texts = _texts(blocks)
    said = [facts.get("description", ""), *texts.pop("description")]
    facts["description"] = LINK.sub(linked_name, "\n".join(said))
    texts["notes"] = tuple(LINK.sub(linked_name, note) for note in texts["notes"])
    return recipe_from(facts, texts)


def _take_name(opening: list[str], stated: str, file_name: str) -> str:
    """The first line, unless the name is stated or that line is an ingredient or a sentence."""
    first = opening[0].strip("#*_: ") if opening else ""
    if stated:
        is_title = key_of(first) == key_of(stated)
    else:
        is_prose = (
            file_name
            and first
            and not opening[0].startswith("#")
            and (_is_step(first) or tidy.unmarked(opening[0]) != opening[0] or is_measured(first))
        )
        is_title = not (_has_measure(tidy.unmarked(first)) or is_prose)
    if first and is_title:
        del opening[0]
    if name := stated or (first if is_title else "") or file_name:
        return name
    raise Refused(_("Put the name of the dish on the first line."), "no_name")


def _texts(blocks: list[_Block]) -> dict[str, tuple[str, ...]]:
    if not any(block.section == "ingredients" and block.lines and not block.part for block in blocks):
        start = _first_ingredient(blocks[0].lines)
        blocks[:1] = [
            _Block("opening", "", blocks[0].lines[:start]),
            _Block("ingredients", "", blocks[0].lines[start:]),
        ]
    lines: list[str] = []
    prose: dict[str, list[str]] = {"opening": [], "steps": [], "notes": [], "figures": []}
    for block, below in zip_longest(blocks, blocks[1:]):
        title = [f"# {block.part}"] if block.part and block.lines else []
        if block.section != "ingredients":
            prose[block.section] += title + block.lines
            continue
        is_closed = below is not None and below.section == "steps"
        listed, after = (block.lines, []) if is_closed else _cut_at_first_step(block.lines, not lines)
        lines += title * bool(listed) + (strays.split_ingredients(listed[0]) if len(listed) == 1 else listed)
        prose["steps"] += strays.take_strays(after, lines, in_list=True)
    # What names a food that the ingredients lack becomes a note, where it counts for allergies.
    opening = strays.take_strays(prose["opening"], lines)
    unread = strays.take_strays(_after_figures(prose["figures"]), lines)
    listed_keys = strays.food_keys(lines) if opening or unread else set()
    naming = [line for line in opening + unread if strays.food_keys([line]) - listed_keys]
    description = tuple(tidy.unmarked(line).lstrip("# ") for line in opening if line not in naming)
    return strays.recipe_texts(lines, prose["steps"], prose["notes"] + naming) | {"description": description}


def _after_figures(lines: list[str]) -> list[str]:
    """ "12 g sugar" under "Nutrition" is no ingredient, but a part may follow the figures."""
    return next((lines[place:] for place, line in enumerate(lines) if is_heading(words(line) or [""])), [])


def _sorted_lines(text: str) -> tuple[dict[str, str], list[_Block]]:
    facts: dict[str, str] = {}
    blocks, asides = [_Block("opening")], _Block("notes")
    written = copied.lines_of(text.replace("**", ""))
    for number, line in enumerate(written, 1):
        section, rest = _section(line)
        current = blocks[-1].section
        if rest and section in ("notes", "asides", "figures"):
            asides.lines.append(rest if section == "notes" else line)  # "Tip: …" does not end a list.
        elif section == "asides":
            blocks.append(_Block("notes", line.strip("#*_: ")))
        elif section:
            blocks.append(_Block(section, "", [rest] if rest else []))
            if section != "figures" and _FOR_SO_MANY.search(line.partition(":")[0]):
                facts.setdefault("servings", line.partition(":")[0])
        elif number > 1 and (part := _part(line)):
            blocks.append(part)
        elif current == "ingredients" and _HOW_TO.match(line):
            blocks.append(_Block("steps", line.strip("#*_: ")))
        elif current == "ingredients" and _goes_on_from(blocks[-1].lines, line):
            blocks[-1].lines[-1] += f" {line}"
        elif current == "ingredients" and tidy.link_of(line) and _list_goes_on(written[number : number + 1]):
            blocks[-1].lines.append(link_to(line))
        elif _HASHTAGS.fullmatch(line):
            facts["tags"] = f"{facts.get('tags', '')} {line}"
            asides.lines += [line.replace("#", "")] if foods_mentioned(line[:2000]) else []
        elif current == "opening" and blocks[0].lines and (on_card := _card_fact(line)):
            facts = on_card | facts
        elif stated := dict(_facts(line, only_sure=current != "opening")):
            facts = stated | facts
            asides.lines += [line] if current != "opening" and _adds_to_servings(line, stated) else []
        elif any(map(str.isalnum, line)):
            blocks[-1].lines.append(line)
    return facts, [*blocks, asides]


def _card_fact(line: str) -> dict[str, str]:
    """A blog's recipe card has no colons: "Cuisine Mexican", "4.9 from 212 votes"."""
    if votes := _VOTES.fullmatch(line):
        return {"rating": votes["stars"]}
    label, _space, value = line.partition(" ")
    fact = meaning_of(label, "recipes", "fact") if label.casefold() in _BARE_LABELS else None
    return {fact: value} if fact and value and not (_is_step(line) or foods_mentioned(value)) else {}


def _goes_on_from(above: list[str], line: str) -> bool:
    return bool(above) and copied.is_amount_of(above[-1], line) and not line.endswith((".", "!", ":"))


def _list_goes_on(below: list[str]) -> bool:
    return any(starts_with_amount(line) or _section(line)[0] == "steps" for line in below)


def _adds_to_servings(line: str, stated: dict[str, str]) -> bool:
    """ "Serves 4 with peanuts"."""
    return "servings" in stated and bool(foods_mentioned(line[:200]))


def _part(line: str) -> _Block | None:
    """A heading such as "Dip ingredients", "Ingredients for the dip" or "Preparación de la salsa"."""
    label, _colon, rest = line[:2000].partition(":")
    said = label.strip("#*_ ").split()
    if not 1 < len(said) <= _LONGEST_HEADING or label.endswith(".") or label != tidy.unmarked(label):
        return None
    if starts_with_amount(label) or (is_instruction(label) and not line.startswith("#")):
        return None
    leads = said[1].casefold() in (*_PART_JOINTS, "-", "–") or said[1].startswith("(")
    for word, part in ((said[-1], said[:-1]), (said[0] if leads else "", said[1:])):
        section = meaning_of(word, "recipes", "section")
        if section in ("ingredients", "steps") and not tidy.minutes_of(rest if section == "steps" else ""):
            title = " ".join(part).strip("-–() ")
            return _Block(section, title[:1].upper() + title[1:], [rest.strip()] if rest.strip() else [])
    return None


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
    for part in _BETWEEN_FACTS.split(line[:2100]):
        fact, value = _credit(part) or _labelled(part) or _unlabelled(part) or ("", "")
        is_link = fact in ("url", "source") and "http" in value
        is_credit = fact == "source" and not foods_mentioned(value)
        if value and (not only_sure or fact == "servings" or is_link or is_credit):
            yield fact, value


def _credit(text: str) -> tuple[str, str] | None:
    """As in "Adapted from Some Blog https://example.com/soup"."""
    lead = markdown.CREDIT.match(text)
    is_linked = lead and tidy.link_of(text.rstrip(" .").rpartition(" ")[2])
    return ("source", text[lead.end() :].rstrip(" .")) if lead and is_linked else None


def _labelled(text: str) -> tuple[str, str] | None:
    label, _colon, value = text.partition(":")
    is_preparation = meaning_of(label, "recipes", "section") == "steps"
    fact = "active_minutes" if is_preparation else meaning_of(label, "recipes", "fact")
    return (fact, value.strip()) if fact else None


def _unlabelled(text: str) -> tuple[str, str] | None:
    """Without a colon: "Serves 4", "Para 4 personas", "Cook 20 min", but not "Cook 2 minutes in butter"."""
    if original := _ORIGINAL_YIELD.fullmatch(text):
        return "servings", original[1]
    label, value = _at_first_digit(text)
    fact, last_word = meaning_of(label, "recipes", "fact"), re.split(r"[\d\s]", value)[-1]
    if not value and (spelt := re.fullmatch(r"\W*(\w+) (\w+)\W*", text[:50])):  # "Serves six"
        is_count = meaning_of(spelt[1], "recipes", "fact") == "servings"
        return ("servings", spelt[2]) if is_count and meaning_of(spelt[2], "recipes", "numbers") else None
    if fact == "servings" or (key_of(label) in ("", "for", "para") and _counts_eaters(value)):
        return "servings", value
    return (fact, value) if fact and meaning_of(last_word, "recipes", "minutes") else None


def _counts_eaters(text: str) -> bool:
    """ "6 servings as a side", but not "4 portions of salmon"."""
    eaters, _space, rest = (
        text.lstrip("0123456789-–/ ").removeprefix("to ").lstrip("0123456789 ").partition(" ")
    )
    is_food = rest.startswith(("of ", "de ")) or foods_mentioned(rest)
    return bool(meaning_of(eaters, "recipes", "eaters")) and not is_food


def _at_first_digit(text: str) -> tuple[str, str]:
    digit = re.search(r"\d", text)
    return (text[: digit.start()], text[digit.start() :]) if digit and len(text) < 50 else ("", "")


def _has_measure(line: str) -> bool:
    """Unlike "15-minute pasta" and "3 bean chilli", "200 g pasta" is no name."""
    return bool(re.match(rf"(?:{NUMBER}) ?(?:k?g|ml|oz|lbs?|cups?|tbsp|tsp|tazas?)\b", line))


def _first_ingredient(lines: list[str]) -> int:
    """A few unknown words just above it may be a food too."""
    start = next((place for place, line in enumerate(lines) if _is_ingredient(line)), len(lines))
    while 0 < start < len(lines) and _may_be_food(lines[start - 1]):
        start -= 1
    return start


def _may_be_food(line: str) -> bool:
    name = name_of(line[:200])
    is_remark = line.endswith((".", "!")) or ":" in line or name[:1] in (("by",), ("from",), ("por",))
    return len(name) <= 3 and not is_remark and not ANY_PLAIN.issuperset(name)


def _cut_at_first_step(lines: list[str], is_first: bool) -> tuple[list[str], list[str]]:
    """A line that could be either stays an ingredient, where it counts for allergies."""
    measured = [place for place, line in enumerate(lines) if starts_with_amount(line)]
    last = max(measured, default=0 if is_first else -1)
    for place, line in enumerate(lines):
        is_sure = (place or not is_first) and is_instruction(tidy.unmarked(line))
        if (is_sure and (place > last or line.endswith("."))) or (place > last and _is_step(line)):
            return lines[:place], lines[place:]
    return lines, []


def _is_step(line: str) -> bool:
    if is_numbered(line):
        return not starts_with_amount(tidy.unmarked(line))
    length = len(line.split())
    sentence = line.endswith((".", "!")) and (length > 4 or not foods_mentioned(line))
    return length > strays.LONGEST_BARE_INGREDIENT or sentence


def _is_ingredient(line: str) -> bool:
    return starts_with_amount(line) or (not _is_step(line) and bool(foods_mentioned(line)))
