"""Training a corpus's translators: one for its members and, where needed, one for visitors."""

import gc
from collections.abc import Sequence
from functools import cache, partial

from alignment_app.proposals import training as alignment_training
from alignment_app.proposals.links import aligners, proposed_links
from corpus_app.models import Corpus, TrainedModel
from corpus_app.text.pairs import Pair
from translate_app.dictionary import new_terms
from translate_app.dictionary.counting import catch_up
from translate_app.engine.train.memory import empty_caches, trim_heap
from translate_app.engine.train.trainer import Trainer
from translate_app.engine.translator import Translator
from translate_app.translator.data import teaching_material
from translate_app.translator.store import may_be_public, store_of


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
    record = _update(corpus, is_public=False)
    if corpus.is_public and not may_be_public(corpus, record):
        _update(corpus, is_public=True)
    else:
        # Kept, it would come back one day with text that has since been taken out.
        for side in 0, 1:
            while outdated := store_of(side, is_public=True).newest(corpus):
                outdated.delete()
                outdated.file.delete(save=False)
    return record


def _release_memory(corpus: Corpus) -> None:
    """Python cannot give back the memory of the last training while a few of its objects live.

    They are in the aligner, which is read again if need be, in caches and in free lists.
    """
    aligners.unload(corpus)
    empty_caches()
    gc.collect()
    trim_heap()


def _update(corpus: Corpus, *, is_public: bool) -> TrainedModel:
    _release_memory(corpus)
    material = teaching_material(corpus, is_member=not is_public)
    aligner = aligners.newest(corpus) if material.unreviewed else None
    # The aligner stands for its proposals, which are worked out only if training is due.
    data = material.digest(), aligner and aligner.data_hash
    facts = {
        "reviewed": len(material.reviewed),
        "unreviewed": len(material.unreviewed),
        "documents": material.documents,
        "terms": len(material.terms),
        "glossaries": material.glossaries,
    }

    @cache
    def trainer() -> Trainer:
        proposed = _with_proposals(corpus, material.unreviewed)
        return Trainer(material.reviewed, proposed, material.terms)

    def train(side: int) -> Translator:
        return Translator(trainer().train(side))

    for side in 0, 1:
        store = store_of(side, is_public=is_public)
        record = store.update(corpus, data, partial(train, side), facts)
    return record


def _with_proposals(corpus: Corpus, pairs: Sequence[Pair]) -> list[Pair]:
    """A draft's links stand in place of a proposal, as they do in the editor."""
    unlinked = [pair for pair in pairs if not pair.links]
    proposals = iter(proposed_links(corpus, unlinked) if unlinked else ())
    return [pair if pair.links else pair._replace(links=next(proposals)) for pair in pairs]
