"""Zip and gzip, within limits. Members go to nameless temporary files, never to the paths that they name."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from planner.core import limits
from planner.core.errors import Refused, TooLarge
from planner.core.i18n import figure
from planner.core.i18n import gettext as _

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
GZIP = b"\x1f\x8b"
DEEPEST = 5
MOST_MEMBERS = 20 * limits.UPLOAD_RECIPES
_CHUNK = 1024**2
_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ValueError,
    OSError,
)


class PastLimit(TooLarge):
    """The whole upload is too large, as opposed to one of its files."""


class Allowance:
    """What one upload may still unpack, across all the archives within it."""

    def __init__(self) -> None:
        self._bytes, self._members = limits.UNPACKED_BYTES, MOST_MEMBERS

    def spend(self, size: int = 0, members: int = 0) -> None:
        self._bytes -= size
        self._members -= members
        if self._bytes < 0:
            raise PastLimit(
                _("An archive can hold %(limit)s MB when it is unpacked.")
                % {"limit": figure(limits.UNPACKED_BYTES // 1024**2)}
            )
        if self._members < 0:
            raise PastLimit(_("An archive can hold %(limit)s files.") % {"limit": figure(MOST_MEMBERS)})


def scratch_file() -> IO[bytes]:
    return SpooledTemporaryFile(4 * _CHUNK)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Refused(_("It is damaged or cut short. Export it again."), "unreadable") from error


def open_zip(file: IO[bytes], allowance: Allowance) -> zipfile.ZipFile:
    # Opening builds an object for each entry, so they are counted first.
    file.seek(0)
    while chunk := file.read(_CHUNK):
        allowance.spend(members=chunk.count(b"PK\x01\x02"))
    with _refusing_damage():
        archive = zipfile.ZipFile(file)
    # A member is never read past the size that it declares.
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def members_of(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Without folders, and without what macOS adds."""
    return [
        member
        for member in archive.infolist()
        if not member.is_dir()
        and "__MACOSX" not in member.filename
        and not path_of(member)[-1].startswith("._")
    ]


def path_of(member: zipfile.ZipInfo) -> list[str]:
    return member.filename.replace("\\", "/").split("/")


def check_method(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & 1:
        raise Refused(_("It is locked with a password. Export it without one."), "unreadable")
    # Python unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(_("It is packed in an unusual way. Make an ordinary zip of it."), "unreadable")


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    check_method(member)
    with _refusing_damage(), archive.open(member) as packed:
        return packed.read(size)


def unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    check_method(member)
    file = scratch_file()
    with _refusing_damage(), archive.open(member) as packed:
        while chunk := packed.read(_CHUNK):
            file.write(chunk)
    return file


def gunzipped(packed: IO[bytes], allowance: Allowance) -> IO[bytes]:
    packed.seek(0)
    file = scratch_file()
    with _refusing_damage(), gzip.GzipFile(fileobj=packed, mode="rb") as unpacking:
        while chunk := unpacking.read(_CHUNK):
            allowance.spend(len(chunk))
            file.write(chunk)
    return file
