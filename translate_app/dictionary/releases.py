"""A release's dictionaries, counted from its own pairs and so from the same snapshot."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from corpus_app.formats.spreadsheets import Cell, write_tsv
from corpus_app.models import Corpus
from corpus_app.models.links import LinkFields, link_fields
from corpus_app.releases.build import Part
from corpus_app.releases.card import Section
from corpus_app.text.pairs import Pair
from corpus_app.text.units import is_punctuation
from translate_app.dictionary.classes import classify
from translate_app.dictionary.keys import usual_spellings
from translate_app.dictionary.notes import hidden_phrases
from translate_app.dictionary.table import HEADER, Dictionary
from translate_app.models import EntryClass


def dictionaries(corpus: Corpus, pairs: Sequence[Pair]) -> Part:
    languages, profiles = corpus.languages, corpus.profiles
    both = _both_directions(Counter(link for pair in pairs for link in link_fields(pair, profiles)))
    both = [own.without(*hidden_phrases(corpus, side)) for side, own in enumerate(both)]
    part = Part([], [_class_table(languages, both)])
    for side, (source, target) in enumerate([languages, languages[::-1]]):
        entries = write_tsv(chain([HEADER], both[side].rows()))
        part.files.append((f"dictionary.{source}-{target}.tsv", entries))
        part.files.append((f"synonyms.{source}.tsv", write_tsv(_synonyms(both[1 - side]))))
    return part


def _both_directions(links: Counter[LinkFields]) -> list[Dictionary]:
    forward: dict[str, Counter[str]] = defaultdict(Counter)
    backward: dict[str, Counter[str]] = defaultdict(Counter)
    for link, count in links.items():
        if link.source_key and link.target_key:
            forward[link.source_key][link.target_key] += count
            backward[link.target_key][link.source_key] += count
    sources = usual_spellings(
        (link.source_key, link.source_spelling, link.opens_with_capital, count)
        for link, count in links.items()
    )
    targets = usual_spellings(
        (link.target_key, link.target_spelling, link.opens_with_capital, count)
        for link, count in links.items()
    )
    return [Dictionary(forward, sources, targets), Dictionary(backward, targets, sources)]


def _synonyms(opposite: Dictionary) -> Iterator[Sequence[Cell]]:
    """The rows that share a translation are one set of synonyms."""
    yield "translation", "synonym", "count"
    shared = {
        key: counts
        for key, counts in opposite.counts.items()
        if len(counts) > 1 and not is_punctuation(key)
    }
    for translation, synonym, count, _, _ in opposite._replace(counts=shared).rows():
        yield translation, synonym, count


def _class_table(languages: tuple[str, str], both: list[Dictionary]) -> Section:
    sides = [dictionary.counts for dictionary in both]
    classes = [Counter(classify(key, list(found)) for key, found in d.items()) for d in sides]
    rows: list[list[Cell]] = [[str(c.label), *(side[c] for side in classes)] for c in EntryClass]
    rows.append(["Distinct entries", *map(len, sides)])
    rows.append(["Running entries", *(sum(sum(t.values()) for t in d.values()) for d in sides)])
    header = ["Class", " to ".join(languages), " to ".join(languages[::-1])]
    return Section("Dictionary classes", "Punctuation is counted too.", header, rows)
