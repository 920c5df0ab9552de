from collections.abc import Iterable, Iterator

from django.db import models

from corpus_app.db.bulk import insert_rows
from corpus_app.models.corpora import Corpus
from corpus_app.models.documents import Document
from corpus_app.models.pairs import SentencePair
from corpus_app.text.pairs import Pair, entry_key, entry_label, groups

# Two keys of four-byte characters must fit PostgreSQL's index row of 2,704 bytes.
MAX_KEY_LENGTH = 300

# The source key, the target key and the id of the pair.
LinkRow = tuple[str, str, int]


class PhraseLinkQuerySet(models.QuerySet["PhraseLink"]):
    def of(self, corpus: Corpus) -> "PhraseLinkQuerySet":
        return self.filter(corpus=corpus).exclude(document__in=Document.objects.hidden())


class PhraseLink(models.Model):
    """One group of linked phrases in a reviewed pair, under its two dictionary keys.

    Written in the same transaction as the pair, and only while the pair is reviewed.
    A phrase with no counterpart has a row too, with an empty key on the other side.
    """

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(
        Document, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    pair = models.ForeignKey(SentencePair, models.CASCADE, related_name="phrase_links")
    source_key = models.TextField()
    target_key = models.TextField()

    objects = PhraseLinkQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["corpus", "source_key", "target_key", "document"], name="link_from_source"
            ),
            models.Index(
                fields=["corpus", "target_key", "source_key", "document"], name="link_from_target"
            ),
        ]

    def __str__(self) -> str:
        return f"{entry_label(self.source_key)} → {entry_label(self.target_key)}"


def link_rows(pair_id: int, work: Pair) -> list[LinkRow]:
    """What `insert_links` takes. Rows sort by their keys."""
    return [(*keys, pair_id) for keys in link_keys(work)]


def insert_links(corpus_id: int, document_id: int, rows: Iterable[LinkRow]) -> None:
    insert_rows(
        PhraseLink,
        ["source_key", "target_key", "pair", "document", "corpus"],
        [(*row, document_id, corpus_id) for row in rows],
    )


def link_keys(pair: Pair) -> Iterator[tuple[str, str]]:
    """The source key and the target key of each row that a reviewed pair has."""
    sides = [(group.source, group.target) for group in groups(pair.links)]
    linked_sources = {source for source, _ in pair.links}
    linked_targets = {target for _, target in pair.links}
    sides += [((s,), ()) for s in range(len(pair.source)) if s not in linked_sources]
    sides += [((), (t,)) for t in range(len(pair.target)) if t not in linked_targets]
    for sources, targets in sides:
        keys = entry_key(pair.source, sources), entry_key(pair.target, targets)
        if max(map(len, keys)) <= MAX_KEY_LENGTH:
            yield keys
