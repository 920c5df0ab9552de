"""What a translator learns from."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from corpus_app.db.bulk import batches
from corpus_app.glossary.terms import terms_of
from corpus_app.models import Corpus, PairQuerySet, SentencePair, State
from corpus_app.text.pairs import Pair


class Material(NamedTuple):
    reviewed: list[Pair]
    # With the links of a draft, or none.
    unreviewed: list[Pair]
    documents: list[int]
    # From outside: (source, target), and the ids of the glossaries that gave them.
    terms: Sequence[tuple[str, str]] = ()
    glossaries: Sequence[int] = ()

    def digest(self) -> str:
        """Taken in batches, because a large corpus as one string would take much memory."""
        digest = hashlib.sha256()
        fields: tuple[Sequence[object], ...] = self
        for number, rows in enumerate(fields):
            for batch in batches(rows):
                digest.update(json.dumps([number, batch]).encode())
        return digest.hexdigest()


def teaching_pairs(corpus: Corpus, *, is_member: bool = True) -> PairQuerySet:
    """The pairs behind the translator that members get, or the one that visitors get."""
    pairs = SentencePair.objects.of(corpus).written_by_people()
    if not is_member:
        return pairs.reviewed().publishable()
    if corpus.translator_includes_unreviewed:
        return pairs.usable().exclude(state__in=[State.FLAGGED, State.RETURNED])
    return pairs.reviewed()


def teaching_material(corpus: Corpus, *, is_member: bool = True) -> Material:
    """The pairs and the outside terms behind the members' translator, or the visitors'."""
    terms = terms_of(corpus, is_member=is_member)
    rows = list(terms.values_list("glossary", "source", "target"))
    return read_material(teaching_pairs(corpus, is_member=is_member))._replace(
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
            unreviewed.append(pair)
        documents.add(document)
    return Material(reviewed, unreviewed, sorted(documents))
