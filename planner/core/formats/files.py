"""Recognises a file by its content, and yields the recipes in it one at a time."""

import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import IO

from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.core.foods.links import LINK
from planner.core.formats import archives, decoding, exports, markdown, mealmaster, pasted, tables
from planner.core.formats.archives import Allowance, PastLimit
from planner.core.formats.cooklang import is_cooklang, read_cooklang
from planner.core.formats.documents import read_json, too_many_recipes
from planner.core.formats.found import ArchivePart, Found, FoundRecipe, Unreadable
from planner.core.formats.html_exports import is_html_export, read_html_export
from planner.core.formats.linked import with_links_read
from planner.core.formats.pages import read_page
from planner.core.formats.pictures import Pictures, is_picture
from planner.core.formats.sheets import read_names
from planner.core.formats.unreadable import refuse_other_document, refuse_other_format
from planner.core.formats.unused import Unused
from planner.core.i18n import gettext as _

_HEAD = 32 * 1024
_LARGEST_WORKBOOK = 100 * 1024**2
_LARGEST_PART = 16 * 1024**2
_JSON = re.compile(r'(?:[\s\ufeff]|(?:```|//|#).*\n)*+(?:\{\s*["}]|\[\s*(?:[\[\]{"]|null))')
_HTML = re.compile(
    r"[\s\ufeff]*<(?!!--)|[^,;\t\n]*(?:\n[^,;\t\n]*){0,9}<(?:!doctype|html)|\s*<!--.*<html",
    re.IGNORECASE | re.DOTALL,
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
_HIDDEN = re.compile(r"(?:^|/)\.\w")
_JSON_FILES = (".json", ".paprikarecipe", ".crumb")


def read_file(
    file: IO[bytes],
    address: str = "",
    typed: bool = False,
    name: str = "",
    columns: Mapping[str, str] | None = None,
    unused: Unused | None = None,
) -> Iterator[Found]:
    """Raises `Refused` for a file that holds no recipe, and `TooLarge` past a limit.

    `address` is where it was fetched from. A `typed` text is taken for a recipe even without headings.
    `name` is the file's, and names a recipe that has no title. `columns` are the fields that a person chose
    for a spreadsheet's columns, by title. What no recipe took is added to `unused`.
    """
    reader = _Reader(address, typed, name, columns or {}, unused or Unused())
    yield from with_links_read(_counted(reader.read(file)))


def _counted(read: Iterator[Found]) -> Iterator[Found]:
    count, any_found = 0, False
    for found in read:
        count += not isinstance(found, ArchivePart)
        if count > limits.UPLOAD_RECIPES:
            raise too_many_recipes()
        any_found = True
        yield found
    if not any_found:
        raise _unknown()


def _unknown() -> Refused:
    return Refused(
        _(
            "No recipes were found in it. Weekplate reads the exports of most recipe apps, recipe pages, "
            "text and Markdown, and lists in CSV or XLSX."
        ),
        "unknown_format",
    )


class _Reader:
    def __init__(
        self, address: str, typed: bool, name: str, columns: Mapping[str, str], unused: Unused
    ) -> None:
        self._address, self._typed, self._name = address, typed, name
        self._columns, self._unused = columns, unused
        self._allowance = Allowance()

    def read(self, file: IO[bytes], place: str = "", depth: int = 0) -> Iterator[Found]:
        """`place` is the file's name within an archive, where a file without recipes is passed over."""
        file.seek(0)
        head = file.read(512)
        if depth > archives.DEEPEST:
            raise PastLimit(_("Archives can be nested %(limit)s deep.") % {"limit": archives.DEEPEST})
        if head.startswith(archives.ZIP):
            yield from self._zip(file, place, depth)
        elif head.startswith(archives.GZIP):
            with archives.gunzipped(file, self._allowance) as inner:
                yield from self.read(inner, place, depth + 1)
        elif not head:
            raise Refused(_("The file is empty."), "empty_file")
        else:
            refuse_other_format(head)
            yield from self._decoded(file, place)

    def _decoded(self, file: IO[bytes], place: str) -> Iterator[Found]:
        try:
            with decoding.text_of(file) as text:
                head = text.read(_HEAD)
                if len(_CONTROL.findall(head)) > 2 + len(head) // 50:
                    raise UnicodeError
                text.seek(0)
                yield from self._text(text, head, place)
        except UnicodeError:
            if not place or place.lower().endswith((*_JSON_FILES, ".zip", ".csv", ".txt", ".md")):
                raise _not_text() from None

    def _text(self, text: IO[str], head: str, place: str) -> Iterator[Found]:
        path = PurePosixPath(place or self._name)
        if _JSON.match(head) or place.endswith(_JSON_FILES):
            yield from read_json(text, place)
        elif _HTML.match(head):
            yield from self._html(text, head, place)
        elif mealmaster.START.search(head):
            yield from mealmaster.read_mealmaster(text)
        elif is_cooklang(head, path.name):
            yield read_cooklang(_whole(text), _title_of(path))
        else:
            yield from self._plain(text, head, place, path)

    def _html(self, text: IO[str], head: str, place: str) -> Iterator[Found]:
        any_found = False
        if is_html_export(head) and not self._address:
            for found in read_html_export(text, place):
                any_found = True
                yield found
        if not any_found:
            text.seek(0)
            recipes = read_page(_whole(text), self._address)
            if not recipes and not place:
                raise Refused(_("No recipe was found on this page. Paste its text instead."), "no_recipe")
            yield from recipes

    def _plain(self, text: IO[str], head: str, place: str, path: PurePosixPath) -> Iterator[Found]:
        """A table, a recipe in prose, or a bare list of dishes."""
        suffix = path.suffix.lower()
        sheet = None if suffix == ".md" else tables.csv_sheet(text, head)
        may_be_list = not place or suffix == ".csv"
        is_table = sheet and (len(sheet.columns) > 1 or suffix == ".csv")
        prose = markdown.without_tables(head)
        is_prose = self._typed or pasted.has_ingredients_heading(prose) or pasted.is_like_a_recipe(prose)
        if is_prose and not is_table:
            recipes = pasted.read_text(_whole(text), _title_of(path))
            yield from (recipe for recipe in recipes if not (place and _is_index(recipe)))
        elif sheet and (is_table or may_be_list):
            yield from sheet.read(self._columns, self._unused)
        elif may_be_list and (names := read_names(_whole(text).splitlines())):
            yield from names
        elif may_be_list:
            raise tables.no_header() if any(map(head.count, tables.SEPARATORS)) else _unknown()

    def _zip(self, file: IO[bytes], place: str, depth: int) -> Iterator[Found]:
        archive = archives.open_zip(file, self._allowance)
        listed = archives.members_of(archive)
        members = [member for member in listed if member.file_size]
        names = {member.filename for member in members}
        refuse_other_document(names)
        manifest = next((m for m in members if archives.path_of(m)[-1] == exports.MANIFEST), None)
        if "xl/workbook.xml" in names:
            _check_workbook(members)
            yield from tables.read_workbook(file, self._columns, self._unused)
        elif manifest and _is_manifest(archive, manifest):
            yield from self._household(archive, members, manifest.filename.removesuffix(exports.MANIFEST))
        else:
            pictures = Pictures(archive, members)
            for member in listed:
                if is_picture(member) or _HIDDEN.search(member.filename):
                    continue
                for found in self._member(archive, member, place, depth):
                    yield pictures.added_to(found, member) if isinstance(found, FoundRecipe) else found

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, outer: str, depth: int
    ) -> Iterator[Found]:
        place = "/".join(filter(None, [outer, *archives.path_of(member)]))[-200:]
        any_found = False
        try:
            with archives.unzipped(archive, member) as inner:
                for found in self.read(inner, place, depth + 1):
                    any_found = True
                    yield found
        except PastLimit:
            raise
        except Refused as refusal:
            if refusal.code not in ("unknown_format", "empty_file"):
                any_found = True
                yield Unreadable(place, refusal.message)
        if not any_found:
            self._unused.add_file(place)

    def _household(
        self, archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], top: str
    ) -> Iterator[Found]:
        for member in members:
            path = member.filename.removeprefix(top)
            if path == exports.MEALS:
                yield from self._member(archive, member, "", 0)
            elif member.file_size > _LARGEST_PART:
                yield Unreadable(path, _too_long(_LARGEST_PART).message)
            else:
                yield ArchivePart(path, archives.read_member(archive, member, _LARGEST_PART))


