"""Markdown as plain text, with its front matter and its picture."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import yaml
from markdown_it import MarkdownIt

from planner.core.foods.mentions import foods_mentioned
from planner.core.formats import tidy
from planner.core.formats.wording import meaning_of

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_MARKUP = re.compile(r"[*_`\[\\]")
_EMBEDDED = re.compile(r"!\[\[([^\[\]|]{1,200})[^\[\]]{0,200}\]\]")  # Obsidian's pictures
_COMMENT = re.compile(r"<!--[^<>]*-->")
_QUOTED = re.compile(r"^\s*(?:> ?)+")
_TABLE_RULE = re.compile(r"[ |:]*-[ |:-]*")
CREDIT = re.compile(r"[*_ ]*(?:(?:adapted|recipe|taken) )?(?:from|via) ", re.IGNORECASE)
_LONGEST_MARKED_LINE = 5000
_WRAPPED_AT = 60
_COLUMNS = ("amount", "unit", "food", None)


class Plain(NamedTuple):
    text: str
    picture: str
    """The path or link of the first."""


def front_matter(text: str) -> tuple[dict[str, str], str]:
    """The facts above a text, by what they mean, and the text below them."""
    text = text.replace("\xa0", " ")  # Text that is copied from a page has no-break spaces.
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        # The base loader builds nothing but texts, lists and mappings.
        fields = tomllib.loads(found[2]) if found[1] == "+++" else yaml.load(found[2], yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        return {}, text
    lists = {meaning_of(str(key), "recipes", "section"): value for key, value in fields.items()}
    above, below = (_section(name, lists.get(name)) for name in ("ingredients", "steps"))
    notes = _section("notes", lists.get("notes"))
    return facts_among(fields), "\n".join([text[found.end() :], *above, *below, *notes]).strip("\n")


def facts_among(fields: dict[str, Any]) -> dict[str, str]:
    facts: dict[str, str] = {}
    for key, value in fields.items():
        if isinstance(value, dict):  # source: {name: …, url: …}, time: {prep: …, cook: …}
            inner = facts_among({k: v for k, v in value.items() if not isinstance(v, dict)})
            facts = {("source" if fact == "name" else fact): text for fact, text in inner.items()} | facts
        elif (fact := meaning_of(str(key), "recipes", "fact")) and (text := ", ".join(_texts(value))):
            facts.setdefault(fact, text)
    return facts


def _section(name: str, value: Any) -> list[str]:
    """Some collections keep the whole recipe in the front matter."""
    lines = _texts(value)
    return [f"## {name}", *lines] if lines else []


def _texts(value: Any) -> list[str]:
    items = value[:500] if isinstance(value, list) else [value]
    parts = (item.values() if isinstance(item, dict) else [item] for item in items)
    texts = (" ".join(str(p) for p in part if isinstance(p, str | int | float)).strip() for part in parts)
    return list(filter(None, texts))


def plain(text: str) -> Plain:
    """Bullets and headings stay, and so does a link to another file, which may be a recipe."""
    pictures = _EMBEDDED.findall(text)
    lines = _EMBEDDED.sub("", _COMMENT.sub("", without_tables(text))).splitlines()
    bare = [_without_markup(_QUOTED.sub("", line), pictures) for line in _unwrapped(lines)]
    return Plain("\n".join(bare), pictures[0] if pictures else "")


def without_tables(text: str) -> str:
    return "\n".join(_untabled(text.splitlines())) if "|" in text else text


def _untabled(lines: list[str]) -> Iterator[str]:
    for is_row, run in groupby(lines, key=lambda line: "|" in line):
        rows = list(run)
        if is_row and len(rows) > 2 and _TABLE_RULE.fullmatch(rows[1]):
            header, _rule, *body = (list(map(str.strip, row.strip().strip("|").split("|"))) for row in rows)
            yield from _table(header, body)
        else:
            yield from rows


def _table(header: list[str], body: list[list[str]]) -> Iterator[str]:
    """A line for each row, with the amount first. Titles such as "Serves" label the cells below them."""
    if all(meaning_of(title, "recipes", "fact") for title in header):
        for row in body:
            yield from (f"{title}: {cell}" for title, cell in zip(header, row, strict=False))
            yield from row[len(header) :]
        return
    columns = dict(enumerate(meaning_of(title, "recipes", "column") for title in header))
    if "food" in columns.values():
        yield "## Ingredients"
    elif foods_mentioned(" ".join(header)[:_LONGEST_MARKED_LINE]):
        body = [header, *body]
    for row in body:
        by_column = {
            name: [c for at, c in enumerate(row) if c and columns.get(at) == name] for name in _COLUMNS
        }
        line = " ".join(cell for name in _COLUMNS[:-1] for cell in by_column[name])
        others = by_column[None]
        if others and meaning_of(others[0], "recipes", "fact") and not line:
            yield f"{others[0]}: {' '.join(others[1:])}"
        else:
            yield "- " + (
                ", ".join([line, *others]) if by_column["food"] else f"{line} {' '.join(others)}".strip()
            )


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """An editor's line break in the middle of a sentence does not start a new step."""
    held: list[str] = []
    for line in lines:
        last = held[-1] if held else ""
        is_cut = len(last) >= _WRAPPED_AT and not last.endswith((".", "!", ":", "  ", ")"))
        is_in_item = bool(held) and line.startswith("  ") and tidy.unmarked(held[0]) != held[0]
        start = line.lstrip()[:1]
        goes_on = start.islower() and (is_in_item or (is_cut and not _is_listed(held[0])))
        if goes_on or (start.isalpha() and is_in_item and is_cut):
            held.append(line.strip())
        else:
            yield from [" ".join(held)] if held else []
            held = [line]
    yield " ".join(held)


def _is_listed(line: str) -> bool:
    """Below a long ingredient, "salt" is the next one."""
    return bool(re.match(r"\s*(?:[-*•]|[\d¼-¾]+(?![\d.)]))", line))


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def _without_markup(line: str, pictures: list[str]) -> str:
    if len(line) > _LONGEST_MARKED_LINE or not _MARKUP.search(line):
        return line
    names_source = meaning_of(line.partition(":")[0], "recipes", "fact") in ("url", "source")
    names_source = names_source or bool(CREDIT.match(line))
    parts, closing = [], ""
    for token in _parser().parseInline(line)[0].children or ():
        if token.type == "image":
            pictures.append(str(token.attrs["src"]))
        elif token.type == "link_open":
            target = str(token.attrs["href"])
            is_file = target and not re.match(r"\w+:|www\.|#|//", target)
            parts.append("[" if is_file else "")
            closing = f"]({target})" if is_file else f" {target} " if names_source else ""
        else:
            parts.append(closing if token.type == "link_close" else token.content)
    return "".join(parts)
