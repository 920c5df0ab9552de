"""Proposed readings, Han and word boundaries against the published ones, with taibun beside them.

python -m benchmarks.readings DATA [--held-out]

Each set goes through `import_corpus` and `convert`. Scoring takes plain lines of text,
so the output of any converter can be scored alike.
"""

import argparse
import csv
import os
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.server import Studio, studio
from corpus_app.learning.storage import read_arrays
from corpus_app.text.readings.converter import Converter
from corpus_app.text.readings.matching import match, syllable_spans, without_flags
from corpus_app.text.readings.segmenter import Segmenter
from corpus_app.text.readings.spelling import parse
from corpus_app.text.units import is_punctuation, units

Sentences = Sequence[tuple[str, str]]
Convert = Callable[[Sequence[str]], list[str]]

SETS = {
    "everyday": "everyday/{}-readings.tsv",
    "news": "news/{}-readings.tsv",
    "prose": "prose/{}.tsv",
}


def read_columns(path: Path, first: str = "nan", second: str = "reading") -> Sentences:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row[first], row[second]) for row in rows]


def spoken(line: str) -> list[str]:
    """Syllables with their tones, and characters, without case, script or punctuation."""
    found = (line[start:end] for start, end in syllable_spans(line))
    return [syllable.key if (syllable := parse(unit)) else unit.lower() for unit in found]


def error_rate(lines: Sequence[str], references: Sequence[str]) -> float:
    pairs = list(zip(map(spoken, lines), map(spoken, references), strict=True))
    return 100 * sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(r) for _, r in pairs)


def gaps(reading: str) -> list[str]:
    reading = without_flags(reading)
    return [reading[end:start] for (_, end), (start, _) in pairwise(syllable_spans(reading))]


def word_f1(lines: Sequence[str], references: Sequence[str]) -> float:
    """Over the word ends that have no punctuation in either line. `--` joins as a hyphen does."""
    right = total = 0
    for line, reference in zip(lines, references, strict=True):
        for ours, theirs in zip(gaps(line), gaps(reference), strict=False):
            if not (ours + theirs).strip(" -"):
                right += ours.isspace() and theirs.isspace()
                total += ours.isspace() + theirs.isspace()
    return 200 * right / total


def report(name: str, test: Sentences, romanize: Convert, to_han: Convert | None = None) -> None:
    texts, readings = [text for text, _ in test], [reading for _, reading in test]
    romanized = romanize(texts)
    han = f"{error_rate(to_han(readings), texts):5.2f}%" if to_han else "     -"
    print(
        f"  {name:32} romanized {error_rate(romanized, readings):5.2f}%   Han {han}"
        f"   word F1 {word_f1(romanized, readings):5.1f}",
        flush=True,
    )


