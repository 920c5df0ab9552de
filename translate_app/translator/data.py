"""What a translator learns from."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from django.conf import settings

from corpus_app.corpora.sample import read_starter_pairs
from corpus_app.db.bulk import batches
from corpus_app.formats.records import Spacing, shared
from corpus_app.glossary.terms import terms_of
from corpus_app.learning.glossary import Glossary
from corpus_app.models import (
    Audience,
    Corpus,
    PairQuerySet,
    ReferencePair,
    Revision,
    SentencePair,
    State,
)
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.proposals import StoredPair
from corpus_app.text.readings.writing import Writing, usual_writing
from corpus_app.training.store import is_publishable
from corpus_app.words.layer import Sentence
from corpus_app.words.rewriting import rewritten
from corpus_app.words.training import converters
from translate_app.translator.scripts import (
    has_stray_letters,
    main_writing,
    needs_rewriting,
    writings_of,
)

# With this many pairs of its own, a translator does without the starter's.
_ENOUGH_PAIRS = 20_000
# The kinds of outside text, which stand in a row where a pair's state would.
_TERM, _REFERENCE, _STARTER = _OUTSIDE = "term", "reference", "starter"


class TrainingData(NamedTuple):
    reviewed: list[Pair]
    unreviewed: list[StoredPair]
    reference: list[Pair]
    starter: list[Pair]
    # The ids of the documents that gave unreviewed or reference pairs.
    unreviewed_documents: list[int]
    # The ids of all that taught it, directly or through the converter.
    documents: list[int]
    glossaries: list[int]
    terms: Glossary
    writings: list[Writing | None]  # of each side that is Taiwanese


class _Row(NamedTuple):
    """A pair, or a glossary's term."""

    sides: list[Phrases]
    links: Sequence[Link] | None
    state: str
    origin: tuple[str, int]
    reading: str


def teaching_pairs(corpus: Corpus, audience: Audience) -> PairQuerySet:
    """The pairs behind the translator that members get, or the one that visitors get."""
    pairs = SentencePair.objects.of(corpus).written_by_people()
    if audience is Audience.VISITORS:
        pairs = pairs.publishable()
    elif corpus.translator_includes_unreviewed:
        return pairs.undoubted()
    if chosen := list(corpus.documents.chosen_to_teach().values_list("pk", flat=True)):
        return pairs.reviewed() | pairs.undoubted().filter(document__in=chosen)
    return pairs.reviewed()


def training_data(corpus: Corpus, audience: Audience) -> TrainingData:
    """The pairs and the outside terms behind the members' translator, or the visitors'."""
    terms = terms_of(corpus, audience).values_list("glossary", "source", "target", "reading")
    rows = list(_pair_rows(teaching_pairs(corpus, audience)))
    has_few = len(rows) < _ENOUGH_PAIRS
    rows += _reference_rows(corpus, audience)
    unreviewed_documents = {row.origin[1] for row in rows if row.state != State.REVIEWED}
    rows += (_Row([[s], [t]], None, _TERM, ("glossaries", pk), read) for pk, s, t, read in terms)
    if rows and has_few:
        rows += _starter_rows(corpus)
    origins = {row.origin for row in rows}
    writings: list[Writing | None] = [None, None]
    for side in 0, 1:
        if corpus.profiles[side] is TAIWANESE and rows:
            # Before and after, since another process may replace the converter meanwhile.
            taught = _converter_origins(corpus, audience)
            writings[side], is_proposed = _rewrite(corpus, side, rows, audience)
            if is_proposed:
                origins |= taught | _converter_origins(corpus, audience)
    terms_kept, reference, starter = (
        [Pair(row.sides[0], row.sides[1], row.links or ()) for row in rows if row.state == kind]
        for kind in _OUTSIDE
    )
    return TrainingData(
        *_by_state(rows),
        reference,
        starter,
        sorted(unreviewed_documents),
        sorted(pk for kind, pk in origins if kind == "documents"),
        sorted(pk for kind, pk in origins if kind == "glossaries"),
        list(dict.fromkeys((term.source[0], term.target[0]) for term in terms_kept)),
        writings,
    )


def as_taught(
    corpus: Corpus,
    revisions: Iterable[Revision],
    writings: Sequence[Writing | None],
    audience: Audience,
) -> list[Pair]:
    """The revisions' pairs in the `writings` that a translator already works in."""
    rows = [
        _Row([r.source, r.target], r.links, r.state, ("", 0), r.reading or "") for r in revisions
    ]
    for side, main in enumerate(writings):
        if main:
            own = ((row, usual_writing([" ".join(row.sides[side])])) for row in rows)
            _rewrite_in(main, corpus, side, own, audience)
    return [Pair(row.sides[0], row.sides[1], row.links or ()) for row in rows]


