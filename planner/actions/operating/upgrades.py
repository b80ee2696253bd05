"""Brings a site's stored data up to this release, or says why it cannot."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from planner.actions.library.starters import data_version, refresh_library
from planner.actions.operating.keys import check_keys
from planner.core.errors import Refused
from planner.models import Household
from planner.queries import disk, tables

_LOCK_NUMBER = int.from_bytes(b"weekplat")
_LONGEST_WAIT_SECONDS = 24 * 3600


def bring_up_to_date() -> None:
    with migration_lock():
        check_database()
        migrate()


def check_database() -> None:
    """Refuse data that this release, with these keys, would misread."""
    if unknown := tables.applied_migrations() - tables.known_migrations():
        raise Refused(
            f"The database is from a newer version of Weekplate (it has {'.'.join(max(unknown))}). "
            "Install that version again, or restore a backup made before the upgrade.",
            "newer_database",
        )
    check_keys()


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            _keep_a_copy()
        call_command("migrate", interactive=False, verbosity=0)
    else:
        # A first start may have been cut short just before this.
        call_command("createcachetable", verbosity=0)
    for household in list(Household.objects.exclude(data_version=data_version())):
        refresh_library(household)


def _keep_a_copy() -> None:
    folder: Path = settings.DATA_DIR / "before-upgrade"
    draft = folder / "unfinished"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
    except (OSError, sqlite3.Error) as error:
        raise Refused(
            f"The database could not be copied to {folder} before the upgrade ({error}). Make room there.",
            "no_copy",
        ) from error
    # Named after the schema, so an upgrade that fails at every start neither fills the disk nor loses a copy.
    draft.replace(folder / f"weekplate-schema-{len(tables.applied_migrations())}.sqlite3")


@contextmanager
def migration_lock() -> Iterator[None]:
    """Of the processes that start together, one at a time gets in. The lock ends with its process."""
    if connection.vendor == "sqlite":
        lock = f"{connection.settings_dict['NAME']}.lock"
        with reaching_database(), closing(sqlite3.connect(lock, timeout=_LONGEST_WAIT_SECONDS)) as held:
            held.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with reaching_database(), closing(connection.copy()) as own, own.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
            yield


@contextmanager
def reaching_database() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).strip().partition("\n")[0]
        if disk.is_to_blame(error):
            fix = "Its disk is full. Make room there."
        elif connection.vendor == "sqlite":
            name = connection.settings_dict["NAME"]
            fix = f"Check that {name} is Weekplate's, that it can be written and that the disk has room."
        else:
            fix = "Check that PostgreSQL is running, and the host, name and password in DATABASE_URL."
        raise Refused(f"The database cannot be used ({cause}). {fix}", "database_unusable") from error
