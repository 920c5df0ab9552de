"""Keeping entries up with the phrase links, by recounting only the keys that changed.

Links change through a revision, or when a document comes or goes. Every reader calls
`catch_up` first, so nobody sees an old entry and a save pays nothing for the dictionary.
Recounting a key twice does no harm, which lets processes overlap or be killed halfway.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from corpus_app.bulk import batches, insert_rows, short_transaction
from corpus_app.models import Corpus, PhraseLink, Revision, State
from corpus_app.text.pairs import Pair, entry_key, groups
from corpus_app.text.phrases import plain
from corpus_app.text.units import is_punctuation
from translate_app.dictionary.keys import KEY_COLUMNS, classify, entry_search_key
from translate_app.models import Entry, Tally

# PostgreSQL may commit a revision after one with a higher id, but never this much later.
_SETTLING_TIME = timedelta(minutes=5)


class _Figures(NamedTuple):
    entry_class: str
    linked: int
    unlinked: int


def catch_up(corpus: Corpus) -> Tally:
    tally, _ = Tally.objects.get_or_create(corpus=corpus)
    documents = list(corpus.documents.filter(is_hidden=False).values_list("pk", flat=True))
    settled_before = timezone.now() - _SETTLING_TIME
    later = corpus.revisions.filter(pk__gt=tally.settled_revision)
    times = dict(later.values_list("pk", "created_at"))
    revisions = times.keys() - set(tally.recent_revisions)
    settled = max((pk for pk in times if times[pk] < settled_before), default=0)
    if documents == tally.documents and not revisions and not settled:
        return tally

    stored = Tally.objects.filter(pk=tally.pk)
    if documents != tally.documents:
        stored.update(documents=None)
    for side, keys in enumerate(_changed_keys(corpus, tally.documents, documents, revisions)):
        for batch in batches(sorted(keys - {""})):
            _recount(corpus, side, batch)
    stored.update(
        documents=documents,
        settled_revision=settled or tally.settled_revision,
        recent_revisions=[pk for pk in times if pk > settled],
    )
    return stored.get()


def _changed_keys(
    corpus: Corpus, counted: list[int] | None, documents: list[int], revisions: set[int]
) -> Iterator[set[str]]:
    """For each side, every key whose links may differ from what was counted."""
    links = PhraseLink.objects.of(corpus)
    if not counted or not set(counted) <= set(documents):
        for side, column in enumerate(KEY_COLUMNS):
            entries = Entry.objects.filter(corpus=corpus, side=side)
            yield _distinct(links, column) | _distinct(entries, "key")
        return
    added = PhraseLink.objects.filter(pair__document__in=set(documents) - set(counted))
    works = list(_reviewed_versions(revisions))
    for column, pairs in zip(KEY_COLUMNS, (works, map(Pair.turned, works)), strict=True):
        yield _distinct(added, column) | {key for pair in pairs for key in _source_keys(pair)}


def _distinct(rows: QuerySet[PhraseLink] | QuerySet[Entry], column: str) -> set[str]:
    # Not DISTINCT: PostgreSQL underestimates the keys, and took over a minute for two million rows.
    return set(rows.values_list(column, flat=True).iterator(chunk_size=20_000))


def _reviewed_versions(revisions: Iterable[int]) -> Iterator[Pair]:
    """Each form in which the revised pairs have ever been in the dictionary."""
    for batch in batches(revisions):
        pairs = Revision.objects.filter(pk__in=batch).values("pair")
        for revision in Revision.objects.filter(pair__in=pairs, state=State.REVIEWED):
            yield revision.work


def _source_keys(pair: Pair) -> list[str]:
    linked = [entry_key(pair.source, group.source) for group in groups(pair.links)]
    return [*linked, *map(plain, pair.source)]


def _recount(corpus: Corpus, side: int, keys: list[str]) -> None:
    own, other = KEY_COLUMNS[side], KEY_COLUMNS[1 - side]
    links = PhraseLink.objects.of(corpus).filter(**{f"{own}__in": keys})
    entries = Entry.objects.filter(corpus=corpus, side=side, key__in=keys)
    with short_transaction():
        # Locked before the links are read, so that an older count never replaces a newer one.
        tally = Tally.objects.select_for_update().get(corpus=corpus)
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for key, translation, count in links.values_list(own, other).annotate(count=Count("*")):
            found[key][translation] = count

        totals = Counter(tally.totals.get(str(side), {}))
        before = entries.values_list("entry_class", "count", "unlinked_count")
        totals.subtract(_totals(_Figures(*row) for row in before))
        entries.delete()
        totals.update(_totals(_insert_entries(corpus, side, found)))
        tally.totals[str(side)] = totals
        tally.save(update_fields=["totals"])


def _insert_entries(corpus: Corpus, side: int, found: dict[str, dict[str, int]]) -> list[_Figures]:
    rows, all_figures = [], []
    for key, counts in found.items():
        unlinked = counts.pop("", 0)
        entry_class = classify(key, list(counts)).value if counts else ""
        figures = _Figures(entry_class, sum(counts.values()), unlinked)
        translations = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        text = json.dumps(translations, ensure_ascii=False)
        folded = entry_search_key(key)
        rows.append((corpus.pk, side, key, folded, is_punctuation(key), text, *figures))
        all_figures.append(figures)
    columns = "corpus side key search_key is_punctuation translations"
    insert_rows(Entry, [*columns.split(), "entry_class", "count", "unlinked_count"], rows)
    return all_figures


def _totals(entries: Iterable[_Figures]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for entry_class, linked, unlinked in entries:
        if linked:
            totals[entry_class] += 1
            totals["distinct"] += 1
            totals["running"] += linked
        if unlinked:
            totals["distinct_unlinked"] += 1
            totals["running_unlinked"] += unlinked
    return totals
