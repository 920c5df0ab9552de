"""Training a corpus's translators: one for its members and, where needed, one for visitors."""

import gc
from functools import cache, partial

from alignment_app.proposals import training as alignment_training
from alignment_app.proposals.links import aligners
from corpus_app.db.bulk import batches
from corpus_app.learning.heap import trim_heap
from corpus_app.models import Audience, Corpus, TrainedModel
from corpus_app.pairs.proposals import linked
from corpus_app.words.training import retrain_converter
from translate_app.dictionary import new_terms
from translate_app.dictionary.counting import catch_up
from translate_app.engine.train.heap import empty_caches
from translate_app.engine.train.trainer import TranslatorTrainer
from translate_app.engine.translator import Translator
from translate_app.translator.data import training_data
from translate_app.translator.store import latest_changes, may_be_public, store_of


def retrain(corpus: Corpus) -> None:
    """The background job's step. Does little when the corpus has not changed."""
    # Here, so that the first visit to the dictionary after an import has nothing left to count.
    catch_up(corpus)
    new_terms.refresh(corpus)
    _train_translators(corpus)


def train_now(corpus: Corpus) -> TrainedModel:
    """For commands, which cannot count on a background job having trained the other models."""
    retrain_converter(corpus)
    if corpus.translator_includes_unreviewed or corpus.documents.shown().chosen_to_teach().exists():
        alignment_training.retrain(corpus)
    return _train_translators(corpus)


def _train_translators(corpus: Corpus) -> TrainedModel:
    # Listed before the pairs are read, so the new translators are sure to be without them.
    retractions = list(corpus.retractions.values_list("pk", flat=True))
    record = _update(corpus, Audience.MEMBERS)
    if corpus.is_public and not may_be_public(corpus, record):
        _update(corpus, Audience.VISITORS)
    else:
        # Kept, it would come back one day with text that has since been taken out.
        for side in 0, 1:
            store_of(side, Audience.VISITORS).clear(corpus)
    for batch in batches(retractions):
        corpus.retractions.filter(pk__in=batch).delete()
    return record


def _release_memory(corpus: Corpus) -> None:
    """Python cannot give back the memory of the last training while a few of its objects live.

    They are in the aligner, which is read again if need be, in caches and in free lists.
    """
    aligners.unload(corpus)
    empty_caches()
    gc.collect()
    trim_heap()


def _update(corpus: Corpus, audience: Audience) -> TrainedModel:
    _release_memory(corpus)
    changes = latest_changes(corpus)
    training = training_data(corpus, audience)
    aligner = aligners.newest(corpus) if training.unreviewed else None
    # The aligner stands for its proposals, which are worked out only if training is due.
    data = corpus.languages, *training, [aligner and aligner.data_hash]
    facts = {
        "reviewed": len(training.reviewed),
        "unreviewed": len(training.unreviewed),
        "reference": len(training.reference),
        "starter": len(training.starter),
        "unreviewed_documents": training.unreviewed_documents,
        "documents": training.documents,
        "terms": len(training.terms),
        "glossaries": training.glossaries,
        "writings": training.writings,
        "changes": changes,
    }

    @cache
    def trainer() -> TranslatorTrainer:
        return TranslatorTrainer(
            corpus.languages,
            training.reviewed,
            linked(corpus, training.unreviewed),
            training.terms,
            training.reference,
            training.starter,
        )

    def train(side: int) -> Translator:
        return Translator(trainer().train(side))

    for side in 0, 1:
        store = store_of(side, audience)
        record = store.update(corpus, data, partial(train, side), facts)
        store.add_facts(record, changes=changes)
    return record
