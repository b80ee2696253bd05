"""Finds a recipe's photo among the files of its archive."""

import posixpath
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import unquote

from planner.core import limits
from planner.core.errors import Refused
from planner.core.formats import archives
from planner.core.formats.found import FoundRecipe

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".avif")
# What Mealie, Nextcloud Cookbook and Tandoor call the photo in a recipe's own folder
_MAIN = ("original", "full", "image")


def is_picture(member: zipfile.ZipInfo) -> bool:
    return member.filename.lower().endswith(_SUFFIXES)


class Pictures:
    def __init__(self, archive: zipfile.ZipFile, members: Iterable[zipfile.ZipInfo]) -> None:
        self._archive = archive
        self._by_key: dict[tuple[str, str], zipfile.ZipInfo | None] = {}
        """None where two pictures answer to one key."""
        for member in filter(is_picture, members):
            path = _path(member)
            folder = path.parent.parent if path.parent.name == "images" else path.parent
            keys = [("path", str(path)), ("name", path.name), ("stem", str(path.with_suffix("")))]
            if path.stem in _MAIN:
                keys += [("folder", str(folder)), ("id", folder.name.replace("-", ""))]
            for key in keys:
                self._by_key[key] = None if key in self._by_key else member

    def added_to(self, recipe: FoundRecipe, file: zipfile.ZipInfo) -> FoundRecipe:
        if recipe.photo or not self._by_key:
            return recipe
        path, link = _path(file), unquote(recipe.photo_link).replace("\\", "/").lower()
        keys = [
            ("path", posixpath.normpath(f"{path.parent}/{link}")),
            ("name", link.rpartition("/")[2]),
            ("id", link.replace("-", "") or "/"),
            ("stem", f"{path.parent / path.stem}"),
        ]
        if path.stem in ("recipe", path.parent.name) and path.suffix == ".json":
            keys.insert(1, ("folder", str(path.parent)))
        if member := next(filter(None, map(self._by_key.get, keys)), None):
            with suppress(Refused):  # The report then counts it among the photos that did not come.
                return recipe.replace(
                    photo=archives.read_member(self._archive, member, limits.PHOTO_BYTES + 1)
                )
            return recipe.replace(photo_link=member.filename)
        return recipe


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath("/".join(archives.path_of(member)).lower())
