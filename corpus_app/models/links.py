from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db import models

from corpus_app.db.bulk import insert_rows
from corpus_app.models.corpora import Corpus
from corpus_app.models.documents import Document
from corpus_app.models.pairs import SentencePair
from corpus_app.text.languages import Profile, Profiles
from corpus_app.text.pairs import Pair, entry_key, entry_label, entry_spelling, groups, has_letters
from corpus_app.text.phrases import Phrases

# Two keys of four-byte characters must fit PostgreSQL's index row of 2,704 bytes.
MAX_KEY_LENGTH = 300

# A pair may hold several sentences, or a quoted one. Each begins after one of these marks.
_BEFORE_A_SENTENCE = frozenset('.!?:"“「『。！？：')


class LinkFields(NamedTuple):
    """The fields of a `PhraseLink` that come from the text. Tuples of them sort by their keys."""

    source_key: str
    target_key: str
    source_spelling: str
    target_spelling: str
    opens_with_capital: bool


# The fields, and the id of the pair.
LinkRow = tuple[LinkFields, int]


class PhraseLinkQuerySet(models.QuerySet["PhraseLink"]):
    def of(self, corpus: Corpus) -> "PhraseLinkQuerySet":
        return self.filter(corpus=corpus).exclude(document__in=Document.objects.hidden())

    def lock(self) -> set[int]:
        """Gives their ids. Always in one order, so that two transactions cannot deadlock."""
        return set(self.select_for_update().order_by("pk").values_list("pk", flat=True))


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
    # As written in this pair. Empty where that is the same as the key.
    source_spelling = models.TextField(blank=True, default="")
    target_spelling = models.TextField(blank=True, default="")
    # One side opens a sentence with a capital, which says little about how it is usually spelled.
    opens_with_capital = models.BooleanField(default=False)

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
        return " → ".join(map(entry_label, self.spellings))

    @property
    def spellings(self) -> tuple[str, str]:
        return self.source_spelling or self.source_key, self.target_spelling or self.target_key


def link_rows(pair_id: int, work: Pair, profiles: Profiles) -> list[LinkRow]:
    """What `insert_links` takes."""
    return [(fields, pair_id) for fields in link_fields(work, profiles)]


def insert_links(corpus_id: int, document_id: int, rows: Iterable[LinkRow]) -> None:
    insert_rows(
        PhraseLink,
        [*LinkFields._fields, "pair", "document", "corpus"],
        [(*fields, pair_id, document_id, corpus_id) for fields, pair_id in rows],
    )


def link_fields(pair: Pair, profiles: Profiles) -> Iterator[LinkFields]:
    """One for each group of a reviewed pair, and one for each phrase that has no counterpart."""
    sides = [(group.source, group.target) for group in groups(pair.links)]
    linked_sources = {source for source, _ in pair.links}
    linked_targets = {target for _, target in pair.links}
    sides += [((s,), ()) for s in range(len(pair.source)) if s not in linked_sources]
    sides += [((), (t,)) for t in range(len(pair.target)) if t not in linked_targets]
    for sources, targets in sides:
        source_key, source_spelling = _key_and_spelling(pair.source, sources, profiles[0])
        target_key, target_spelling = _key_and_spelling(pair.target, targets, profiles[1])
        if max(len(source_key), len(target_key)) <= MAX_KEY_LENGTH:
            opens = _opens_with_capital(pair.source, sources) or _opens_with_capital(
                pair.target, targets
            )
            yield LinkFields(source_key, target_key, source_spelling, target_spelling, opens)


def _key_and_spelling(
    phrases: Phrases, positions: Sequence[int], profile: Profile
) -> tuple[str, str]:
    key = entry_key(phrases, positions, profile)
    spelling = entry_spelling(phrases, positions, profile) if has_letters(key) else key
    return key, "" if spelling == key else spelling


def _opens_with_capital(phrases: Phrases, positions: Sequence[int]) -> bool:
    if not positions or not phrases[first := positions[0]][:1].isupper():
        return False
    return first == 0 or phrases[first - 1][-1:] in _BEFORE_A_SENTENCE
