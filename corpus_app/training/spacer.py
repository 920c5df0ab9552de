"""A corpus's spacer: training it, and respacing the pairs that nobody has opened."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import cast

from django.conf import settings
from django.db.models import Q

from corpus_app.corpora.sample import read_starter_pairs
from corpus_app.db.bulk import batches, update_column
from corpus_app.formats.records import Spacing
from corpus_app.glossary.terms import term_pairs
from corpus_app.models import Corpus, ReferencePair, SentencePair
from corpus_app.models.fields import phrases_text
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.limits import MAX_PHRASES
from corpus_app.text.phrases import Phrases, running_text
from corpus_app.text.spacing.encoder_head import EncoderHead, VectorsOf
from corpus_app.text.spacing.examples import Example, first_language
from corpus_app.text.spacing.probabilities import GapProbabilities
from corpus_app.text.spacing.spacer import Spacer
from corpus_app.training import vectors
from corpus_app.training.store import ModelStore

_spacers = ModelStore("spacer-4", Spacer.from_arrays)
_starter_heads = ModelStore("starter-head-1", EncoderHead.from_arrays)
_SIDES = "source", "target", "source_spacing", "target_spacing"


def spacer_for(corpus: Corpus) -> Spacer:
    trained = _spacers.current(corpus) if corpus.pk else None
    return trained.model if trained else _starter_spacer(corpus.languages)


def trained_spacer_for(corpus: Corpus) -> Spacer:
    """For commands, which may run before any background job has."""
    if _spacers.current(corpus) is None:
        retrain(corpus)
    return spacer_for(corpus)


def gap_probabilities(corpus: Corpus, pairs: Sequence[Example]) -> list[GapProbabilities]:
    """For pairs as they are now spaced, which `example_of` gives for a stored one."""
    spacer = spacer_for(corpus)
    return list(spacer.gap_probabilities(pairs, vectors_for(corpus, spacer)))


def vectors_for(corpus: Corpus, spacer: Spacer) -> VectorsOf | None:
    """The stored vectors, unless the corpus has changed its encoder since the spacer learned."""
    return _stored_vectors(corpus) if corpus.encoder and corpus.encoder == spacer.encoder else None


def example_of(pair: SentencePair) -> Example:
    is_spaced = pair.source_spacing != Spacing.AUTOMATIC, pair.target_spacing != Spacing.AUTOMATIC
    return Example(pair.source, pair.target, *is_spaced, pair.reading)


def retrain(corpus: Corpus) -> dict[int, float]:
    """Gives the confidence in the spacing of each pair that it respaced, by id."""
    pairs = SentencePair.objects.of(corpus).usable().written_by_people()
    rows = pairs.values_list(*_SIDES).iterator()
    # Annotators' spacing goes last, where the spacer is sure to use it.
    examples = [_example(*row) for row in sorted(rows, key=lambda row: Spacing.CONFIRMED in row)]
    reference = [_example(*row) for row in ReferencePair.objects.of(corpus).values_list(*_SIDES)]
    terms = term_pairs(corpus)
    by_side = [source for source, _ in terms], [target for _, target in terms]
    start = _starter_head(corpus)

    def train() -> Spacer:
        spacer = Spacer.train(corpus.languages, examples, by_side, reference)
        head = corpus.encoder and EncoderHead.train(
            corpus.profiles, examples, _stored_vectors(corpus), start
        )
        return replace(spacer, heads=(head,), encoder=corpus.encoder) if head else spacer

    record = _spacers.update(
        corpus, (corpus.languages, examples, reference, terms, vectors.stamp(corpus)), train
    )
    if record.facts.get("is_applied"):
        return {}
    confidences = _respace(corpus, _spacers.load(record))
    _spacers.add_facts(record, is_applied=True)
    return confidences


def _stored_vectors(corpus: Corpus) -> VectorsOf:
    return lambda texts: vectors.stored_vectors(corpus, [[text] for text in texts])


def _starter_head(corpus: Corpus) -> EncoderHead | None:
    """What the corpus's encoder makes of the starter pairs. It takes a minute, so it is kept."""
    if not corpus.encoder or not {TAIWANESE, MANDARIN} & set(corpus.profiles):
        _starter_heads.clear(corpus)
        return None
    first = first_language(corpus.profiles)
    pairs = read_starter_pairs(settings.SAMPLE_FILE.parent)
    examples = [Example(pair[:2][first], pair[:2][1 - first], True, True) for pair in pairs]
    for side in 0, 1:
        vectors.encode(corpus, side, [example[:2][side] for example in examples])
    # An encoder that has failed gives none.
    if vectors.stored_vectors(corpus, [examples[0].source])[0] is None:
        return None
    train = partial(EncoderHead.train, corpus.profiles, examples, _stored_vectors(corpus))
    data = [corpus.encoder], examples
    return _starter_heads.load(
        _starter_heads.update(corpus, data, lambda: cast(EncoderHead, train()))
    )


def _example(source: Phrases, target: Phrases, source_spacing: str, target_spacing: str) -> Example:
    # An automatic side goes as running text, so that respacing it does not count as new data.
    return Example(
        [running_text(source)] if source_spacing == Spacing.AUTOMATIC else source,
        [running_text(target)] if target_spacing == Spacing.AUTOMATIC else target,
        source_is_spaced=source_spacing != Spacing.AUTOMATIC,
        target_is_spaced=target_spacing != Spacing.AUTOMATIC,
    )


def _respace(corpus: Corpus, spacer: Spacer) -> dict[int, float]:
    untouched = SentencePair.objects.of(corpus).filter(was_opened=False, version=0, links=None)
    automatic = untouched.filter(
        Q(source_spacing=Spacing.AUTOMATIC) | Q(target_spacing=Spacing.AUTOMATIC)
    )
    confidences: dict[int, float] = {}
    for batch in batches(list(automatic.values_list("pk", *_SIDES, "reading")), 5000):
        given = [_example(*row[1:-1])._replace(reading=row[-1]) for row in batch]
        respaced = list(spacer.respace(given, vectors_for(corpus, spacer)))
        confidences |= {row[0]: new[2] for row, new in zip(batch, respaced, strict=True)}
        for side, name in enumerate(("source", "target")):
            changed = [
                (phrases_text(new[:2][side]), pk)
                for (pk, *old), new in zip(batch, respaced, strict=True)
                if old[side + 2] == Spacing.AUTOMATIC
                and new[side] != old[side]
                and len(new[:2][side]) <= MAX_PHRASES
            ]
            # Asked again as each row is written: someone may have opened it meanwhile.
            update_column(SentencePair, name, changed, only_if="version = 0 AND NOT was_opened")
    return confidences


@lru_cache(maxsize=8)
def _starter_spacer(languages: tuple[str, str]) -> Spacer:
    return Spacer.train(languages, [])
