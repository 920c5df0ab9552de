"""The web server's threads, arranged so that downloads never take them from pages."""

from typing import Any

from django.urls import is_valid_path
from waitress.task import ThreadedTaskDispatcher

from corpus_app.views.threads import is_export

_PAGE_THREADS = 8
_EXPORT_THREADS = 2
_CACHE_KILOBYTES = 8000
# Up to this much of a reply waits for its reader in a temporary file. Beyond it, the thread
# would wait too, and keep its snapshot of the database.
_MOST_UNREAD_BYTES = 2**32


class _Dispatcher(ThreadedTaskDispatcher):
    """Exports have threads of their own, and hold none while they wait for one."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(_PAGE_THREADS)
        self._exports = ThreadedTaskDispatcher()
        self._exports.set_thread_count(_EXPORT_THREADS)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        match = not request.error and is_valid_path(request.path)
        if match and is_export(match.func, request.query):
            self._exports.add_task(task)
        else:
            super().add_task(task)


def shrink_page_cache(connection: Any, **_: Any) -> None:
    """Each thread has a cache of its own, which any other's write empties anyway."""
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA cache_size=-{_CACHE_KILOBYTES}")


def thread_options() -> dict[str, Any]:
    """For waitress's `create_server`."""
    return {"_dispatcher": _Dispatcher(), "outbuf_high_watermark": _MOST_UNREAD_BYTES}