def report_confidence(converter: Converter, test: Sentences) -> None:
    """How often a word's syllables are all right, by the confidence given to them."""
    outcomes = []
    proposals = converter.propose_readings(text for text, _ in test)
    for (text, reading), proposed in zip(test, proposals, strict=True):
        answers = {
            place: syllable
            for word in match(text, reading) or []
            for place, syllable in enumerate(spoken(word.reading), word.start)
        }
        for word in proposed if answers else []:
            answer = [answers.get(place) for place in range(word.start, word.end)]
            outcomes.append((word.confidence, spoken(word.text) == answer))
    for low, high in pairwise([0, 0.6, 0.8, 0.95, 0.99, 1.01]):
        if band := [outcome for outcome in outcomes if low <= outcome[0] < high]:
            said, right = (100 * statistics.fmean(column) for column in zip(*band, strict=True))
            print(f"    confidence {said:5.1f}%: {right:5.1f}% right of {len(band)} words")


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of some runs, with that of the commands that they start."""
    times = []
    for _ in range(repeats):
        started = time.process_time() + sum(os.times()[2:4])
        work()
        times.append(time.process_time() + sum(os.times()[2:4]) - started)
    return min(times)


def report_speed(
    converter: Converter, command: Convert, peer: Convert, train: Sentences, test: Sentences
) -> None:
    texts, readings = [text for text, _ in test], [reading for _, reading in test]
    ways: dict[str, Callable[[], object]] = {
        "taibun": lambda: peer(texts),
        "romanize": lambda: converter.romanize(texts),
        "to_han": lambda: converter.to_han(readings),
        "one sentence a call": lambda: [converter.propose_readings([text]) for text in texts],
    }
    for name, work in ways.items():
        print(f"    {name}: {len(texts) / seconds(work, 3):,.0f} sentences a second")
    many = list(dict.fromkeys(text for text, _ in [*train, *test]))
    start, whole = (seconds(partial(command, lines), 2) for lines in (many[:1], many))
    print(
        f"    convert: one line in {start:.1f} s, then {len(many) / (whole - start):,.0f} a second."
        f" taibun on the same lines: {len(many) / seconds(partial(peer, many)):,.0f}"
    )


def report_set(ours: Studio, data: Path, name: str, *, held_out: bool) -> None:
    taibun = import_module("taibun").Converter()

    def peer(texts: Sequence[str]) -> list[str]:
        return [taibun.get(text) for text in texts]

    def convert(to: str, texts: Sequence[str]) -> list[str]:
        lines = "".join(f"{text}\n" for text in texts)
        return ours.run("convert", "--corpus", name, "--to", to, stdin=lines).splitlines()

    path = data / SETS[name].format("train")
    train = read_columns(path)
    if held_out:
        size = len(train) * 9 // 10
        train, test, rows = train[:size], train[size:], path.read_bytes().splitlines(keepends=True)
        path = ours.folder / "train.tsv"
        path.write_bytes(b"".join(rows[: 1 + size]))
    else:
        test = read_columns(data / SETS[name].format("dev"))
    romanize, to_han = (
        partial(convert, "poj" if name == "prose" else "tailo"),
        partial(convert, "han"),
    )
    print(f"{name}: {sum(match(*pair) is not None for pair in train)} of {len(train)} match")
    report("taibun", test, peer)

    # A corpus is made by its first import. This one has no reading to learn from.
    (first := ours.folder / "first.tsv").write_text("nan\tcmn\n好\t好\n", "utf-8")
    ours.run("import_corpus", first, "--corpus", name)
    report("fresh install", test, romanize, to_han)

    ours.run("import_corpus", path, "--corpus", name)
    report(f"trained, in {seconds(partial(romanize, ['好'])):.1f} s", test, romanize, to_han)
    [stored] = ours.folder.rglob("*-converter-*.npz")
    print(f"    stored in {stored.stat().st_size / 1e6:.0f} MB")
    if name == "news":
        unspaced = [(text.replace(" ", ""), reading) for text, reading in test]
        report("trained, on unspaced text", unspaced, romanize)
    if name == "everyday":
        with stored.open("rb") as file:
            converter = Converter.from_arrays(read_arrays(file))
        report_confidence(converter, test)
        report_speed(converter, romanize, peer, train, test)

    ours.run("import_glossary", data / "as-published/moe-headwords.csv", "--corpus", name)
    report("trained, with the headwords", test, romanize, to_han)


def read_words(path: Path) -> list[list[str]]:
    blocks = path.read_text("utf-8").strip().split("\n\n")
    rows = ([line.split("\t") for line in block.splitlines()] for block in blocks)
    return [[row[1] for row in block if row[0].isdigit()] for block in rows]


def report_segmenter(data: Path) -> None:
    train, test = (read_words(data / f"treebanks/cmn.{part}.conllu") for part in ("train", "dev"))
    answers = set()
    for number, words in enumerate(test):
        start = 0
        for word in words:
            end = start + len(units(word))
            if not is_punctuation(word):
                answers.add((number, start, end))
            start = end
    texts = ["".join(words) for words in train]
    texts += [text for _, text in read_columns(data / "everyday/train.tsv", second="cmn")]
    for name, segmenter in {
        "fresh install": Segmenter.train(),
        "from text": Segmenter.train(texts),
        "from text and a word list": Segmenter.train(texts, (w for words in train for w in words)),
    }.items():
        lines = segmenter.segment("".join(words) for words in test)
        found = {(number, *span) for number, spans in enumerate(lines) for span in spans}
        f1 = 200 * len(found & answers) / (len(found) + len(answers))
        print(f"Mandarin words, {name}: F1 {f1:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--held-out", action="store_true", help="score the end of train, not dev")
    options = parser.parse_args()
    for name in options.sets:
        with studio() as ours:
            report_set(ours, options.data, name, held_out=options.held_out)
    if not options.held_out:
        report_segmenter(options.data)


if __name__ == "__main__":
    main()
