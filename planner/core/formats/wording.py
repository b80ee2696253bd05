"""The tables in `planner/data/formats`: lists of phrases under what they mean."""

import tomllib
from functools import cache
from pathlib import Path

from planner.core.text import stems

FOLDER = Path(__file__).parent.parent.parent / "data" / "formats"


def phrases(file: str, table: str) -> dict[str, list[str]]:
    """Each meaning with its phrases, as they are written."""
    rows = tomllib.loads((FOLDER / f"{file}.toml").read_text(encoding="utf-8"))[table]
    return {meaning: listed.split(",") for meaning, listed in rows.items()}


@cache
def spellings(file: str, table: str) -> dict[str, list[str]]:
    """Each meaning with its phrases, as `key_of` writes them."""
    return {meaning: list(map(key_of, listed)) for meaning, listed in phrases(file, table).items()}


@cache
def meanings(file: str, table: str) -> dict[str, str]:
    return {key: meaning for meaning, keys in reversed(spellings(file, table).items()) for key in keys}


def key_of(text: str) -> str:
    return " ".join(stems(text[:200]))


def meaning_of(text: str, file: str, table: str) -> str | None:
    """What the whole text means, if it is one phrase of the table."""
    return meanings(file, table).get(key_of(text))
