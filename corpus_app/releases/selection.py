"""What a release of some documents would hold and leave out, read from one snapshot."""

import contextlib
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Count
from django.utils.module_loading import import_string
from django.utils.translation import gettext

from corpus_app.exporting import records_of
from corpus_app.formats.records import Record
from corpus_app.models import Corpus, Document, Release, ReleaseState, Revision, SentencePair, State
from corpus_app.releases.splits import digest


class Changes(NamedTuple):
    since: str
    added: int
    changed: int
    removed: int


@dataclass
class Selection:
    # By the pairs' ids, in the corpus's order.
    records: dict[int, Record]
    # Those with pairs in it, and how many.
    documents: list[tuple[Document, int]]
    # How many pairs stay out, by the reason in words.
    left_out: dict[str, int]
    # How many came in as reviewed, and have not been touched since.
    imported_as_reviewed: int
    agreement: list[dict[str, float]]
    people: list[str]

    def digests(self) -> dict[str, str]:
        return {
            str(pk): digest(repr((r.source, r.target, r.links, r.reading)))
            for pk, r in self.records.items()
        }


def select(corpus: Corpus, document_ids: Collection[int]) -> Selection:
    with _snapshot():
        documents = list(corpus.documents.filter(is_hidden=False))
        chosen = [d for d in documents if d.pk in document_ids and d.is_publishable]
        pairs = SentencePair.objects.of(corpus).reviewed().publishable().filter(document__in=chosen)
        counts = dict(pairs.order_by().values_list("document").annotate(Count("pk")))
        authors = Revision.objects.filter(corpus=corpus, pair__in=pairs).values("author")
        return Selection(
            records=dict(records_of(pairs, chosen)),
            documents=[(d, counts[d.pk]) for d in chosen if d.pk in counts],
            left_out=_left_out(corpus, documents, chosen),
            imported_as_reviewed=pairs.filter(version=0).count(),
            agreement=import_string(settings.AGREEMENT_SUMMARY)(corpus),
            people=sorted(
                user.get_full_name() or user.username
                for user in User.objects.filter(pk__in=authors)
            ),
        )


def changes_since_last(corpus: Corpus, digests: dict[str, str]) -> Changes | None:
    last = Release.objects.filter(corpus=corpus, state=ReleaseState.FROZEN).first()
    if last is None:
        return None
    before = last.pair_digests
    kept = digests.keys() & before.keys()
    changed = sum(digests[pk] != before[pk] for pk in kept)
    return Changes(last.name, len(digests) - len(kept), changed, len(before) - len(kept))


def _left_out(corpus: Corpus, documents: list[Document], chosen: list[Document]) -> dict[str, int]:
    by_id = {document.pk: document for document in documents}
    chosen_ids = {document.pk for document in chosen}
    pairs = SentencePair.objects.of(corpus).standing().order_by("state")
    reasons: Counter[str] = Counter()
    for document_id, state, count in pairs.values_list("document", "state").annotate(Count("pk")):
        if not by_id[document_id].is_publishable:
            reasons[gettext("In a document that is not for publication")] += count
        elif document_id not in chosen_ids:
            reasons[gettext("In a document that is not chosen")] += count
        elif state != State.REVIEWED:
            reasons[str(State(state).label)] += count
    return dict(reasons.most_common())


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the same state of the database, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # By hand, because atomic() is set to take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
