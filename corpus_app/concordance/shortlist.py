"""Narrowing a search to a few pairs, from a copy of the corpus's folded text in memory.

No index that both databases have finds strings of one or two characters, and this copy costs
nothing at import or on a save. The database still tests each listed pair, so listing too many does
no harm, but missing one would. Text changes only through a revision or a new document, so the
pairs of those that came after the copy are always listed too.
"""

import contextlib
from array import array
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from threading import Lock, Timer
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet

from corpus_app.db.compiled import compiled_rows
from corpus_app.models import Corpus, Document, Revision, SentencePair
from corpus_app.models.pairs import SEARCH_COLUMNS
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.readings.spelling import parse
from corpus_app.text.words import has_han

# Listing one pair's id in a query costs as much as letting the database read this many pairs.
_COST_OF_NAMING = 25
_ALWAYS_LISTED = 1000
_CORPORA_KEPT = 4
_MOST_COPIED_IN_A_REQUEST = 50_000
# The most compact encoding for Han.
_ENCODING = "utf-16-le"
# So that the text of a deleted document also leaves a process that nobody searches in.
_SECONDS_KEPT = 3600
# On PostgreSQL a revision may commit after others with higher ids, though never after this many.
_LATE_REVISIONS = 1000

# Each id with its document's time of creation, which tells them apart if the database is replaced.
Documents = set[tuple[int, datetime]]


class _Copy:
    def __init__(self, corpus: Corpus, documents: Documents) -> None:
        self.documents = documents
        self.expiry = Timer(_SECONDS_KEPT, forget, [corpus.pk])
        self.expiry.daemon = True
        # Read before the text, so that the copy is sure to hold what these revisions did.
        newest = corpus.revisions.order_by("-pk").values_list("pk", flat=True)[:_LATE_REVISIONS]
        self._newest_revisions = set(newest)
        is_window_full = len(self._newest_revisions) == _LATE_REVISIONS
        self._settled_revision = min(self._newest_revisions) if is_window_full else 0
        encoded, ids, ends = bytearray(), array("q"), array("q")
        # By side, the pairs with romanized Taiwanese in their text, and with Han that is not read.
        self.romanized = array("q"), array("q")
        self.unread = array("q"), array("q")
        taiwanese = [side for side in (0, 1) if corpus.profiles[side] is TAIWANESE]
        pairs = SentencePair.objects.of(corpus)
        rows = pairs.values_list("pk", *SEARCH_COLUMNS)
        for pk, *keys in rows.iterator():
            for side in taiwanese:
                # A folded syllable has spaces around it, and a reading follows a line break.
                text, _, reading = keys[side].partition("\n")
                if " " in text and any(map(parse, text.split(" ")[1::2])):
                    self.romanized[side].append(pk)
                if has_han(reading or text):
                    self.unread[side].append(pk)
            encoded += f"{keys[0]}\n{keys[1]}\n".encode(_ENCODING)
            ids.append(pk)
            ends.append(len(encoded) // 2)
        self._text = np.frombuffer(encoded, np.uint16)
        self._ids, self._ends = np.asarray(ids), np.asarray(ends)

    @property
    def most_listed(self) -> int:
        return max(_ALWAYS_LISTED, len(self._ids) // _COST_OF_NAMING)

    def revised_since(self, corpus: Corpus) -> list[int]:
        """The pair of each revision that the copy lacks, up to more than are ever listed."""
        most = _LATE_REVISIONS + self.most_listed + 1
        rows = _revisions_after(most, corpus=corpus.pk, revision=self._settled_revision)
        return [pair_id for pk, pair_id in rows if pk not in self._newest_revisions]

    def holding(self, key: str) -> list[int]:
        """Up to one more id than is ever listed."""
        wanted = np.frombuffer(key.encode(_ENCODING), np.uint16)
        starts = np.flatnonzero(self._text == wanted[0])
        for offset, code in enumerate(wanted[1:], 1):
            starts = starts[self._text.take(starts + offset, mode="clip") == code]
        rows = np.unique(self._ends.searchsorted(starts, side="right"))
        return list(self._ids[rows[: self.most_listed + 1]].tolist())


_copies: dict[int, _Copy] = {}
_copying = Lock()


class Shortlist:
    """Gives the ids of all the corpus's pairs that may be of some kind, or None if they are many.

    Some may be of documents that have since been taken away.
    """

    def __init__(self, corpus: Corpus) -> None:
        documents = set(_documents(corpus=corpus.pk))
        copy = _copies.get(corpus.pk)
        revised = copy.revised_since(corpus) if copy else []
        if not copy or copy.documents != documents or len(revised) > copy.most_listed // 2:
            _renew(corpus, documents)
            copy = _copies.get(corpus.pk)
            revised = copy.revised_since(corpus) if copy else []
        self._copy, self._changed = copy, revised
        if copy and (new := [pk for pk, _ in documents - copy.documents]):
            added = SentencePair.objects.filter(document__in=new).values_list("pk", flat=True)
            self._changed += added[: copy.most_listed + 1]

    def holding(self, keys: Collection[str]) -> set[int] | None:
        if "" in keys:
            return None
        return self._listed(lambda copy: [pk for key in keys for pk in copy.holding(key)])

    def romanized(self, side: int) -> set[int] | None:
        return self._listed(lambda copy: copy.romanized[side][: copy.most_listed + 1])

    def unread(self, side: int) -> set[int] | None:
        return self._listed(lambda copy: copy.unread[side][: copy.most_listed + 1])

    def _listed(self, from_copy: Callable[[_Copy], Iterable[int]]) -> set[int] | None:
        if not self._copy:
            return None
        ids = [*from_copy(self._copy), *self._changed]
        return set(ids) if len(ids) <= self._copy.most_listed else None


@compiled_rows
def _documents(*, corpus: int) -> QuerySet[Document, Any]:
    return Document.objects.shown().filter(corpus=corpus).values_list("pk", "created_at")


@compiled_rows
def _revisions_after(most: int, *, corpus: int, revision: int) -> QuerySet[Revision, Any]:
    return Revision.objects.filter(corpus=corpus, pk__gt=revision).values_list("pk", "pair")[:most]


def forget(corpus_id: int) -> None:
    """Drop this process's copy of a corpus's text."""
    if copy := _copies.pop(corpus_id, None):
        copy.expiry.cancel()


def _renew(corpus: Corpus, documents: Documents) -> None:
    """One copy is made at a time. Meanwhile searches make do with the old one, or with none."""

    def copy() -> None:
        if _copying.acquire(blocking=False):
            try:
                made = _Copy(corpus, documents)
                forget(corpus.pk)
                _copies[corpus.pk] = made
                made.expiry.start()
                for oldest in list(_copies)[:-_CORPORA_KEPT]:
                    forget(oldest)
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
