"""Undoes what copying from a web page, a chat or a word processor does to a recipe's lines."""

import re
from collections.abc import Iterator
from functools import cache

from planner.core.foods.amounts import NUMBER
from planner.core.foods.mentions import foods_mentioned
from planner.core.formats import tidy
from planner.core.formats.strays import is_instruction, starts_with_amount
from planner.core.formats.wording import key_of, meaning_of, meanings

_CHAT_STAMP = re.compile(r"^\[[\d/.,: ]{8,25}(?:\s?[ap]m)?\] [^:\n]{1,40}: ", re.IGNORECASE | re.MULTILINE)
# Word's bullets are the letter o and characters of a symbol font.
_BULLET = re.compile("^[ \t]*(?:o\t|[\uf0a7\uf0b7‣⁃○■◆►➡✔✅🔸🔹👉]\ufe0f?)[ \t]*", re.MULTILINE)
_KEYCAP = re.compile("^(\\d)\ufe0f?\u20e3 *", re.MULTILINE)
_AMOUNT = re.compile(rf"(?:{NUMBER}) ?(?P<unit>[^\W\d]*)")
_FIGURES = ("servings", "active_minutes", "cook_minutes", "total_minutes", "rating")
_LONGEST_CONTROLS = 100
_LONGEST_VALUE = 25


def lines_of(text: str) -> list[str]:
    """With plain bullets and without buttons. A label and its value are on one line."""
    text = _KEYCAP.sub(r"\1. ", _BULLET.sub("- ", _CHAT_STAMP.sub("", text)))
    return list(_with_values([line for line in tidy.lines_of(text) if not _is_controls(line)]))


def is_amount_of(above: str, line: str) -> bool:
    """A page may set "200 g" and "flour" apart, and each is then copied as a line."""
    amount = _AMOUNT.fullmatch(tidy.unmarked(above)[:_LONGEST_VALUE])
    if not amount or (amount["unit"] and meaning_of(amount["unit"], "recipes", "sizes") != "measure"):
        return False
    return line == tidy.unmarked(line) and not (starts_with_amount(line) or is_instruction(line))


def _is_controls(line: str) -> bool:
    """Alone or side by side: "Jump to Recipe · Print Recipe"."""
    return len(line) < _LONGEST_CONTROLS and bool(_controls().fullmatch(f"{key_of(line)} "))


@cache
def _controls() -> re.Pattern[str]:
    longest_first = sorted(meanings("recipes", "controls"), key=len, reverse=True)
    return re.compile(f"(?:(?:{'|'.join(map(re.escape, longest_first))}) )++")


def _with_values(lines: list[str]) -> Iterator[str]:
    is_taken = False
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        if is_taken:
            is_taken = False
        elif is_taken := _is_value_of(line, below):
            yield f"{line.rstrip(': ')}: {below}"
        else:
            yield line


def _is_value_of(label: str, value: str) -> bool:
    if len(value) > _LONGEST_VALUE or any(map(str.isdigit, label)):
        return False
    fact = meaning_of(label, "recipes", "fact")
    if fact == "effort":
        return bool(meaning_of(value, "sheets", "effort"))
    return fact in _FIGURES and starts_with_amount(value) and not foods_mentioned(value)
