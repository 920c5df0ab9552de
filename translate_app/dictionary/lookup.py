"""Finding entries, and what the dictionary's pages say about them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, Value, When
from django.db.models.functions import Length

from corpus_app.db.bulk import batches
from corpus_app.db.paging import ById
from corpus_app.models import Audience, Corpus
from corpus_app.text.pairs import has_letters, key_of_spaced, phrase_key
from corpus_app.text.search import fold
from corpus_app.text.units import is_punctuation
from corpus_app.words.query import Query
from translate_app.dictionary.keys import entry_search_key
from translate_app.dictionary.scripts import in_other_script
from translate_app.models import Entry, EntryClass, Tally

# A filter beside the six classes: phrases that were ever left with no counterpart.
UNLINKED = "unlinked"
_MATCHES_LISTED = 100_000
_TRANSLATIONS_FOLLOWED = 20
_SYNONYMS_READ = 13


class Share(NamedTuple):
    number: int
    percent: float


class ClassRow(NamedTuple):
    entry_class: EntryClass
    # By side.
    shares: list[Share]


class Headword(NamedTuple):
    key: str
    spelling: str


class Translation(NamedTuple):
    headword: Headword
    times: int


class Synonyms(NamedTuple):
    """Other headwords that have the same translation."""

    translation: Headword
    headwords: list[Headword]


def entry_at(corpus: Corpus, side: int, text: str) -> Entry | None:
    """The entry that an address names, by its key or in any of its spellings."""
    profile = corpus.profiles[side]
    keys = [text, key_of_spaced(text, profile), phrase_key(text, profile)]
    found = Entry.objects.filter(corpus=corpus, side=side, key__in=keys)
    return min(found, key=lambda entry: keys.index(entry.key), default=None)


def with_translations(
    entries: Iterable[Entry], most: int | None = None
) -> list[tuple[Entry, list[Translation]]]:
    """Entries of one corpus with their commonest translations, spelled as their own entries are."""
    listed = [(entry, entry.translations[:most]) for entry in entries]
    if not listed:
        return []
    opposite = [
        _headwords(
            listed[0][0].corpus_id,
            1 - side,
            {key for entry, counts in listed if entry.side == side for key, _ in counts},
        )
        for side in (0, 1)
    ]
    return [
        (entry, [Translation(opposite[entry.side][key], count) for key, count in counts])
        for entry, counts in listed
    ]


def _headwords(corpus_id: int, side: int, keys: set[str]) -> dict[str, Headword]:
    entries = Entry.objects.filter(corpus_id=corpus_id, side=side)
    spellings: dict[str, str] = {}
    for batch in batches(filter(has_letters, keys)):
        spellings.update(entries.filter(key__in=batch).values_list("key", "spelling"))
    return {key: Headword(key, spellings.get(key, key)) for key in keys}


def find_entries(
    corpus: Corpus, side: int, query: str = "", entry_class: str = "", punctuation: bool = False
) -> ById[Entry]:
    """One side's entries, commonest first. A query searches both sides."""
    entries = Entry.objects.filter(corpus=corpus)
    if entry_class == UNLINKED:
        entries = entries.filter(unlinked_count__gt=0)
    else:
        entries = entries.filter(count__gt=0)
        entries = entries.filter(entry_class=entry_class) if entry_class else entries
    if not punctuation and not (query and is_punctuation(query)):
        entries = entries.filter(is_punctuation=False)
    if query:
        return ById(_matching(corpus, entries, query), listed=_MATCHES_LISTED)
    count = "-unlinked_count" if entry_class == UNLINKED else "-count"
    return ById(entries.filter(side=side).order_by(count, "search_key", "pk"))


def _matching(corpus: Corpus, entries: QuerySet[Entry], text: str) -> QuerySet[Entry]:
    """The query itself, then the entries that hold it, then those inside it, longest first."""
    # `~` is how the pages write a gap.
    if fold(closed := text.replace("~", " ").replace("～", " "), corpus.profiles[0]):
        text = closed
    same = inside = holding = Q()
    for side, profile in enumerate(corpus.profiles):
        query = Query(corpus, side, text, Audience.MEMBERS)
        if not (keys := [entry_search_key(spelling, profile) for spelling in query.spellings]):
            return entries.none()
        crossed = in_other_script(query, entries)
        same |= Q(side=side, search_key__in=keys)
        same |= Q(pk__in=[match.entry.pk for match in crossed if match.is_whole])
        for key in keys:
            holding |= Q(side=side, search_key__contains=key)
        holding |= Q(pk__in=[match.entry.pk for match in crossed])
        inside |= Q(side=side, search_key__in=query.keys_inside)
    typed = Q(search_key__in=[entry_search_key(text, profile) for profile in corpus.profiles])
    group = Case(When(typed & same, then=0), When(same, then=1), When(holding, then=2), default=3)
    rank = Case(When(holding, then=Value(0)), default=Length("search_key"))
    return entries.filter(inside | holding).order_by(
        group, rank.desc(), "-count", "side", "search_key", "pk"
    )


def class_table(tally: Tally) -> list[ClassRow]:
    return [
        ClassRow(
            entry_class,
            [
                Share(
                    number := side.get(entry_class, 0), 100 * number / (side.get("distinct") or 1)
                )
                for side in totals(tally)
            ],
        )
        for entry_class in EntryClass
    ]


def totals(tally: Tally) -> list[dict[str, int]]:
    return [tally.totals.get(side, {}) for side in "01"]


def synonyms(entry: Entry, same_word: Iterable[Entry]) -> list[Synonyms]:
    """Without the entries that are the same word, written another way."""
    own = {entry.key, *(each.key for each in same_word)}
    keys = [key for key, _ in entry.translations[:_TRANSLATIONS_FOLLOWED]]
    opposite = Entry.objects.filter(corpus_id=entry.corpus_id, side=1 - entry.side, key__in=keys)
    back = {each.key: (each, found) for each, found in with_translations(opposite, _SYNONYMS_READ)}
    groups = []
    for translation, found in (back[key] for key in keys if key in back):
        if others := [headword for headword, _ in found if headword.key not in own]:
            groups.append(Synonyms(Headword(translation.key, translation.spelling), others))
    return groups
