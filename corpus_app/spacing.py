"""A corpus's spacer: training it, and respacing the pairs that nobody has opened."""

from functools import cache

from corpus_app.bulk import batches, update_column
from corpus_app.formats.records import Spacing
from corpus_app.model_store import ModelStore
from corpus_app.models import Corpus, SentencePair
from corpus_app.models.fields import phrases_text
from corpus_app.sample import sample_records
from corpus_app.text.limits import MAX_PHRASES
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text
from corpus_app.text.spacing.spacer import Example, Spacer

_spacers = ModelStore("spacer-1", Spacer.from_arrays)


def spacer_for(corpus: Corpus) -> Spacer:
    record = _spacers.newest(corpus) if corpus.pk else None
    return _spacers.load(record) if record else _sample_spacer()


def trained_spacer_for(corpus: Corpus) -> Spacer:
    """For commands, which may run before any background job has."""
    if _spacers.newest(corpus) is None:
        retrain(corpus)
    return spacer_for(corpus)


def retrain(corpus: Corpus) -> None:
    rows = SentencePair.objects.of(corpus).usable().written_by_people()
    examples = [
        Example(
            # As running text, so that respacing a side does not count as new data.
            source if source_spacing != Spacing.AUTOMATIC else [running_text(source)],
            target if target_spacing != Spacing.AUTOMATIC else [running_text(target)],
            source_spacing != Spacing.AUTOMATIC,
            target_spacing != Spacing.AUTOMATIC,
        )
        for source, target, source_spacing, target_spacing in rows.values_list(
            "source", "target", "source_spacing", "target_spacing"
        ).iterator()
    ]
    record = _spacers.update(corpus, examples, lambda: Spacer.train(examples, _seed()))
    if not record.facts.get("is_applied"):
        _respace(corpus, _spacers.load(record))
        _spacers.add_facts(record, is_applied=True)


def _respace(corpus: Corpus, spacer: Spacer) -> None:
    untouched = SentencePair.objects.filter(was_opened=False, version=0, links=None)
    for side, (name, other) in enumerate([("source", "target"), ("target", "source")]):
        automatic = untouched.of(corpus).filter(**{f"{name}_spacing": Spacing.AUTOMATIC})
        for batch in batches(list(automatic.values_list("pk", name, other)), 5000):
            texts, others = ([running_text(row[column]) for row in batch] for column in (1, 2))
            changed = [
                (phrases_text(phrases), pk)
                for (pk, old, _), phrases in zip(
                    batch, spacer.space(texts, side, others), strict=True
                )
                if phrases != old and len(phrases) <= MAX_PHRASES
            ]
            # Asked again as each row is written: someone may have opened it meanwhile.
            update_column(SentencePair, name, changed, only_if="version = 0 AND NOT was_opened")


def _seed() -> list[Pair]:
    return [Pair(record.source, record.target, record.links or ()) for record in sample_records()]


@cache
def _sample_spacer() -> Spacer:
    return Spacer.train([], _seed())
