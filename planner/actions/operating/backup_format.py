"""A backup is gzipped JSON, one record a line, that ends with the SHA-256 of all the lines before.

{"format": "weekplate-backup", "version": 1, "migrations": […], "secret_key": ENCRYPTED, …}
{"table": NAME, "columns": […], "encrypted": […], "last_id": N}, then one list for each row
{"outbox": NAME, "content": ENCRYPTED}
{"sha256": …}
"""

import base64
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from planner.core.errors import Refused

FORMAT = "weekplate-backup"
VERSION = 1
Record = dict[str, Any] | list[Any] | tuple[Any, ...]


def write_records(file: IO[bytes], records: Iterable[Record]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
        for record in records:
            line = _line(record)
            digest.update(line)
            packed.write(line)
        packed.write(_line({"sha256": digest.hexdigest()}))


def _line(record: Record) -> bytes:
    return json.dumps(record, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def read_records(path: Path) -> Iterator[Any]:
    """The header and then each record. Damage may show only at the end, so read it through first."""
    digest = hashlib.sha256()
    try:
        with gzip.open(path) as packed:
            line = packed.readline(2**20)
            _check_header(json.loads(line), path)
            for following in packed:
                digest.update(line)
                yield json.loads(line)
                line = following
            if json.loads(line) != {"sha256": digest.hexdigest()}:
                raise damaged(path)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError):
        raise damaged(path) from None
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.", "unreadable") from None


def _check_header(header: Any, path: Path) -> None:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise damaged(path)
    if header.get("version") != VERSION:
        raise too_new(path)


def damaged(path: Path) -> Refused:
    return Refused(f"{path} is damaged or is not a Weekplate backup. Use another copy.", "damaged_backup")


def too_new(path: Path) -> Refused:
    return Refused(f"{path} is from a newer version of Weekplate. Upgrade, then restore it.", "newer_backup")
