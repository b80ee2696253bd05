"""The site's keys: checking them against the data, and changing them."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.db import models, transaction

from planner.core.errors import Refused
from planner.models.fields import cipher, encryption_keys, split_keys
from planner.queries import tables

_BATCH = 1000


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that appears whole or not at all."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def write_private(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def wrong_key() -> Refused:
    if path := settings.KEY_FILES.get("ENCRYPTION_KEYS"):
        fix = f"Put the site's own key file back at {path}, or set ENCRYPTION_KEYS to what it held."
    else:
        fix = "Add the key that it was written with to ENCRYPTION_KEYS, after a comma."
    return Refused(f"The database was encrypted with another key. {fix}", "wrong_key")


def check_keys() -> None:
    """The first and last row of each table are tried, which also notices a key that was dropped too soon."""
    for table in tables.stored_tables():
        if fields := tables.encrypted_fields(table):
            rows = tables.stored_rows(table, fields)
            try:
                for token in filter(None, [*(rows.first() or ()), *(rows.last() or ())]):
                    cipher().decrypt(token)
            except InvalidToken:
                raise wrong_key() from None


def rotate_keys() -> int:
    """Encrypt everything with the first key, which is new unless the operator sets it. It counts the rows."""
    if path := settings.KEY_FILES.get("ENCRYPTION_KEYS"):
        # The old ones stay, for earlier backups and for a write that is under way.
        keys = [Fernet.generate_key().decode(), *split_keys(path.read_text())]
        write_private(path, ",".join(keys).encode())
        settings.ENCRYPTION_KEYS = keys
    elif len(encryption_keys()) == 1:
        raise Refused(
            "ENCRYPTION_KEYS holds one key. Put a new one before it, with a comma between, restart every "
            "process of the site, and run this again. Make one with: openssl rand -base64 32 | tr '+/' '-_'",
            "one_key",
        )
    try:
        return sum(_rotate(table) for table in tables.stored_tables() if tables.encrypted_fields(table))
    except InvalidToken:
        raise wrong_key() from None


def _rotate(table: tables.Table) -> int:
    fields, rows = tables.encrypted_fields(table), table._base_manager.order_by("pk")
    remaining, count = rows, 0
    while batch := list(remaining.values_list("pk", flat=True)[:_BATCH]):
        for pk in batch:
            count += _rotate_row(table, fields, pk)
        remaining = rows.filter(pk__gt=batch[-1])
    return count


def _rotate_row(table: tables.Table, fields: list[models.Field[Any, Any]], pk: Any) -> int:
    # One row at a time and under its lock, so that it neither undoes a change nor deadlocks with one.
    with transaction.atomic():
        tokens = tables.stored_rows(table, fields).filter(pk=pk).select_for_update(no_key=True).first()
        fresh = {
            field.attname: models.Value(cipher().rotate(token).decode(), models.TextField())
            for field, token in zip(fields, tokens or (), strict=False)
            if token
        }
        return table._base_manager.filter(pk=pk).update(**fresh) if fresh else 0
