"""Names, lines, times and servings out of whatever other programs and people wrote for them."""

import html
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from planner.core.foods.amounts import NUMBER, value_of
from planner.core.foods.mentions import foods_mentioned
from planner.core.formats.wording import meaning_of

LONGEST_MINUTES = 7 * 24 * 60
_SHORT = 200

_BREAK = re.compile(r"<(?:br|/p|/li|/div|/h[1-6])\s{0,9}/?>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9:]{0,20}(?:\s[^<>]{0,2000})?/?>")
_ENTITY = re.compile(r"&#?\w{1,10};")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ud800-\udfff]")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_BULLET = re.compile(r"^(?:[-*+–—]\s+(?:\[[ x]?\]\s*)?|[•·▪▢□☐◦●✓]\s*)")
_STEP_NUMBER = re.compile(
    r"^(?:(?:step|paso) ?\d{1,2}\b[.:)]?|\d\.?º[.)-]*(?= )|\d{1,2}(?:\.-|[.)])(?!\d)|\d{1,2}$)\s*", re.I
)
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)] (?=\S)")
_HEADING = re.compile(r"^(?:#{1,6} |, )(.+)")
_SPAN = re.compile(rf"({NUMBER})\s*([^\W\d_]*)")
_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::\d\d)?(?: ?h\w*)?")
_NEXT_STEP = re.compile(r"(?:(?<=[^\d\s][.!?])|(?<=[.!?]\s))(\d{1,2})[.)]\s?(?=[^\W\d])")
_STARS = re.compile(r"(\d{1,3}(?:[.,]\d+)?)(?: ?(?:/|out of|of|de) ?(100|10|5))?")
_LINK = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)


def plain(value: Any) -> str:
    """Text without markup, entities or invisible characters. It keeps its line breaks."""
    if isinstance(value, list):
        return plain(value[0]) if value else ""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = str(value)
    for _layer in range(3):  # Sites escape what is already escaped.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _TAG.sub("", _BREAK.sub("\n", text))
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_WIDE_DIGITS).strip()


def one_line(value: Any) -> str:
    return " ".join(plain(value).split())


def lines_of(value: Any) -> list[str]:
    return [line for raw in plain(value).splitlines() if (line := " ".join(raw.split()))]


def paragraphs_of(value: Any) -> str:
    return "\n".join(lines_of(value))


def heading(text: str) -> str:
    return f"{text.strip('#*: ')}:"


def unmarked(line: str) -> str:
    """Without its bullet, or its number in a list."""
    return _LIST_NUMBER.sub("", _BULLET.sub("", line))


def ingredient_lines(lines: Iterable[str]) -> tuple[str, ...]:
    """Without bullets, and with each app's headings written as ours."""
    bare = (_BULLET.sub("", line) for line in lines)
    return tuple(heading(found[1]) if (found := _HEADING.match(line)) else line for line in bare if line)


def step_lines(lines: Iterable[str]) -> tuple[str, ...]:
    """Without their numbers. A heading opens the step below it."""
    steps, opening = [], ""
    for line in (part for text in lines for part in _numbered_parts(text)):
        if line.startswith("#") and (found := _HEADING.match(line)):
            opening += f"{heading(found[1])} "
        elif text := _STEP_NUMBER.sub("", _BULLET.sub("", line)):
            steps.append(opening + text)
            opening = ""
    # A last heading may be all that is said of a part: "## Peanut sauce".
    return (*steps, opening.strip(": ")) if foods_mentioned(opening[:_SHORT]) else tuple(steps)


def _numbered_parts(text: str) -> list[str]:
    """ "1. Boil.2. Fry." is two steps. The numbers must run on from 1."""
    starts = [0]
    for found in _NEXT_STEP.finditer(text) if text.startswith(("1.", "1)")) else ():
        starts += [found.start()] if int(found[1]) == len(starts) + 1 else []
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def minutes_of(value: Any) -> int | None:
    """PT1H05M, "1 hr 10 min", 1:10 or a bare number of minutes. A range gives its top."""
    text = one_line(value)[:_SHORT].lower()
    if clock := _CLOCK.fullmatch(text):
        total = float(int(clock[1]) * 60 + int(clock[2]))
    else:
        by_unit: dict[str | None, float] = {}
        spans = _SPAN.findall(re.sub(r"(?<=\dd)t", " ", text))
        for place, (number, word) in enumerate(spans, 1):
            unit = meaning_of(word, "recipes", "minutes") if word or place < len(spans) else "1"
            by_unit[unit] = value_of(number) or 0
        total = sum(int(unit) * amount for unit, amount in by_unit.items() if unit)
    return round(total) if 1 <= total <= LONGEST_MINUTES else None


def times_of(active: Any, cooking: Any, total: Any) -> dict[str, int | None]:
    hands_on, waiting = minutes_of(active), minutes_of(cooking)
    summed = min((hands_on or 0) + (waiting or 0), LONGEST_MINUTES)
    return {"active_minutes": hands_on, "total_minutes": minutes_of(total) or summed or None}


def stars_of(value: Any) -> int | None:
    """From 1 to 5, of "4", "4.5 stars", "8/10" or "★★★★☆". Apps write 0 for no rating."""
    text = one_line(value)[:_SHORT]
    if drawn := sum(map(text.count, "★⭐*")):
        text = text if re.search(r"\d", text) else str(drawn)
    if not (given := _STARS.match(text)):
        return None
    stars = float(given[1].replace(",", ".")) * 5 / int(given[2] or 5)
    return max(1, int(stars + 0.5)) if 0 < stars <= 5 else None


def origin_of(*values: Any) -> dict[str, Any]:
    """The first link, and the first name of a book or a person. Apps keep either in the other's place."""
    texts = list(filter(None, map(one_line, values)))
    return {
        "url": next(filter(None, map(link_of, texts)), ""),
        "source": next((text for text in texts if not link_of(text)), ""),
    }


def link_of(value: Any) -> str:
    """Apps also keep the name of a book or a person where the link goes."""
    text = one_line(value)
    if not _LINK.fullmatch(text):
        return ""
    return f"https://{text}" if text.lower().startswith("www.") else text
