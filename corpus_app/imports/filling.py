"""Storing something large so that it appears whole or not at all.

One transaction would keep annotators waiting. So a document or a glossary is saved hidden, filled
in many short transactions, and then shown with one update.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from corpus_app.db.bulk import without_flushing
from corpus_app.models import Document, Glossary
from corpus_app.worker.locks import is_held, lock, lock_folder

Row = TypeVar("Row", Document, Glossary)

_LOCK_PREFIX = "job-fill-"


@dataclass(frozen=True)
class Filler(Generic[Row]):
    # The rows that are being filled, or were left half filled by a process that died.
    unfinished: Callable[[], QuerySet[Row]]
    # Deletes a row with all that it was filled with.
    erase: Callable[[Row], None]

    @contextlib.contextmanager
    def filling(
        self, rows: Sequence[Row], on_showing: Callable[[], None] = lambda: None
    ) -> Iterator[None]:
        """Save new rows hidden, for the block to fill. Then show them all, or erase them all.

        `on_showing` runs in the transaction that shows them.
        """
        self.erase_abandoned()
        with lock(_LOCK_PREFIX + uuid4().hex):
            try:
                for row in rows:
                    row.is_hidden = True
                    row.save()
                with without_flushing():
                    yield
                with transaction.atomic():
                    on_showing()
                    self.unfinished().filter(pk__in=[r.pk for r in rows]).update(is_hidden=False)
            except BaseException:
                for row in rows:
                    if row.pk:
                        self.erase(row)
                raise
        for row in rows:
            row.is_hidden = False

    def erase_abandoned(self) -> None:
        """A process holds a lock while it fills, so with none held the rows have no owner."""
        # Listed before the locks are tried: a fill that starts later is then not among them.
        ids = list(self.unfinished().values_list("pk", flat=True))
        if ids and not any(is_held(path.name) for path in lock_folder().glob(f"{_LOCK_PREFIX}*")):
            for row in self.unfinished().filter(pk__in=ids):
                self.erase(row)
