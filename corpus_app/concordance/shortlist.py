"""Narrowing a search to a few pairs, from a copy of the corpus's folded text in memory.

No index that both databases have finds strings of one or two characters, and this one costs
nothing at import or on a save. The database still tests each pair that is listed, so an old copy
must only never miss one: text changes through a revision, or when a document comes.
"""

import threading
from array import array
from bisect import bisect_right
from datetime import datetime, timedelta

from django.utils import timezone

from corpus_app.models import Corpus, SentencePair
from corpus_app.models.documents import hidden_documents

# With more pairs than this, naming them costs as much as letting the database read them all.
_MOST_LISTED = 15_000
_CORPORA_KEPT = 4
# The smallest for Han text. A match that starts halfway through a character does no harm.
_ENCODING = "utf-16-le"
# Keeps the pairs that were revised since the copy few.
_LIFETIME = timedelta(hours=1)
# A revision is committed after the time that it bears, but never this much later.
_SETTLING_TIME = timedelta(minutes=5)


class _Copy:
    def __init__(self, corpus: Corpus, documents: list[tuple[int, datetime]]) -> None:
        self.documents = documents
        self.made_at = timezone.now()
        self._text, self._ids, self._ends = bytearray(), array("q"), array("q")
        pairs = SentencePair.objects.of(corpus)
        rows = pairs.values_list("pk", "source_search", "target_search")
        for pk, source, target in rows.iterator():
            self._text += f"{source}\n{target}\n".encode(_ENCODING)
            self._ids.append(pk)
            self._ends.append(len(self._text))

    def holding(self, key: str) -> list[int]:
        """Up to one more id than is ever listed."""
        wanted, start = key.encode(_ENCODING), 0
        ids: list[int] = []
        while len(ids) <= _MOST_LISTED and (found := self._text.find(wanted, start)) >= 0:
            row = bisect_right(self._ends, found)
            ids.append(self._ids[row])
            start = self._ends[row]
        return ids


_copies: dict[int, _Copy] = {}
_copying = threading.Lock()


def shortlist(corpus: Corpus, key: str) -> set[int] | None:
    """The ids of all the corpus's pairs that may hold a folded query, or None if they are many."""
    copy = _copy_of(corpus)
    revised = corpus.revisions.filter(created_at__gte=copy.made_at - _SETTLING_TIME)
    revised = revised.exclude(pair__document__in=hidden_documents())
    ids = [*copy.holding(key), *revised.values_list("pair", flat=True)]
    return set(ids) if len(ids) <= _MOST_LISTED else None


def _copy_of(corpus: Corpus) -> _Copy:
    documents = list(corpus.documents.filter(is_hidden=False).values_list("pk", "created_at"))
    with _copying:
        copy = _copies.pop(corpus.pk, None)
        if not copy or copy.documents != documents or timezone.now() - copy.made_at > _LIFETIME:
            copy = _Copy(corpus, documents)
        _copies[corpus.pk] = copy
        if len(_copies) > _CORPORA_KEPT:
            del _copies[next(iter(_copies))]
        return copy
