"""A corpus's stored translators, and which of them an audience may use."""

from functools import cache
from typing import NamedTuple

from corpus_app.glossary.terms import glossaries_of
from corpus_app.models import Audience, Corpus, TrainedModel
from corpus_app.training.store import ModelStore
from translate_app.engine.translator import Translator


@cache
def store_of(side: int, audience: Audience) -> ModelStore[Translator]:
    """Of the translators from `side`.

    Visitors have their own only while the members' translator has seen text that they may not.
    """
    prefix = "public-" if audience is Audience.VISITORS else ""
    return ModelStore(f"{prefix}translator-2-{side}", Translator.from_arrays)


class Served(NamedTuple):
    translator: Translator
    record: TrainedModel

    @property
    def has_learned(self) -> bool:
        return any(self.record.facts.get(kind) for kind in ("reviewed", "unreviewed", "terms"))


def translator_for(corpus: Corpus, side: int, audience: Audience) -> Served | None:
    """The newest translator from `side`, or None until one is trained that the audience may use."""
    stores = [store_of(side, Audience.MEMBERS)]
    if audience is Audience.VISITORS:
        if corpus.retractions.exists():
            return None
        stores.append(store_of(side, audience))
        # Asked before loading too, which spares the memory of a model that is not used.
        stores = [store for store in stores if may_be_public(corpus, store.newest(corpus))]
    for trained in filter(None, (store.current(corpus) for store in stores)):
        if audience is Audience.MEMBERS or may_be_public(corpus, trained.record):
            return Served(*trained)
    return None


def may_be_public(corpus: Corpus, record: TrainedModel | None) -> bool:
    """Whether all that a translator saw is reviewed text or glossaries, and publishable now."""
    if record is None or record.facts["unreviewed"]:
        return False
    sources = {
        "documents": corpus.documents.publishable(),
        "glossaries": glossaries_of(corpus, Audience.VISITORS),
    }
    return all(
        set(record.facts[kind]) <= set(rows.values_list("pk", flat=True))
        for kind, rows in sources.items()
    )
