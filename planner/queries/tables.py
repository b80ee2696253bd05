"""The whole database as it is stored, whichever release last migrated it. For an operator's commands."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Cast

from planner.models.fields import EncryptedField

Table = type[models.Model]
Migration = tuple[str, str]


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[Migration]:
    """Those of this release, with the ones that they have replaced."""
    on_disk = MigrationLoader(None).disk_migrations
    return {*on_disk, *((app, name) for each in on_disk.values() for app, name in each.replaces)}


def stored_tables() -> list[Table]:
    """The models that describe the tables as they are now, which may be those of an earlier release."""
    loader = MigrationLoader(connection)
    applied = [node for node in loader.graph.nodes if node in loader.applied_migrations]
    registry = apps if len(applied) == len(loader.graph.nodes) else loader.project_state(applied).apps
    found = registry.get_models(include_auto_created=True)
    return sorted((table for table in found if table._meta.managed and not table._meta.proxy), key=name_of)


def name_of(table: Table) -> str:
    return table._meta.db_table


def columns_of(table: Table) -> dict[str, models.Field[Any, Any]]:
    return {str(field.column): field for field in table._meta.local_concrete_fields}


def encrypted_fields(table: Table) -> list[models.Field[Any, Any]]:
    return [field for field in columns_of(table).values() if isinstance(field, EncryptedField)]


def is_kept_as_text(field: models.Field[Any, Any]) -> bool:
    """Ciphertext stays ciphertext, and JSON's null stays apart from SQL's."""
    return isinstance(field, EncryptedField | models.JSONField)


def stored_rows(table: Table, fields: Collection[models.Field[Any, Any]]) -> models.QuerySet[Any, Any]:
    values = [Cast(f.attname, models.TextField()) if is_kept_as_text(f) else f.attname for f in fields]
    return table._base_manager.order_by("pk").values_list(*values)


def last_id(table: Table) -> int | None:
    """The highest id ever given out. Plans and links name deleted rows, so an id is never used again."""
    if not (field := table._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name_of(table)])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [name_of(table), field.column],
            )
        return cursor.fetchone()[0]  # type: ignore[no-any-return]


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no writer waits."""
    with connection.cursor() as cursor:
        # Django's own transactions on SQLite take the write lock.
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
