"""A corpus's stored translators, and which of them a person may use."""

from typing import NamedTuple

from corpus_app.glossary.terms import glossaries_of
from corpus_app.model_store import ModelStore
from corpus_app.models import Corpus, TrainedModel
from translate_app.engine.translator import Translator

Stores = list[ModelStore[Translator]]

# Each has one store for each side that is translated from.
for_members: Stores = [
    ModelStore(f"translator-1-{side}", Translator.from_arrays) for side in (0, 1)
]
# Filled only while the members' translator has seen text that visitors may not.
for_visitors: Stores = [
    ModelStore(f"public-translator-1-{side}", Translator.from_arrays) for side in (0, 1)
]


class Served(NamedTuple):
    translator: Translator
    record: TrainedModel

    @property
    def has_learned(self) -> bool:
        return any(self.record.facts.get(kind) for kind in ("reviewed", "unreviewed", "terms"))


def translator_for(corpus: Corpus, side: int, *, is_member: bool = True) -> Served | None:
    """The newest translator from `side`, or None until a fitting one is trained."""
    for stores in [for_members] if is_member else [for_members, for_visitors]:
        record = stores[side].newest(corpus)
        if record and (is_member or may_be_public(corpus, record)):
            try:
                return Served(stores[side].load(record), record)
            except FileNotFoundError:
                # Dropped a moment ago, or left out of a backup. Training makes it again.
                continue
    return None


def may_be_public(corpus: Corpus, record: TrainedModel) -> bool:
    """Whether all that a translator saw is reviewed text or glossaries, and publishable now."""
    glossaries = glossaries_of(corpus, is_member=False).values_list("pk", flat=True)
    if not set(record.facts.get("glossaries", ())) <= set(glossaries):
        return False
    publishable = corpus.documents.filter(is_publishable=True).values_list("pk", flat=True)
    return not record.facts["unreviewed"] and set(record.facts["documents"]) <= set(publishable)
