"""Formats that are not read, so that a refusal can name them."""

import re
from collections.abc import Collection

from planner.core.errors import Refused
from planner.core.i18n import gettext as _

_OPENINGS = {
    "PDF": rb"%PDF",
    "RTF": rb"\{\\rtf",
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(?:hei|mif)",
    "RAR": rb"Rar!\x1a",
    "7-Zip": rb"7z\xbc\xaf",
    "tar": rb".{257}ustar",
    "SQLite": rb"SQLite format 3",
    "MasterCook": rb"\s*\*\s*Exported from\s+MasterCook|.{0,200}<mx2\b",
    "XML": rb"(?:\xef\xbb\xbf)?\s*<\?xml(?!.*html)",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MEMBERS = {
    "word/document.xml": "Word",
    "META-INF/container.xml": "EPUB",
    "Index/Document.iwa": "Pages, Numbers",
}


def refuse_other_format(head: bytes) -> None:
    if head.startswith(_OLD_OFFICE):
        raise _other_spreadsheet()
    for name, opening in _OPENINGS.items():
        if re.match(opening, head, re.DOTALL):
            raise _not_read(name)


def refuse_other_document(member_names: Collection[str]) -> None:
    """Many documents are zips."""
    if "mimetype" in member_names and "content.xml" in member_names:
        raise _other_spreadsheet()
    for member, name in _MEMBERS.items():
        if member in member_names:
            raise _not_read(name)


def _not_read(name: str) -> Refused:
    message = _("Weekplate does not read this format (%(format)s). Paste the recipe’s text instead.")
    return Refused(message % {"format": name}, "unknown_format")


def _other_spreadsheet() -> Refused:
    return Refused(_("This kind of document cannot be read. Save it as XLSX or CSV."), "unknown_format")
