"""How far the work on a corpus has come."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet

from corpus_app.models import Corpus, Document, SentencePair
from corpus_app.pairs.states import STATES, Stage, Task, states_in

_DOCUMENTS_A_PAGE = 50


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


def of_corpus(corpus: Corpus) -> Progress:
    pairs = SentencePair.objects.of(corpus).order_by()
    return Progress(Counter(dict(pairs.values_list("state").annotate(n=Count("*")))))


def by_document(documents: Collection[Document]) -> list[tuple[Document, Progress]]:
    """`documents` is a list or a query."""
    progress: defaultdict[int, Progress] = defaultdict(Progress)
    pairs = SentencePair.objects.filter(document__in=documents)
    for document_id, state, count in pairs.values_list("document", "state").annotate(n=Count("*")):
        progress[document_id].counts[state] = count
    return [(document, progress[document.pk]) for document in documents]


def page_of(
    documents: QuerySet[Document], number: str | None, size: int = _DOCUMENTS_A_PAGE
) -> tuple[Page[Document], list[tuple[Document, Progress]]]:
    page = Paginator(documents, size).get_page(number)
    return page, by_document(list(page))
