"""How many spoiled pairs are listed as possible mistakes, and how many untouched ones.

    python -m benchmarks.differences DATA [--split train] [--show]

A negation is removed by deleting one negator, chosen at random, from one side of a pair that has
some on both. The choice knows nothing of the rules' word lists, so it also hits the 不 of 不過.
It spares only 別, which mostly means "other", and 未來.
"""

import argparse
import csv
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from corpus_app.text.languages import TAIWANESE, Profiles, profile_of
from corpus_app.text.meaning.differences import Difference, difference
from corpus_app.text.meaning.negation import NEGATORS
from corpus_app.text.meaning.polarity import Lexicon, starter_words
from corpus_app.text.meaning.sentence import Sentence
from corpus_app.text.readings.converter import Converter
from corpus_app.text.readings.writing import has_syllables

Row = Sequence[str]

_NEGATOR = re.compile(
    f"(?!別|未來)[{NEGATORS}]|(?i:(?<![\\w\u0300-\u036f])(?:m̄|bô|bē|bōe|buē|mài)(?!\\w)-?)"
)
_NUMERAL = re.compile("[2-8二三四五六七八]")
_NEXT_NUMERAL = str.maketrans("2345678二三四五六七八", "3456789三四五六七八九")
_converter = cache(Converter.train)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--show", action="store_true", help="print the untouched pairs listed")
    parser.add_argument("--spoiled", type=int, default=100, help="how many pairs of each text")
    options = parser.parse_args()
    print("Text | Pairs | Untouched, listed | Negation removed | Number changed")
    for name, language, rows in _texts(options.data, options.split):
        profiles = profile_of(language), profile_of("cmn")
        found = _differences(rows, profiles)
        kinds = Counter(each.kind.value for each in found if each)
        cells = [name, f"{len(rows):,}", f"{kinds.total() / len(rows):.1%} {dict(kinds)}"]
        # A pair that was listed before it was spoiled counts like any other.
        for pattern, change in (_NEGATOR, lambda _: ""), (_NUMERAL, _next_numeral):
            spoiled = _spoiled(rows, pattern, change, options.spoiled)
            cells.append(f"{sum(map(bool, _differences(spoiled, profiles)))} of {len(spoiled)}")
        print(" | ".join(cells))
        for row, each in zip(rows, found, strict=True):
            if each and options.show:
                print("   ", each.kind, *row, each.words)


def _texts(data: Path, split: str) -> Iterator[tuple[str, str, list[Row]]]:
    def read(name: str, column: str) -> list[Row]:
        with (data / name).open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            return [(row[column], row["cmn"]) for row in rows]

    yield "Everyday", "nan", read(f"everyday/{split}.tsv", "nan")
    yield "Everyday, Tâi-lô", "nan", read(f"everyday/{split}-readings.tsv", "reading")
    yield "News", "nan", read(f"news/{split}.tsv", "nan")
    yield "Prose, Han-lô verses", "nan", read(f"prose/{split}.tsv", "nan")
    if split == "train":
        yield "Cantonese", "yue", read("treebanks/yue-cmn.text.tsv", "yue")


def _differences(rows: Sequence[Row], profiles: Profiles) -> list[Difference | None]:
    romanized = [row[0] for row in rows if profiles[0] is TAIWANESE and has_syllables(row[0])]
    han = dict(zip(romanized, _converter().to_han(romanized), strict=True))
    lexicons = [Lexicon(starter_words(profile), profile) for profile in profiles]
    pairs = (
        (Sentence.of(source, profiles[0], han.get(source, "")), Sentence.of(target, profiles[1]))
        for source, target in rows
    )
    return [difference(pair, profiles, lexicons) for pair in pairs]


def _spoiled(
    rows: Sequence[Row], pattern: re.Pattern[str], change: Callable[[str], str], count: int
) -> list[Row]:
    chance = random.Random(0)
    fit = [row for row in rows if all(map(pattern.search, row))]
    spoiled: list[Row] = []
    for row in map(list, chance.sample(fit, min(count, len(fit)))):
        side = chance.randrange(2)
        found = chance.choice(list(pattern.finditer(row[side])))
        row[side] = row[side][: found.start()] + change(found[0]) + row[side][found.end() :]
        spoiled.append(row)
    return spoiled


def _next_numeral(numeral: str) -> str:
    return numeral.translate(_NEXT_NUMERAL)


if __name__ == "__main__":
    main()
