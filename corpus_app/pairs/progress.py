"""How far the work on a corpus has come."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count

from corpus_app.models import Corpus, Document, SentencePair
from corpus_app.pairs.states import STATES, Stage, Task, states_in


@dataclass
class Progress:
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def to_align(self) -> int:
        """What the editor's queue holds, for one person or another."""
        return sum(self.counts[s] for s, place in STATES.items() if place.task == Task.ALIGN)

    @property
    def excluded(self) -> int:
        return self._count(Stage.EXCLUDED)

    @property
    def in_review(self) -> int:
        return self._count(Stage.IN_REVIEW)

    @property
    def total(self) -> int:
        return self.counts.total() - self._count(Stage.GONE)

    @property
    def usable(self) -> int:
        return self._count(Stage.TO_ALIGN, Stage.IN_REVIEW, Stage.REVIEWED)

    @property
    def done(self) -> int:
        return self._count(Stage.REVIEWED, Stage.EXCLUDED)

    def _count(self, *stages: Stage) -> int:
        return sum(self.counts[state] for state in states_in(*stages))


def by_document(corpus: Corpus) -> list[tuple[Document, Progress]]:
    documents = corpus.documents.shown()
    progress: defaultdict[int, Progress] = defaultdict(Progress)
    pairs = SentencePair.objects.filter(document__in=documents)
    for document_id, state, count in pairs.values_list("document", "state").annotate(n=Count("*")):
        progress[document_id].counts[state] = count
    return [(document, progress[document.pk]) for document in documents]


def summed(documents: Iterable[tuple[Document, Progress]]) -> Progress:
    return Progress(sum((progress.counts for _, progress in documents), Counter()))