def read_pairs(pairs: PairQuerySet) -> tuple[list[Pair], list[StoredPair]]:
    """The reviewed and the unreviewed ones, as they are written."""
    return _by_state(list(_pair_rows(pairs)))


def _pair_rows(pairs: PairQuerySet) -> Iterator[_Row]:
    """One query, so that a pair confirmed meanwhile is neither missed nor read twice."""
    rows = pairs.values_list("state", "document", "source", "target", "links", "reading")
    # Links recur as phrases do. Holding each once, in tuples, takes a third of the memory.
    held: dict[Link, Link] = {}
    for state, document, source, target, links, reading in rows.iterator():
        kept = None if links is None else tuple(held.setdefault((s, t), (s, t)) for s, t in links)
        sides: list[Phrases] = [tuple(shared(source)), tuple(shared(target))]
        yield _Row(sides, kept, state, ("documents", document), reading)


def _reference_rows(corpus: Corpus, audience: Audience) -> Iterator[_Row]:
    documents = corpus.documents.reference()
    if audience is Audience.VISITORS:
        documents = documents.filter(is_publishable=True).chosen_to_teach()
    elif not corpus.translator_includes_unreviewed:
        documents = documents.chosen_to_teach()
    pairs = ReferencePair.objects.of(corpus).filter(document__in=documents)
    rows = pairs.values_list("document", "source", "target", "reading")
    for document, source, target, reading in rows.iterator():
        sides: list[Phrases] = [tuple(shared(source)), tuple(shared(target))]
        yield _Row(sides, None, _REFERENCE, ("documents", document), reading)


@cache
def starter_pairs() -> list[Pair]:
    return read_starter_pairs(settings.SAMPLE_FILE.parent)


def _starter_rows(corpus: Corpus) -> Iterator[_Row]:
    if {*corpus.profiles} == {TAIWANESE, MANDARIN}:
        for pair in starter_pairs():
            source, target, links = pair if corpus.profiles[0] is TAIWANESE else pair.turned()
            yield _Row([source, target], links, _STARTER, (_STARTER, 0), "")


def _by_state(rows: Sequence[_Row]) -> tuple[list[Pair], list[StoredPair]]:
    reviewed, unreviewed = [], []
    for (source, target), links, state, _, _ in rows:
        if state == State.REVIEWED:
            reviewed.append(Pair(source, target, links or ()))
        elif state not in _OUTSIDE and source and target:
            unreviewed.append(StoredPair(source, target, links))
    return reviewed, unreviewed


def _rewrite(
    corpus: Corpus, side: int, rows: list[_Row], audience: Audience
) -> tuple[Writing, bool]:
    """Put a side of the rows in its main script. Gives that, and whether a model had a part.

    Outside text that cannot be brought wholly into Han is dropped, or answers would mix scripts.
    """
    writings = writings_of([row.sides[side] for row in rows], [row.origin for row in rows])
    # Outside text must not outvote the corpus.
    voters = (
        [usual for usual, row in zip(writings, rows, strict=True) if row.state in states]
        for states in (set(State), {_REFERENCE}, {_TERM})
    )
    main = main_writing(next(filter(None, voters)))
    is_proposed = _rewrite_in(main, corpus, side, zip(rows, writings, strict=True), audience)
    if main.script == "han":
        rows[:] = (
            row
            for row in rows
            if row.state not in _OUTSIDE
            or not has_stray_letters(row.sides[side], row.sides[1 - side])
        )
    return main, is_proposed


def _rewrite_in(
    main: Writing,
    corpus: Corpus,
    side: int,
    rows: Iterable[tuple[_Row, Writing]],
    audience: Audience,
) -> bool:
    """Each row comes with its document's writing. Says whether a model had a part."""
    others = (
        row
        for row, usual in rows
        if needs_rewriting(row.sides[side], usual, main, is_outside=row.state in _OUTSIDE)
    )
    is_proposed = False
    for batch in batches(others):
        sentences = [
            Sentence(row.sides[side], "" if side else row.reading, Spacing.AUTOMATIC)
            for row in batch
        ]
        for row, new in zip(batch, rewritten(corpus, side, sentences, main, audience), strict=True):
            row.sides[side] = tuple(shared(new.phrases))
            is_proposed |= new.is_proposed
    return is_proposed


def _converter_origins(corpus: Corpus, audience: Audience) -> set[tuple[str, int]]:
    """What taught the converter that the audience gets."""
    record = converters.newest(corpus)
    if not record or (audience is Audience.VISITORS and not is_publishable(corpus, record)):
        return set()
    return {(kind, pk) for kind in ("documents", "glossaries") for pk in record.facts[kind]}
