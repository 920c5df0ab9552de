"""Clearing away what would otherwise pile up over the years. Workers do this daily."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from corpus_app.db.files import retry_deletions
from corpus_app.models import ImportJob, TrainedModel
from corpus_app.worker.locks import is_held, lock_folder

# How long leftovers stay. No write takes this long, so a file being written is never touched.
_KEPT = timedelta(days=1)


def tidy() -> None:
    DBTaskResult.objects.filter(finished_at__lt=timezone.now() - _KEPT).delete()
    SessionStore.clear_expired()
    files = Path(settings.MEDIA_ROOT)
    in_use = {files / name for name in TrainedModel.objects.values_list("file", flat=True)}
    uploads = ImportJob.objects.values_list("files", flat=True)
    in_use |= {files / path for upload in uploads for _name, path in upload}
    stored = *files.glob("models/*"), *files.glob("imports/*")
    one_off_locks = *lock_folder().glob("worker-*"), *lock_folder().glob("job-*")
    leftovers = [
        *(path for path in _old(stored) if path not in in_use),
        *_old(Path(settings.DATA_DIR).rglob(".*.partial")),
        *(path for path in _old(one_off_locks) if not is_held(path.name)),
    ]
    for path in leftovers:
        # Another worker may be first, and Windows keeps a file that someone has open.
        with contextlib.suppress(OSError):
            path.unlink()


def finish_deletions() -> None:
    for folder in settings.DATA_DIR, *Path(settings.MEDIA_ROOT).glob("*"):
        retry_deletions(folder)


def _old(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - _KEPT.total_seconds():
                yield path
