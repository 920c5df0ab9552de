"""Locks between processes, as files in the data folder that they all share.

The operating system frees one when its holder dies, however it dies, and a restart of the
database leaves it held.
"""

from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout


def lock_folder() -> Path:
    return Path(settings.DATA_DIR) / "locks"


def lock(name: str, *, wait: bool = True) -> BaseFileLock:
    """For a `with` block. Without `wait`, a lock that is taken raises `filelock.Timeout`."""
    return FileLock(lock_folder() / name, blocking=wait)


def is_held(name: str) -> bool:
    try:
        with lock(name, wait=False):
            return False
    except Timeout:
        return True
