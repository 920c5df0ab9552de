"""Narrowing a search to a few pairs, from a copy of the corpus's folded text in memory.

No index that both databases have finds strings of one or two characters, and this one costs
nothing at import or on a save. The database still tests each pair that is listed, so an old copy
must only never miss one: text changes through a revision, or when a document comes.
"""

import contextlib
from array import array
from bisect import bisect_right
from datetime import datetime, timedelta
from threading import Lock, Timer

from django.db import connection
from django.utils import timezone

from corpus_app.models import Corpus, SentencePair
from corpus_app.models.revisions import SETTLING_TIME

# Naming one pair costs as much as letting the database read this many.
_COST_OF_NAMING = 25
_ALWAYS_LISTED = 1000
_CORPORA_KEPT = 4
_MOST_COPIED_IN_A_REQUEST = 50_000
# The smallest for Han text. A match that starts halfway through a character does no harm.
_ENCODING = "utf-16-le"
# Keeps the pairs that were revised since the copy few.
_LIFETIME = timedelta(hours=1)

# Each id with its document's time, in case the database is replaced.
Documents = set[tuple[int, datetime]]


class _Copy:
    def __init__(self, corpus: Corpus, documents: Documents) -> None:
        self.documents = documents
        self.made_at = timezone.now()
        self._text, self._ids, self._ends = bytearray(), array("q"), array("q")
        pairs = SentencePair.objects.of(corpus)
        rows = pairs.values_list("pk", "source_search", "target_search")
        for pk, source, target in rows.iterator():
            self._text += f"{source}\n{target}\n".encode(_ENCODING)
            self._ids.append(pk)
            self._ends.append(len(self._text))

    @property
    def most_listed(self) -> int:
        return max(_ALWAYS_LISTED, len(self._ids) // _COST_OF_NAMING)

    def holding(self, key: str) -> list[int]:
        """Up to one more id than is ever listed."""
        wanted, start, most = key.encode(_ENCODING), 0, self.most_listed
        ids: list[int] = []
        while len(ids) <= most and (found := self._text.find(wanted, start)) >= 0:
            row = bisect_right(self._ends, found)
            ids.append(self._ids[row])
            start = self._ends[row]
        return ids


_copies: dict[int, _Copy] = {}
_copying = Lock()


def shortlist(corpus: Corpus, keys: set[str]) -> set[int] | None:
    """The ids of all the corpus's pairs that may hold a folded key, or None if they are many.

    Some may be of documents that have since been taken away.
    """
    documents = set(corpus.documents.shown().values_list("pk", "created_at"))
    copy = _copies.get(corpus.pk)
    if not copy or copy.documents != documents or timezone.now() - copy.made_at > _LIFETIME:
        _renew(corpus, documents)
    if not (copy := _copies.get(corpus.pk)):
        return None
    revised = corpus.revisions.filter(created_at__gte=copy.made_at - SETTLING_TIME)
    added = SentencePair.objects.filter(document__in=[pk for pk, _ in documents - copy.documents])
    ids = [pk for key in keys for pk in copy.holding(key)]
    ids += revised.values_list("pair", flat=True)[: copy.most_listed + 1]
    ids += added.values_list("pk", flat=True)[: copy.most_listed + 1]
    return set(ids) if len(ids) <= copy.most_listed else None


def _renew(corpus: Corpus, documents: Documents) -> None:
    """One copy is made at a time. Meanwhile searches make do with the old one, or with none."""

    def copy() -> None:
        if _copying.acquire(blocking=False):
            try:
                made = _Copy(corpus, documents)
                _copies.pop(corpus.pk, None)
                _copies[corpus.pk] = made
                for oldest in list(_copies)[:-_CORPORA_KEPT]:
                    del _copies[oldest]
            finally:
                _copying.release()

    def copy_in_thread() -> None:
        with contextlib.closing(connection):
            copy()

    if corpus.pairs.values("pk")[_MOST_COPIED_IN_A_REQUEST:].exists():
        # A moment later, so that it does not slow this search down.
        timer = Timer(1, copy_in_thread)
        timer.daemon = True
        timer.start()
    else:
        copy()
