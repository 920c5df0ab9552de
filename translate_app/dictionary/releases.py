"""A release's dictionaries, counted from its own pairs and so from the same snapshot."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from corpus_app.formats.spreadsheets import Cell, write_tsv
from corpus_app.models.links import link_keys
from corpus_app.releases.build import Part
from corpus_app.releases.card import Section
from corpus_app.text.pairs import Pair, entry_label
from corpus_app.text.units import is_punctuation
from translate_app.dictionary.keys import classify
from translate_app.models import EntryClass

# From each headword to its translations with their counts. Both are commonest first.
Dictionary = dict[str, dict[str, int]]


def dictionaries(languages: tuple[str, str], pairs: Sequence[Pair]) -> Part:
    counts = Counter(keys for pair in pairs for keys in link_keys(pair) if all(keys))
    both = [_dictionary(counts, side) for side in (0, 1)]
    part = Part([], [_class_table(languages, both)])
    for side, (source, target) in enumerate([languages, languages[::-1]]):
        part.files.append((f"dictionary.{source}-{target}.tsv", write_tsv(_entries(both[side]))))
        part.files.append((f"synonyms.{source}.tsv", write_tsv(_synonyms(both[1 - side]))))
    return part


def _dictionary(counts: Counter[tuple[str, str]], side: int) -> Dictionary:
    found: Dictionary = defaultdict(dict)
    for keys, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        found[keys[side]][keys[1 - side]] = count
    return dict(sorted(found.items(), key=lambda item: (-sum(item[1].values()), item[0])))


def _entries(dictionary: Dictionary) -> Iterator[Sequence[Cell]]:
    yield "source", "target", "count", "class", "probability"
    for key, translations in dictionary.items():
        entry_class, total = classify(key, list(translations)).value, sum(translations.values())
        for target, count in translations.items():
            yield entry_label(key), entry_label(target), count, entry_class, round(count / total, 4)


def _synonyms(opposite: Dictionary) -> Iterator[Sequence[Cell]]:
    """The rows that share a translation are one set of synonyms."""
    yield "translation", "synonym", "count"
    for key, translations in opposite.items():
        if len(translations) > 1 and not is_punctuation(key):
            for synonym, count in translations.items():
                yield entry_label(key), entry_label(synonym), count


def _class_table(languages: tuple[str, str], both: list[Dictionary]) -> Section:
    classes = [Counter(classify(key, list(found)) for key, found in d.items()) for d in both]
    rows: list[list[Cell]] = [[str(c.label), *(side[c] for side in classes)] for c in EntryClass]
    rows.append(["Distinct entries", *map(len, both)])
    rows.append(["Running entries", *(sum(sum(t.values()) for t in d.values()) for d in both)])
    header = ["Class", " to ".join(languages), " to ".join(languages[::-1])]
    return Section("Dictionary classes", "Punctuation is counted too.", header, rows)
