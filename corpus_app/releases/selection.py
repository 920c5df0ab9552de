"""What a release of some documents holds, read from one snapshot."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count

from corpus_app.db.snapshots import snapshot
from corpus_app.exports import records_of
from corpus_app.formats.records import Record
from corpus_app.models import Corpus, Document, ReleaseState, Revision, SentencePair
from corpus_app.models.revisions import AUTOMATIC
from corpus_app.pairs import comparisons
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
    # The documents that have pairs in the release, each with their number.
    documents: list[tuple[Document, int]]
    # How many came in as reviewed, and have not been touched since.
    imported_as_reviewed: int
    agreement: list[dict[str, float]]
    people: list[str]

    def keep_columns(self, names: Collection[str]) -> list[str]:
        """Take every other column out of the records. Gives the names that are left."""
        left: set[str] = set()
        for record in self.records.values():
            if cells := record.other_columns:
                record.other_columns = {name: cells[name] for name in names if name in cells}
                left.update(record.other_columns)
        return sorted(left)

    def digests(self) -> dict[str, str]:
        return {
            str(pk): digest(repr((r.source, r.target, r.links, r.reading)) + r.tags)
            for pk, r in self.records.items()
        }


def select(
    corpus: Corpus, document_ids: Collection[int], *, with_people: bool = False
) -> Selection:
    with snapshot():
        chosen = list(corpus.documents.publishable().filter(pk__in=document_ids))
        pairs = SentencePair.objects.of(corpus).reviewed().filter(document__in=chosen)
        counts = dict(pairs.order_by().values_list("document").annotate(Count("pk")))
        changes = Revision.objects.filter(corpus=corpus, pair__in=pairs)
        authors = changes.exclude(action__in=AUTOMATIC).values("author")
        people = User.objects.filter(pk__in=authors) if with_people else ()
        return Selection(
            records=dict(records_of(pairs, chosen)),
            documents=[(d, counts[d.pk]) for d in chosen if d.pk in counts],
            imported_as_reviewed=pairs.filter(version=0).count(),
            agreement=comparisons.summary(corpus),
            people=sorted(user.get_full_name() or user.username for user in people),
        )


def column_names(corpus: Corpus) -> list[str]:
    """The other columns of imported tables, from which an admin chooses for a release."""
    return corpus.documents.publishable().column_names()


def changes_since_last(corpus: Corpus, digests: dict[str, str]) -> Changes | None:
    last = corpus.releases.filter(state=ReleaseState.FROZEN).first()
    if last is None:
        return None
    before = last.pair_digests
    kept = digests.keys() & before.keys()
    changed = sum(digests[pk] != before[pk] for pk in kept)
    return Changes(last.name, len(digests) - len(kept), changed, len(before) - len(kept))
