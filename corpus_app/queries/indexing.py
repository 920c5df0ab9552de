"""Keeping a corpus's word index true. It costs nothing until somebody opens the query page.

Where few pairs have changed, the request itself updates the index. Otherwise the worker does.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import Max, Q
from django.db.models.functions import Length
from django_tasks import task

from corpus_app.db.bulk import batches
from corpus_app.db.digests import digest
from corpus_app.models import Corpus, Glossary, PairQuerySet, SentencePair, State
from corpus_app.models.pairs import POSITION_STEP
from corpus_app.pairs.proposals import linked
from corpus_app.pairs.states import EXCLUDED
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.training import taggers
from corpus_app.syntax.words import shown
from corpus_app.text.pairs import Pair
from corpus_app.text.queries.index import IndexedPair, Row, WordIndex, WordType
from corpus_app.training import loaded
from corpus_app.training.schedule import enqueue_unless_waiting, learning_from
from corpus_app.training.store import ModelStore
from corpus_app.words.layer import Sentence
from corpus_app.worker import queues

# What a request may read anew, in a second or two.
_MOST_PAIRS, _MOST_CHARACTERS = 1000, 40_000
_PAIRS_AT_A_TIME = 1000
# On PostgreSQL, a revision may be committed after some with higher ids.
_REVISIONS_READ_AGAIN = 500
_PROPOSING = Q(kind__regex="^(converter|segmenter|aligner|spacer)")

indexes = ModelStore("word-index-2", WordIndex.from_arrays)


class Marks(NamedTuple):
    """How the corpus stood when an index was made."""

    # Of the models that proposed its words, tags and links, as far as a change in them matters.
    models: str
    # Each one's `update_count`, by its id.
    documents: dict[str, int]
    last_revision: int


@dataclass
class _Kept:
    """A stored index in memory, with the changes since."""

    words: WordIndex
    marks: Marks


_updating = threading.Lock()


def current_index(corpus: Corpus) -> WordIndex | None:
    """With every edit so far. None while the worker is making it."""
    now = _marks(corpus)
    with _updating:
        kept = _kept(corpus)
        index, then = kept.words, kept.marks
        if then.models != now.models:
            if _is_little(SentencePair.objects.of(corpus)):
                index, then = _empty(corpus)[0], Marks(now.models, {}, 0)
            else:
                # Older proposals serve meanwhile.
                enqueue_unless_waiting(update_index, corpus.pk)
        ids, documents = _changes(corpus, index, then, now)
        is_ready = len(ids) <= _MOST_PAIRS and _is_little(_pairs(corpus, ids, documents))
        if is_ready:
            index = _updated(corpus, index, ids, documents)
            then = now._replace(models=then.models)
        else:
            enqueue_unless_waiting(update_index, corpus.pk)
        kept.words, kept.marks = index, then
    return index if is_ready else None


@task(queue_name=queues.TRAINING)
def update_index(corpus_id: int) -> None:
    with learning_from(corpus_id) as corpus:
        if corpus:
            store_index(corpus)


def store_index(corpus: Corpus) -> None:
    now, (index, then) = _marks(corpus), _stored(corpus)
    if then.models != now.models:
        index, then = _empty(corpus)
    ids, documents = _changes(corpus, index, then, now)
    indexes.update(corpus, [now], lambda: _updated(corpus, index, ids, documents), now._asdict())


def _kept(corpus: Corpus) -> _Kept:
    def read() -> tuple[_Kept, int]:
        kept = _Kept(*_stored(corpus))
        return kept, sum(array.nbytes for array in kept.words.to_arrays().values())

    record = indexes.newest(corpus)
    origin = digest([corpus.code, corpus.deletion_count, record and record.file.name])
    return loaded.get(corpus.pk, "word-index-with-changes", origin, read)


def _stored(corpus: Corpus) -> tuple[WordIndex, Marks]:
    stored = indexes.current(corpus)
    # Or it would stay in memory beside the index that grows from it.
    indexes.unload(corpus)
    return (stored.model, Marks(**stored.record.facts)) if stored else _empty(corpus)


def _empty(corpus: Corpus) -> tuple[WordIndex, Marks]:
    return WordIndex.of([], corpus.profiles), Marks("", {}, 0)


def _marks(corpus: Corpus) -> Marks:
    tagger = taggers.newest(corpus)
    documents = corpus.documents.with_reference().values_list("pk", "update_count", "is_reference")
    last = corpus.revisions.aggregate(last=Max("pk", default=0))["last"]
    models = [
        tagger and tagger.data_hash,
        list(corpus.treebanks.values_list("pk", flat=True)),
        list(Glossary.objects.shown().filter(corpus=corpus).order_by("pk").values_list("pk")),
        [pk for pk, _, is_reference in documents if is_reference],
        sorted(set(corpus.trained_models.filter(_PROPOSING).values_list("kind", flat=True))),
        # The other models improve slowly, so it is enough to follow them as the work doubles.
        (corpus.revisions.all()[: 1 << 14].count() // 200).bit_length(),
    ]
    own = {str(pk): updates for pk, updates, is_reference in documents if not is_reference}
    return Marks(digest(models), own, last)


def _changes(
    corpus: Corpus, index: WordIndex, then: Marks, now: Marks
) -> tuple[list[int], list[int]]:
    """The ids of the pairs that have changed, and of the documents to read anew or to drop."""
    documents = {int(pk) for pk, _ in then.documents.items() ^ now.documents.items()}
    if not len(index.rows.pair):
        return [], sorted(documents)
    since = corpus.revisions.filter(pk__gt=then.last_revision - _REVISIONS_READ_AGAIN)
    versions = dict(since.order_by("pk").values_list("pair", "version"))
    rows = np.flatnonzero(np.isin(index.rows.pair, list(versions)))
    known = dict(
        zip(index.rows.pair[rows].tolist(), index.rows.version[rows].tolist(), strict=True)
    )
    changed = {pk for pk, own in versions.items() if own > known.get(pk, -1)}
    # A cut makes room for its new pair by moving those that were cut from the same row before.
    if new := changed - known.keys():
        positions = since.values_list("pair", "pair__position")
        rooms = [position // POSITION_STEP for pk, position in positions if pk in new]
        is_moved = np.isin(index.rows.position // POSITION_STEP, rooms)
        changed.update(index.rows.pair[is_moved].tolist())
    return sorted(changed), sorted(documents)


def _pairs(corpus: Corpus, ids: Sequence[int], documents: Sequence[int]) -> PairQuerySet:
    return SentencePair.objects.of(corpus).filter(Q(pk__in=ids) | Q(document__in=documents))


def _is_little(pairs: PairQuerySet) -> bool:
    lengths = pairs.order_by().values_list(Length("source") + Length("target"), flat=True)
    found = list(lengths[: _MOST_PAIRS + 1])
    return len(found) <= _MOST_PAIRS and sum(found) <= _MOST_CHARACTERS


def _updated(corpus: Corpus, index: WordIndex, ids: list[int], documents: list[int]) -> WordIndex:
    if not (ids or documents):
        return index
    is_kept = ~(np.isin(index.rows.pair, ids) | np.isin(index.rows.document, documents))
    whole = _pairs(corpus, [], documents).values_list("pk", flat=True)
    new = WordIndex.of(_indexed(corpus, list(dict.fromkeys([*whole, *ids]))), corpus.profiles)
    return index.replacing(is_kept, new)


def _indexed(corpus: Corpus, ids: list[int]) -> Iterator[IndexedPair]:
    """A pair that does not count has no words. Its row only keeps its version."""
    analyser = Analyser.current(corpus)
    for batch in batches(ids, _PAIRS_AT_A_TIME):
        counted = []
        for pair in SentencePair.objects.shown().filter(pk__in=batch):
            if pair.state in (*EXCLUDED, State.MERGED) or pair.is_unedited_draft:
                yield IndexedPair(_row(pair), Pair([], []), [[], []])
            else:
                counted.append(pair)
        tags, works = [p.tags for p in counted], linked(corpus, [p.stored for p in counted])
        sides = [analyser.analyse(n, [Sentence.of(p, n) for p in counted], tags) for n in (0, 1)]
        for pair, work, *analyses in zip(counted, works, *sides, strict=True):
            words = [
                [
                    WordType(shown(word), word.han, word.reading, word.counts, tag)
                    for word, tag in zip(own.words, own.tree.tags, strict=True)
                ]
                for own in analyses
            ]
            yield IndexedPair(_row(pair), work, words, pair.other_columns)


def _row(pair: SentencePair) -> Row:
    return Row(pair.pk, pair.version, pair.position, pair.document_id, pair.state == State.REVIEWED)
