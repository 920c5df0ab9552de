"""What joins entries in Han to romanized ones: their readings, and the word layer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Length

from corpus_app.glossary.terms import listed_words
from corpus_app.models import Audience, Corpus, PhraseLink, SentencePair
from corpus_app.text.pairs import GAP, entry_key, groups
from corpus_app.text.readings.matching import join_readings, split_reading
from corpus_app.text.search import units_with_spans
from corpus_app.text.words import given_words, has_han
from corpus_app.words.layer import Sentence
from corpus_app.words.query import Query
from translate_app.models import Entry

# Of an entry's uses, so many are looked through for one that has a reading.
_USES_TRIED = 50
# The shortest entries that might hold a query in another script.
_MOST_READ = 300
_MARKS = ' .,;:!?"“”()'


class Match(NamedTuple):
    entry: Entry
    # The entry is the query itself, and does not merely hold it.
    is_whole: bool
    is_proposed: bool


def readings(corpus: Corpus, entries: Iterable[Entry]) -> dict[int, str]:
    """By entry id: as given in one of its pairs, or else in a word list. Never a proposal."""
    in_han = {entry.pk: entry for entry in entries if not entry.side and has_han(entry.key)}
    if not in_han:
        return {}
    found = _listed_readings(corpus, list(in_han.values()))
    links = PhraseLink.objects.of(corpus).filter(source_key=OuterRef(OuterRef("key")))
    read = SentencePair.objects.filter(pk__in=links.values("pair")[:_USES_TRIED])
    first = Subquery(read.exclude(reading="").order_by("pk").values("pk")[:1])
    pair_of = dict(Entry.objects.filter(pk__in=in_han).values_list("pk", first))
    pairs = SentencePair.objects.in_bulk(filter(None, pair_of.values()))
    for pk, pair_id in pair_of.items():
        if pair_id in pairs and (reading := _reading_in(corpus, pairs[pair_id], in_han[pk].key)):
            found[pk] = reading
    return found


def in_other_script(query: Query, entries: QuerySet[Entry]) -> list[Match]:
    rows = query.in_other_script(entries.filter(side=query.side), "search_key")
    return _matches(query, list(rows.order_by(Length("search_key"), "-count", "pk")[:_MOST_READ]))


def same_word(corpus: Corpus, entry: Entry, reading: str) -> list[Match]:
    """The other entries that are this one in another script, or in variant characters."""
    entries = Entry.objects.filter(corpus=corpus, side=entry.side).exclude(pk=entry.pk)
    query = Query(corpus, entry.side, entry.spelling, Audience.MEMBERS, exact_tones=True)
    found = _matches(query, list(entries.filter(search_key__in=query.keys)))
    if reading:
        spoken = Query(corpus, entry.side, reading, Audience.MEMBERS, exact_tones=True)
        found += _matches(spoken, list(entries.filter(search_key__in=spoken.keys)))
    found += in_other_script(query, entries)
    # Backwards, so that of two matches of one entry the first and surest stays.
    same = {match.entry.pk: match for match in reversed(found) if match.is_whole}
    return sorted(
        (match for match in same.values() if match.entry.key.count(GAP) == entry.key.count(GAP)),
        key=lambda match: (-match.entry.count, match.entry.pk),
    )


def _matches(query: Query, entries: list[Entry]) -> list[Match]:
    known = readings(query.corpus, entries)
    sentences = [Sentence(entry.spelling.split(), known.get(entry.pk, "")) for entry in entries]
    matches = []
    for entry, sentence, found in zip(entries, sentences, query.found_in(sentences), strict=True):
        if found:
            at = [span for _, span in units_with_spans(sentence.phrases)]
            is_whole = bool(at) and (at[0].start, at[-1].end) in found.spans
            matches.append(Match(entry, is_whole, bool(found.proposed)))
    return matches


def _listed_readings(corpus: Corpus, entries: Sequence[Entry]) -> dict[int, str]:
    """Only of a word that the lists read in one way."""
    terms = listed_words(corpus, Audience.MEMBERS).exclude(reading="")
    terms = terms.filter(source_search__in=[entry.search_key for entry in entries])
    listed: dict[str, set[str]] = {}
    for word, reading in terms.values_list("source", "reading"):
        listed.setdefault(word, set()).update(reading.split("/"))
    return {e.pk: min(listed[e.spelling]) for e in entries if len(listed.get(e.spelling, ())) == 1}


def _reading_in(corpus: Corpus, pair: SentencePair, key: str) -> str:
    profile = corpus.profiles[0]
    if not given_words(" ".join(pair.source), pair.reading, profile):
        return ""
    uses = [group.source for group in groups(pair.work.links)]
    uses += [(position,) for position in range(len(pair.source))]
    positions = next((use for use in uses if entry_key(pair.source, use, profile) == key), ())
    parts = split_reading([[phrase] for phrase in pair.source], pair.reading)
    # A sentence's first capital is not the word's.
    parts[0] = parts[0][:1].lower() + parts[0][1:]
    reading = ""
    for position in positions:
        part = parts[position].strip(_MARKS)
        is_after_gap = reading and position - 1 not in positions
        reading = f"{reading} ~ {part}" if is_after_gap else join_readings(reading, part)
    return "" if has_han(reading) else reading.rstrip("-")
