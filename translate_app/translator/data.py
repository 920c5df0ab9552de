"""What a translator learns from."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_app.formats.records import shared
from corpus_app.glossary.terms import terms_of
from corpus_app.learning.glossary import Glossary
from corpus_app.models import Audience, Corpus, PairQuerySet, SentencePair, State
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.proposals import StoredPair


class TrainingData(NamedTuple):
    reviewed: list[Pair]
    unreviewed: list[StoredPair]
    documents: list[int]
    terms: Glossary = ()
    glossaries: Sequence[int] = ()  # the ids of those that gave the terms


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
    terms = terms_of(corpus, audience)
    rows = list(terms.values_list("glossary", "source", "target"))
    return read_pairs(teaching_pairs(corpus, audience))._replace(
        terms=list(dict.fromkeys((source, target) for _, source, target in rows)),
        glossaries=sorted({glossary for glossary, _, _ in rows}),
    )


def read_pairs(pairs: PairQuerySet) -> TrainingData:
    """One query, so that a pair confirmed meanwhile is neither missed nor read twice."""
    rows = pairs.values_list("state", "document", "source", "target", "links")
    reviewed, unreviewed, documents = [], [], set()
    # Links recur as phrases do. Holding each once, in tuples, takes a third of the memory.
    held: dict[Link, Link] = {}
    for state, document, source, target, links in rows.iterator():
        kept = tuple(held.setdefault((s, t), (s, t)) for s, t in links or ())
        pair = Pair(tuple(shared(source)), tuple(shared(target)), kept)
        if state == State.REVIEWED:
            reviewed.append(pair)
        elif source and target:
            unreviewed.append(StoredPair(*pair[:2], None if links is None else pair.links))
        documents.add(document)
    return TrainingData(reviewed, unreviewed, sorted(documents))
