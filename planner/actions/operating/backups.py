"""Writes the whole site to one file, as it stood at one moment, while it keeps running."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from planner.actions.operating import keys, upgrades
from planner.actions.operating.backup_format import FORMAT, VERSION, Record, write_records
from planner.core.errors import Refused
from planner.models.fields import cipher
from planner.queries import tables

# Few, because a row may be a photo.
_ROWS_AT_ONCE = 100


def key_file_of(backup: Path) -> Path:
    return backup.with_name(f"{backup.name}.keys")


def back_up(path: Path) -> Path | None:
    """Generated keys exist nowhere else, so they go to a second file, whose path is returned."""
    if path.exists() and (not path.is_file() or path.resolve() in _own_files()):
        raise Refused(f"{path} cannot be replaced by a backup. Name another file.", "unwritable")
    with upgrades.reaching_database():
        if not tables.applied_migrations():
            raise Refused("There is no site here. Check WEEKPLATE_DATA_DIR and DATABASE_URL.", "no_site")
        upgrades.check_database()
        try:
            with keys.replacing(path) as file, tables.snapshot(), closing(_records()) as records:
                write_records(file, records)
            if "ENCRYPTION_KEYS" not in settings.KEY_FILES:
                return None
            keys.write_private(key_file_of(path), settings.KEY_FILES["ENCRYPTION_KEYS"].read_bytes() + b"\n")
        except OSError as error:
            raise Refused(f"{path} cannot be written: {error.strerror}.", "unwritable") from None
    return key_file_of(path)


def _own_files() -> set[Path]:
    return {Path(connection.settings_dict["NAME"]).resolve(), *settings.KEY_FILES.values()}


def _records() -> Generator[Record]:
    yield {
        "format": FORMAT,
        "version": VERSION,
        "made_at": timezone.now(),
        "migrations": sorted(tables.applied_migrations()),
        # It signs sign-ins, mailed links and calendar feeds.
        "secret_key": cipher().encrypt(settings.SECRET_KEY.encode()).decode(),
    }
    for table in tables.stored_tables():
        columns = tables.columns_of(table)
        yield {
            "table": tables.name_of(table),
            "columns": list(columns),
            "encrypted": [field.column for field in tables.encrypted_fields(table)],
            "last_id": tables.last_id(table),
        }
        yield from tables.stored_rows(table, columns.values()).iterator(_ROWS_AT_ONCE)
    for mail in sorted(settings.OUTBOX_DIR.glob("*.eml")):
        try:
            yield {"outbox": mail.name, "content": cipher().encrypt(mail.read_bytes()).decode()}
        except FileNotFoundError:  # cleared away since the folder was listed
            continue
