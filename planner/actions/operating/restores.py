"""Fills an empty site from a backup of this release or an earlier one, from either kind of database."""

from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from cryptography.fernet import InvalidToken, MultiFernet
from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from planner.actions.operating import keys, upgrades
from planner.actions.operating.backup_format import damaged, read_records, too_new
from planner.actions.operating.backups import key_file_of
from planner.core.errors import Refused
from planner.models import Household
from planner.models.fields import EncryptedField, cipher_of, encryption_keys, split_keys
from planner.queries import tables

_ROWS_AT_ONCE = 100
Section = tuple[dict[str, Any], Iterator[list[Any]]]


def restore(path: Path, key_file: Path | None = None) -> bool:
    """Whether the links that were signed before the backup still work."""
    header = next(read_records(path))
    # It reads with any key, and writes with this site's own.
    cipher = _cipher(key_file or key_file_of(path), required=bool(key_file))
    with upgrades.migration_lock():
        _check_empty()
        upgrades.check_database()
        secret_key = _verify(path, cipher)
        _set_schema({(app, name) for app, name in header["migrations"]})
        try:
            _load(path, cipher)
            keys.write_private(settings.DATA_DIR / "secret_key", secret_key)
        finally:
            upgrades.migrate()
    return "SECRET_KEY" in settings.KEY_FILES or secret_key == settings.SECRET_KEY.encode()


def _cipher(key_file: Path, required: bool) -> MultiFernet:
    try:
        given = split_keys(key_file.read_text("utf-8-sig")) if required or key_file.exists() else ()
        return cipher_of(encryption_keys() + given)
    except (OSError, ValueError):
        raise Refused(f"{key_file} cannot be read as a file of keys.", "wrong_key") from None


def _check_empty() -> None:
    if tables.name_of(Household) in connection.introspection.table_names() and Household.objects.exists():
        raise Refused(
            "This site is not empty, and a restore never overwrites. "
            "Point WEEKPLATE_DATA_DIR at a new folder, or DATABASE_URL at a new database.",
            "not_empty",
        )


def _sections(path: Path) -> Iterator[Section]:
    """Each record that is not a row, with the rows that follow it."""
    count = 0

    def section_of(record: Any) -> int:
        nonlocal count
        count += isinstance(record, dict)
        return count

    for _number, records in groupby(read_records(path), section_of):
        yield next(records), records  # noqa: B031  (the rest of the same pass)


def _verify(path: Path, cipher: MultiFernet) -> bytes:
    """Read and decrypt all of it while nothing has changed yet. It returns the secret key."""
    # Damage first, or it could pass for a wrong key or a newer version.
    for _record in read_records(path):
        pass
    try:
        header = next(read_records(path))
        if not {(app, name) for app, name in header["migrations"]} <= tables.known_migrations():
            raise too_new(path)
        for head, rows in _sections(path):
            places = [head["columns"].index(column) for column in head.get("encrypted", ())]
            for token in (row[place] for row in rows for place in places if row[place]):
                cipher.decrypt(token)
        return cipher.decrypt(header["secret_key"])
    except InvalidToken:
        raise Refused(
            f"{path} was encrypted with another key. Put {key_file_of(path).name} beside it or name it with "
            "--keys, or add the old site's key to ENCRYPTION_KEYS.",
            "wrong_key",
        ) from None
    except (LookupError, TypeError, ValueError):
        raise damaged(path) from None


def _set_schema(migrations: set[tables.Migration]) -> None:
    """Rows go into the tables of the release that wrote them, and are then migrated like any others."""
    if tables.applied_migrations() - migrations:
        present = connection.introspection.table_names()
        with connection.schema_editor() as editor:
            for name in {*map(tables.name_of, tables.stored_tables())}.intersection(present):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
            MigrationRecorder(connection).flush()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    needed = [step for node in sorted(migrations & set(graph.nodes)) for step in graph.forwards_plan(node)]
    missing = [step for step in dict.fromkeys(needed) if step not in executor.loader.applied_migrations]
    executor.migrate(None, plan=[(executor.loader.graph.nodes[step], False) for step in missing])


def _load(path: Path, cipher: MultiFernet) -> None:
    stored = {tables.name_of(table): table for table in tables.stored_tables()}
    try:
        with transaction.atomic():
            # Someone may have signed up since the first look.
            _check_empty()
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(stored)))
            for head, rows in _sections(path):
                if "table" in head:
                    _insert(stored[head["table"]], head["columns"], rows, cipher)
                    _count_on_from(stored[head["table"]], head["last_id"])
                elif "outbox" in head:
                    settings.OUTBOX_DIR.mkdir(mode=0o700, exist_ok=True)
                    mail = settings.OUTBOX_DIR / Path(head["outbox"]).name
                    keys.write_private(mail, cipher.decrypt(head["content"]))
    except (DataError, IntegrityError, KeyError) as error:
        cause = str(error).partition("\n")[0]
        raise Refused(f"{path} does not fit this database ({cause}). The site is still empty.") from None


def _insert(table: tables.Table, columns: list[str], rows: Iterator[list[Any]], cipher: MultiFernet) -> None:
    fields, quote = [tables.columns_of(table)[column] for column in columns], connection.ops.quote_name
    statement = (
        f"INSERT INTO {quote(tables.name_of(table))} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            values = [[_stored(*cell, cipher) for cell in zip(fields, row, strict=True)] for row in batch]
            cursor.executemany(statement, values)


def _stored(field: models.Field[Any, Any], value: Any, cipher: MultiFernet) -> Any:
    if value is None:
        return None
    if isinstance(field, EncryptedField):
        return cipher.rotate(value).decode()
    return (
        value if tables.is_kept_as_text(field) else field.get_db_prep_save(field.to_python(value), connection)
    )


def _count_on_from(table: tables.Table, last_id: int | None) -> None:
    if not (field := table._meta.auto_field):
        return
    name = tables.name_of(table)
    highest = max(last_id or 0, table._base_manager.aggregate(top=models.Max("pk"))["top"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, highest])
        elif highest:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [name, field.column, highest])
