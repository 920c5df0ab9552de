"""Listing the pairs whose sides differ in negation, numbers or polarity, in the background."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import F, QuerySet

from alignment_app.models import Difference
from corpus_app.db.bulk import batches, short_transaction
from corpus_app.db.digests import digest
from corpus_app.learning.arrays import Ints, hash_rows
from corpus_app.learning.storage import Storable
from corpus_app.models import Audience, Corpus, Document, SentencePair
from corpus_app.polarity.lexicons import lexicons_of, polarity_words
from corpus_app.text.meaning.differences import difference
from corpus_app.text.meaning.polarity import Lexicon
from corpus_app.training.store import ModelStore
from corpus_app.words.meaning import sentences_of
from corpus_app.words.training import converters


@dataclass
class _Checked(Storable):
    """What the list was made from, so that the next run checks only what has changed."""

    settings: str  # a digest of the languages, the lexicons and whether there is a converter
    versions: Ints  # (pairs, 2): id and version


# A new number has every pair checked again, so raise it when the rules change.
_checked = ModelStore("differences-1", _Checked.from_arrays)


def differences(corpus: Corpus) -> QuerySet[Difference]:
    """In the corpus's order, without those that were dismissed or have been edited since."""
    rows = Difference.objects.filter(corpus=corpus, is_dismissed=False, version=F("pair__version"))
    rows = rows.exclude(pair__document__in=Document.objects.hidden())
    return rows.select_related("pair").order_by("pair__position")


def dismiss_difference(pair: SentencePair, version: int) -> None:
    """Only for the version that the person saw. If the pair has changed, it stays listed."""
    differences(pair.corpus).filter(pair=pair, version=version).update(is_dismissed=True)


def refresh(corpus: Corpus) -> None:
    pairs = SentencePair.objects.of(corpus).usable().order_by().values_list("pk", "version")
    versions = np.fromiter(pairs.iterator(), (np.int64, 2))
    versions = versions[np.argsort(versions[:, 0])]
    settings = digest([corpus.languages, polarity_words(corpus), bool(converters.newest(corpus))])
    last = _checked.current(corpus)
    unchanged = np.zeros(len(versions), bool)
    if last and last.model.settings == settings:
        unchanged = np.isin(hash_rows(*versions.T), hash_rows(*last.model.versions.T))
    listed = Difference.objects.filter(corpus=corpus).values_list("pair", flat=True)
    no_longer_usable = np.setdiff1d(list(listed), versions[:, 0]).tolist()
    lexicons = lexicons_of(corpus, Audience.MEMBERS)
    for ids in batches(versions[~unchanged, 0].tolist() + no_longer_usable):
        _check(corpus, ids, lexicons)
    stamp = settings, hashlib.sha256(versions.tobytes()).hexdigest()
    _checked.update(corpus, [stamp], lambda: _Checked(settings, versions))
    _checked.unload(corpus)


def _check(corpus: Corpus, ids: list[int], lexicons: Sequence[Lexicon]) -> None:
    pairs = SentencePair.objects.filter(pk__in=ids).usable()
    rows = list(pairs.values_list("source", "target", "pk", "version"))
    sides = [
        sentences_of(corpus, n, [row[:2][n] for row in rows], Audience.MEMBERS) for n in (0, 1)
    ]
    new = [
        Difference(corpus=corpus, pair_id=pk, version=version, kind=found.kind, words=found.words)
        for (_, _, pk, version), *pair in zip(rows, *sides, strict=True)
        if (found := difference(pair, corpus.profiles, lexicons))
    ]
    old = Difference.objects.filter(pair__in=ids)
    with short_transaction():
        # A dismissal holds for as long as the reason is the same.
        known = list(old.select_for_update().values_list("pair", "words", "is_dismissed"))
        for row in new:
            row.is_dismissed = (row.pair_id, row.words, True) in known
        old.delete()
        Difference.objects.bulk_create(new)
