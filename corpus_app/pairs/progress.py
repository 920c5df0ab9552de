"""How far the work on a corpus has come."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count

from corpus_app.models import Corpus, Document, SentencePair, State
from corpus_app.models.pairs import UNUSABLE

DONE = State.REVIEWED, State.BAD_TRANSLATION, State.DEFINITION


@dataclass
class Progress:
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def excluded(self) -> int:
        return self.counts[State.BAD_TRANSLATION] + self.counts[State.DEFINITION]

    @property
    def in_review(self) -> int:
        waiting = State.SUBMITTED, State.RETURNED, State.HALF_DONE, State.DISPUTED
        return sum(self.counts[state] for state in waiting)

    @property
    def total(self) -> int:
        return self.counts.total() - self.counts[State.MERGED]

    @property
    def usable(self) -> int:
        return self.counts.total() - sum(self.counts[state] for state in UNUSABLE)

    @property
    def done(self) -> int:
        return sum(self.counts[state] for state in DONE)


def by_document(corpus: Corpus) -> list[tuple[Document, Progress]]:
    documents = corpus.documents.shown()
    progress: defaultdict[int, Progress] = defaultdict(Progress)
    pairs = SentencePair.objects.filter(document__in=documents)
    for document_id, state, count in pairs.values_list("document", "state").annotate(n=Count("*")):
        progress[document_id].counts[state] = count
    return [(document, progress[document.pk]) for document in documents]


def summed(documents: Iterable[tuple[Document, Progress]]) -> Progress:
    return Progress(sum((progress.counts for _, progress in documents), Counter()))
