"""Training a corpus's translators: one for its members and, where needed, one for visitors."""

from collections.abc import Sequence
from functools import cache

from alignment_app import training as alignment_training
from alignment_app.proposals import aligners, proposed_links
from corpus_app.models import Corpus, TrainedModel
from corpus_app.text.pairs import Pair
from translate_app.dictionary import new_terms
from translate_app.dictionary.counting import catch_up
from translate_app.engine.translator import Translator, train_both
from translate_app.material import Material, teaching_material
from translate_app.translators import Stores, for_members, for_visitors, may_be_public


def retrain(corpus: Corpus) -> None:
    """The background job's step. Does little when the corpus has not changed."""
    # Here, so that the first visit to the dictionary after an import has nothing left to count.
    catch_up(corpus)
    new_terms.refresh(corpus)
    _train_translators(corpus)


def train_now(corpus: Corpus) -> TrainedModel:
    """For commands, which cannot count on a background job having trained the aligner."""
    if corpus.translator_includes_unreviewed:
        alignment_training.retrain(corpus)
    return _train_translators(corpus)


def _train_translators(corpus: Corpus) -> TrainedModel:
    record = _update(for_members, corpus, teaching_material(corpus))
    if corpus.is_public and not may_be_public(corpus, record):
        _update(for_visitors, corpus, teaching_material(corpus, is_member=False))
    else:
        # Kept, it would come back one day with text that has since been taken out.
        for store in for_visitors:
            while outdated := store.newest(corpus):
                outdated.delete()
                outdated.file.delete(save=False)
    return record


def _update(stores: Stores, corpus: Corpus, material: Material) -> TrainedModel:
    aligner = aligners.newest(corpus) if material.unreviewed else None
    # The aligner stands for its proposals, which are worked out only if training is due.
    data = material, aligner and aligner.data_hash
    facts = {
        "reviewed": len(material.reviewed),
        "unreviewed": len(material.unreviewed),
        "documents": material.documents,
        "terms": len(material.terms),
        "glossaries": material.glossaries,
    }

    @cache
    def both() -> tuple[Translator, Translator]:
        proposed = _with_proposals(corpus, material.unreviewed)
        return train_both(material.reviewed, proposed, material.terms)

    stores[0].update(corpus, data, lambda: both()[0], facts)
    return stores[1].update(corpus, data, lambda: both()[1], facts)


def _with_proposals(corpus: Corpus, pairs: Sequence[Pair]) -> list[Pair]:
    """A draft's links stand in place of a proposal, as they do in the editor."""
    unlinked = [pair for pair in pairs if not pair.links]
    proposals = iter(proposed_links(corpus, unlinked) if unlinked else ())
    return [pair if pair.links else pair._replace(links=next(proposals)) for pair in pairs]
