"""Writing a file whole or not at all, and deleting one even if someone has it open."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

# An empty file with this ending asks for the file of the same name without it to be deleted.
_TO_DELETE = ".to-delete"


@contextlib.contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a draft to write, readable by its owner alone, which then takes `path`'s place."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".partial")
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def delete_when_possible(path: Path) -> None:
    """Windows keeps a file that is open, as during a download. Workers then go on trying."""
    marker = path.with_name(path.name + _TO_DELETE)
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        marker.touch()
    else:
        marker.unlink(missing_ok=True)


def retry_deletions(folder: Path) -> None:
    for marker in folder.glob(f"*{_TO_DELETE}"):
        # An error here must not stop the worker.
        with contextlib.suppress(OSError):
            delete_when_possible(marker.with_suffix(""))


def is_being_deleted(path: Path) -> bool:
    return path.suffix == _TO_DELETE or path.with_name(path.name + _TO_DELETE).exists()
