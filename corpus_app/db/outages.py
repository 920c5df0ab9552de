"""Telling a full disk or an absent database, which are nobody's bug, from other errors."""

import errno
import shutil

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext_noop

DISK_FULL = gettext_noop(
    "The server's disk is full, so that was not saved. Work that was shown as saved is safe."
    " Tell your admin, and try again when there is room."
)
NO_DATABASE = gettext_noop(
    "The database is not answering. Work that was shown as saved is safe."
    " Try again in a moment, and tell your admin if it goes on."
)


def outage(error: BaseException | None) -> str | None:
    """The message for people, not yet translated, or None for any other kind of error."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    sqlite_name = getattr(error.__cause__, "sqlite_errorname", "")
    if sqlite_name == "SQLITE_FULL" or getattr(error.__cause__, "sqlstate", "") == "53100":
        return DISK_FULL
    if sqlite_name == "SQLITE_ERROR":
        # A mistake in the SQL, which Python's sqlite3 also calls operational.
        return None
    # With no room for its side files, SQLite says only that it cannot open or write them.
    return DISK_FULL if sqlite_name and free_megabytes() < 1 else NO_DATABASE


def free_megabytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free // 2**20


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]
