"""What a translator learns from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_app.db.bulk import batches
from corpus_app.formats.records import Spacing, shared
from corpus_app.glossary.terms import terms_of
from corpus_app.learning.glossary import Glossary
from corpus_app.models import Audience, Corpus, PairQuerySet, SentencePair, State
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.proposals import StoredPair
from corpus_app.text.readings.writing import Writing
from corpus_app.training.store import is_publishable
from corpus_app.words.layer import Sentence
from corpus_app.words.rewriting import rewritten
from corpus_app.words.training import converters
from translate_app.translator.scripts import main_writing, needs_rewriting, writings_of


class TrainingData(NamedTuple):
    reviewed: list[Pair]
    unreviewed: list[StoredPair]
    # The ids of all that taught it, directly or through the converter.
    documents: list[int]
    glossaries: list[int]
    terms: Glossary
    writings: list[Writing | None]  # of each side that is Taiwanese


class _Row(NamedTuple):
    """A pair or, with no state, a glossary's term."""

    sides: list[Phrases]
    links: Sequence[Link] | None
    state: str
    origin: tuple[str, int]
    reading: str


def teaching_pairs(corpus: Corpus, audience: Audience) -> PairQuerySet:
    """The pairs behind the translator that members get, or the one that visitors get."""
    pairs = SentencePair.objects.of(corpus).written_by_people()
    if audience is Audience.VISITORS:
        return pairs.reviewed().publishable()
    if corpus.translator_includes_unreviewed:
        return pairs.usable().exclude(state__in=[State.FLAGGED, State.RETURNED])
    return pairs.reviewed()


def training_data(corpus: Corpus, audience: Audience) -> TrainingData:
    """The pairs and the outside terms behind the members' translator, or the visitors'."""
    terms = terms_of(corpus, audience).values_list("glossary", "source", "target", "reading")
    rows = [
        *_pair_rows(teaching_pairs(corpus, audience)),
        *(_Row([[s], [t]], None, "", ("glossaries", pk), reading) for pk, s, t, reading in terms),
    ]
    origins = {row.origin for row in rows}
    writings: list[Writing | None] = [None, None]
    for side in 0, 1:
        if corpus.profiles[side] is TAIWANESE and rows:
            # Before and after, since another process may replace the converter meanwhile.
            taught = _converter_origins(corpus, audience)
            writings[side], is_proposed = _rewrite(corpus, side, rows, audience)
            if is_proposed:
                origins |= taught | _converter_origins(corpus, audience)
    return TrainingData(
        *_by_state(rows),
        sorted(pk for kind, pk in origins if kind == "documents"),
        sorted(pk for kind, pk in origins if kind == "glossaries"),
        list(dict.fromkeys((row.sides[0][0], row.sides[1][0]) for row in rows if not row.state)),
        writings,
    )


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


def _by_state(rows: Sequence[_Row]) -> tuple[list[Pair], list[StoredPair]]:
    reviewed, unreviewed = [], []
    for (source, target), links, state, _, _ in rows:
        if state == State.REVIEWED:
            reviewed.append(Pair(source, target, links or ()))
        elif state and source and target:
            unreviewed.append(StoredPair(source, target, links))
    return reviewed, unreviewed


def _rewrite(
    corpus: Corpus, side: int, rows: list[_Row], audience: Audience
) -> tuple[Writing, bool]:
    """Put a side of the rows in its main script. Gives that, and whether a model had a part."""
    writings = writings_of([row.sides[side] for row in rows], [row.origin for row in rows])
    # A large glossary must not outvote the corpus.
    main = main_writing([w for w, row in zip(writings, rows, strict=True) if row.state] or writings)
    others = (
        row
        for row, usual in zip(rows, writings, strict=True)
        if needs_rewriting(row.sides[side], usual, main)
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
    return main, is_proposed


def _converter_origins(corpus: Corpus, audience: Audience) -> set[tuple[str, int]]:
    """What taught the converter that the audience gets."""
    record = converters.newest(corpus)
    if not record or (audience is Audience.VISITORS and not is_publishable(corpus, record)):
        return set()
    return {(kind, pk) for kind in ("documents", "glossaries") for pk in record.facts[kind]}
