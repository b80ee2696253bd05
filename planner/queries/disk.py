"""Whether the disk is full, which databases report in ways that look like any other fault."""

import errno
import shutil
import sqlite3

from django.conf import settings

LEAST_FREE_BYTES = 1024**2
_POSTGRES_DISK_FULL = "53100"


def is_full() -> bool:
    """The one that holds the data folder."""
    return shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES


def is_to_blame(error: BaseException | None) -> bool:
    cause = (error and error.__cause__) or error
    return (
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        # With no room for its log, SQLite speaks of an I/O error or of a file that it cannot open.
        or (isinstance(cause, sqlite3.OperationalError) and is_full())
    )
