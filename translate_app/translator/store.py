"""A corpus's stored translators, and which of them a person may use."""

from functools import cache
from typing import NamedTuple

from corpus_app.glossary.terms import glossaries_of
from corpus_app.models import Corpus, TrainedModel
from corpus_app.training.store import ModelStore
from translate_app.engine.translator import Translator


@cache
def store_of(side: int, *, is_public: bool) -> ModelStore[Translator]:
    """Of the translators from `side`.

    The public ones exist only while the members' translator has seen text that visitors may not.
    """
    prefix = "public-" if is_public else ""
    return ModelStore(f"{prefix}translator-1-{side}", Translator.from_arrays)


class Served(NamedTuple):
    translator: Translator
    record: TrainedModel

    @property
    def has_learned(self) -> bool:
        return any(self.record.facts.get(kind) for kind in ("reviewed", "unreviewed", "terms"))


def translator_for(corpus: Corpus, side: int, *, is_member: bool = True) -> Served | None:
    """The newest translator from `side`, or None until a fitting one is trained."""
    for is_public in [False] if is_member else [False, True]:
        store = store_of(side, is_public=is_public)
        record = store.newest(corpus)
        if record and (is_member or may_be_public(corpus, record)):
            try:
                return Served(store.load(record), record)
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