def _is_index(recipe: FoundRecipe) -> bool:
    """A collection's table of contents has links to its recipes, and nothing to cook."""
    listed = [line for line in recipe.ingredients if not line.endswith(":")]
    return not recipe.steps and all(LINK.match(line) for line in listed)


def _is_manifest(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    """Someone may have given the same name to a list of recipes."""
    try:
        version = json.loads(archives.read_member(archive, member, _HEAD))["archive_version"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return False
    exports.check_version(version)
    return True


def _title_of(path: PurePosixPath) -> str:
    title = path.stem if " " in path.stem else re.sub("[-_]+", " ", path.stem)
    return title[:1].upper() + title[1:]


def _check_workbook(members: list[zipfile.ZipInfo]) -> None:
    for member in members:
        archives.check_method(member)
    if sum(member.file_size for member in members if "/media/" not in member.filename) > _LARGEST_WORKBOOK:
        raise _too_long(_LARGEST_WORKBOOK)


def _whole(text: IO[str]) -> str:
    content = text.read(limits.PAGE_BYTES + 1)
    if len(content) > limits.PAGE_BYTES:
        raise _too_long(limits.PAGE_BYTES)
    return content


def _too_long(size: int) -> TooLarge:
    return TooLarge(_("A file of this kind can have %(limit)s MB.") % {"limit": size // 1024**2})


def _not_text() -> Refused:
    return Refused(_("It is damaged, or is not text that can be read. Save it again as UTF-8."), "unreadable")
