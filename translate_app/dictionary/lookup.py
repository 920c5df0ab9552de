"""Finding entries, and what the dictionary's pages say about them."""

from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, Value, When
from django.db.models.functions import Length

from corpus_app.db.paging import ById
from corpus_app.models import Corpus
from corpus_app.text.languages import Profiles
from corpus_app.text.search import fold, stretches
from corpus_app.text.units import is_punctuation
from translate_app.dictionary.keys import entry_search_key
from translate_app.models import Entry, EntryClass, Tally

# A filter beside the six classes: phrases that were ever left with no counterpart.
UNLINKED = "unlinked"
_MATCHES_LISTED = 100_000
_TRANSLATIONS_FOLLOWED = 20
_SYNONYMS_A_TRANSLATION = 12


class Share(NamedTuple):
    number: int
    percent: float


class ClassRow(NamedTuple):
    entry_class: EntryClass
    # By side.
    shares: list[Share]


class Synonyms(NamedTuple):
    """Other headwords that have the same translation."""

    translation: str
    keys: list[str]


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
        return ById(_matching(entries, query, corpus.profiles), listed=_MATCHES_LISTED)
    count = "-unlinked_count" if entry_class == UNLINKED else "-count"
    return ById(entries.filter(side=side).order_by(count, "search_key", "pk"))


def _matching(entries: QuerySet[Entry], query: str, profiles: Profiles) -> QuerySet[Entry]:
    """The query itself, then the entries that hold it, then those inside it, longest first."""
    # `~` is how the pages write a gap.
    if fold(closed := query.replace("~", " ").replace("～", " "), profiles[0]):
        query = closed
    inside = holds_query = Q()
    for side, profile in enumerate(profiles):
        if not (whole := entry_search_key(query, profile)):
            return entries.none()
        inside |= Q(side=side, search_key__in=stretches(query, profile))
        holds_query |= Q(side=side, search_key__contains=whole)
    rank = Case(When(inside, then=Length("search_key")), default=Value(0))
    group = Case(When(inside & holds_query, then=0), When(holds_query, then=1), default=2)
    return entries.filter(inside | holds_query).order_by(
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


def synonyms(entry: Entry) -> list[Synonyms]:
    keys = [key for key, _ in entry.translations[:_TRANSLATIONS_FOLLOWED]]
    opposite = Entry.objects.filter(corpus_id=entry.corpus_id, side=1 - entry.side, key__in=keys)
    back = dict(opposite.values_list("key", "translations"))
    found = [
        Synonyms(key, [k for k, _ in back.get(key, ()) if k != entry.key][:_SYNONYMS_A_TRANSLATION])
        for key in keys
    ]
    return [group for group in found if group.keys]
