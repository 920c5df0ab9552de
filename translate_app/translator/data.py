"""What a translator learns from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from corpus_app.glossary.terms import terms_of
from corpus_app.models import Audience, Corpus, PairQuerySet, SentencePair, State
from corpus_app.text.pairs import Pair
from corpus_app.text.proposals import StoredPair


class Material(NamedTuple):
    reviewed: list[Pair]
    unreviewed: list[StoredPair]
    documents: list[int]
    # From outside: (source, target), and the ids of the glossaries that gave them.
    terms: Sequence[tuple[str, str]] = ()
    glossaries: Sequence[int] = ()


def teaching_pairs(corpus: Corpus, audience: Audience) -> PairQuerySet:
    """The pairs behind the translator that members get, or the one that visitors get."""
    pairs = SentencePair.objects.of(corpus).written_by_people()
    if audience is Audience.VISITORS:
        return pairs.reviewed().publishable()
    if corpus.translator_includes_unreviewed:
        return pairs.usable().exclude(state__in=[State.FLAGGED, State.RETURNED])
    return pairs.reviewed()


def teaching_material(corpus: Corpus, audience: Audience) -> Material:
    """The pairs and the outside terms behind the members' translator, or the visitors'."""
    terms = terms_of(corpus, audience)
    rows = list(terms.values_list("glossary", "source", "target"))
    return read_material(teaching_pairs(corpus, audience))._replace(
        terms=list(dict.fromkeys((source, target) for _, source, target in rows)),
        glossaries=sorted({glossary for glossary, _, _ in rows}),
    )


def read_material(pairs: PairQuerySet) -> Material:
    """One query, so that a pair confirmed meanwhile is neither missed nor read twice."""
    rows = pairs.values_list("state", "document", "source", "target", "links")
    reviewed, unreviewed, documents = [], [], set()
    # Phrases and links recur. Holding each once takes a third of the memory.
    held: dict[Any, Any] = {}

    def shared(items: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(map(held.setdefault, items, items))

    for state, document, source, target, links in rows.iterator():
        pair = Pair(shared(source), shared(target), shared([*map(tuple, links or ())]))
        if state == State.REVIEWED:
            reviewed.append(pair)
        elif source and target:
            unreviewed.append(StoredPair(*pair[:2], None if links is None else pair.links))
        documents.add(document)
    return Material(reviewed, unreviewed, sorted(documents))
