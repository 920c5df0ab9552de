"""Making some keys' entries afresh from the phrase links, and keeping the totals in step."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count

from corpus_app.db.bulk import insert_rows, short_transaction
from corpus_app.models import Corpus, PhraseLink
from corpus_app.text.pairs import has_letters
from corpus_app.text.units import is_punctuation
from translate_app.dictionary.classes import classify
from translate_app.dictionary.keys import (
    KEY_COLUMNS,
    SPELLING_COLUMNS,
    entry_search_key,
    usual_spellings,
)
from translate_app.models import Entry, Tally


class _Figures(NamedTuple):
    entry_class: str
    linked: int
    unlinked: int


def recount(corpus: Corpus, side: int, keys: list[str]) -> None:
    """Doing this twice does no harm, which lets processes overlap or be killed halfway."""
    own, other = KEY_COLUMNS[side], KEY_COLUMNS[1 - side]
    links = PhraseLink.objects.of(corpus).filter(**{f"{own}__in": keys})
    # Spellings are not in the index, so they are read only for keys that can have several.
    lettered = PhraseLink.objects.of(corpus).filter(**{f"{own}__in": [*filter(has_letters, keys)]})
    uses = lettered.values_list(own, SPELLING_COLUMNS[side], "opens_with_capital")
    entries = Entry.objects.filter(corpus=corpus, side=side, key__in=keys)
    with short_transaction():
        # Locked before the links are read, so that an older count never replaces a newer one.
        tally = Tally.objects.select_for_update().get(corpus=corpus)
        found: dict[str, dict[str, int]] = defaultdict(dict)
        for key, translation, count in links.values_list(own, other).annotate(count=Count("*")):
            found[key][translation] = count
        spellings = usual_spellings(uses.annotate(count=Count("*")))

        totals = Counter(tally.totals.get(str(side), {}))
        before = entries.values_list("entry_class", "count", "unlinked_count")
        totals.subtract(_totals(_Figures(*row) for row in before))
        entries.delete()
        totals.update(_totals(_insert_entries(corpus, side, found, spellings)))
        tally.totals[str(side)] = totals
        tally.save(update_fields=["totals"])


def _insert_entries(
    corpus: Corpus, side: int, found: dict[str, dict[str, int]], spellings: dict[str, str]
) -> list[_Figures]:
    rows, all_figures = [], []
    for key, counts in found.items():
        unlinked = counts.pop("", 0)
        entry_class = classify(key, list(counts)).value if counts else ""
        figures = _Figures(entry_class, sum(counts.values()), unlinked)
        translations = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
        text = json.dumps(translations, ensure_ascii=False)
        spelling = spellings.get(key, key)
        folded = entry_search_key(spelling, corpus.profiles[side])
        rows.append((corpus.pk, side, key, spelling, folded, is_punctuation(key), text, *figures))
        all_figures.append(figures)
    columns = "corpus side key spelling search_key is_punctuation translations"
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
