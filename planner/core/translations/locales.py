"""The versions in which a starter recipe can be read."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

FOLDER = Path(__file__).parents[2] / "data" / "translations"


class Locale(NamedTuple):
    language: Literal["en-GB", "en-US", "es"]
    imperial: bool = False
    """Cups, ounces and °F. The British original gives both systems."""


ORIGINAL = Locale("en-GB")
TRANSLATED = (Locale("en-US", True), Locale("en-US"), Locale("es"), Locale("es", True))


def locale_for(language: str, region: str, units: str) -> Locale:
    if language == "es":
        return Locale("es", units == "imperial")
    return Locale("en-US", units == "imperial") if region == "US" else ORIGINAL


@cache
def table(name: str) -> dict[str, Any]:
    """A file of the folder, or all the files of one of its subfolders as one."""
    paths = sorted((FOLDER / name).glob("*.toml")) or [FOLDER / f"{name}.toml"]
    return {key: value for path in paths for key, value in tomllib.loads(path.read_text("utf-8")).items()}
