"""The spacer called directly: the other side's help, cold start, romanized text, and speed.

python -m benchmarks.spacing_library DATA
"""

import argparse
import time
import tracemalloc
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from benchmarks.data import LANGUAGES, read_aligned, read_rows
from benchmarks.spacing import MANAGE, read_spaced, score, side_of
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text, spaced, tidy
from corpus_app.text.spacing.spacer import Example, Spacer
from corpus_app.text.units import is_punctuation, pieces, units

SEED = read_aligned(MANAGE.parent / "samples/sample.txt")


def as_examples(pairs: Sequence[Pair], *, is_spaced: bool) -> list[Example]:
    return [Example(pair.source, pair.target, is_spaced, is_spaced) for pair in pairs]


def read_unspaced(path: Path) -> list[Example]:
    return [Example([tidy(s)], [tidy(t)], False, False) for s, t in read_rows(path)]


def respelled(pairs: Sequence[Pair], examples: Sequence[Example]) -> list[Pair]:
    """Put the real spelling, from the examples, in place of phrases joined by hyphens."""

    def key(text: str) -> tuple[str, ...]:
        return tuple("." if is_punctuation(unit) else unit.lower() for unit in units(text))

    spelling = {key(example.source[0]): example.source[0] for example in examples}
    found = []
    for pair in pairs:
        if text := spelling.get(key(" ".join(pair.source))):
            rest = iter(pieces(text))
            source = ["".join(islice(rest, len(units(p)))).strip() for p in pair.source]
            found.append(Pair(source, pair.target))
    return found


def report_quality(name: str, examples: Sequence[Example], test: Sequence[Pair]) -> None:
    spacer = Spacer.train(LANGUAGES, examples, SEED)
    for side, language in enumerate(LANGUAGES):
        reference, other = side_of(test, side), side_of(test, 1 - side)
        texts = [running_text(phrases) for phrases in reference]
        results = [
            f"{label} {score(spacer.space(texts, side, others), reference)}"
            for label, others in {
                "alone": None,
                "other side unspaced": [running_text(phrases) for phrases in other],
                "other side spaced": [spaced(phrases) for phrases in other],
            }.items()
        ]
        print(f"{name}, {language}: {'; '.join(results)}")


def report_speed(name: str, examples: Sequence[Example], texts: Sequence[str]) -> None:
    started = time.perf_counter()
    spacer = Spacer.train(LANGUAGES, examples, SEED)
    trained = time.perf_counter()
    spacer.space(texts, 0)
    rate = len(texts) / (time.perf_counter() - trained)
    tracemalloc.start()
    arrays = Spacer.train(LANGUAGES, examples, SEED).to_arrays()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"{name}: trains in {trained - started:.1f} s and {peak / 1e6:.0f} MB,"
        f" model {sum(array.nbytes for array in arrays.values()) / 1e6:.0f} MB,"
        f" spaces {rate:,.0f} lines/s"
    )


def tenfold(pairs: Sequence[Pair]) -> list[Pair]:
    """Ten copies, each with its Han characters shifted so that no copy repeats another."""
    copies = []
    for shift in range(10):
        table = {code: code + shift for code in range(0x4E00, 0x9F00)}
        for source, target, _ in pairs:
            copies.append(
                Pair([p.translate(table) for p in source], [p.translate(table) for p in target])
            )
    return copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    news, news_dev = (read_spaced(data / f"news/{name}.tsv") for name in ("train", "dev"))
    aligned, dev = (read_aligned(data / f"aligned/{name}.txt") for name in ("train", "dev"))
    everyday = read_unspaced(data / "everyday/train.tsv")
    romanized = read_unspaced(data / "everyday/train-romanized.tsv")

    news_texts = [running_text(pair.source) for pair in news]
    report_speed("sample alone", [], news_texts)
    for name, examples in (("everyday", everyday), ("everyday, romanized", romanized)):
        report_speed(name, examples, [example.source[0] for example in examples])
    report_speed("news", as_examples(news, is_spaced=True), news_texts)
    report_speed("news ten times", as_examples(tenfold(news), is_spaced=True), news_texts * 10)

    report_quality("news", as_examples(news, is_spaced=True), news_dev)
    report_quality("news, all unspaced", as_examples(news, is_spaced=False), news_dev)
    report_quality("sample alone", [], dev)
    for count in (0, 50, 200, 600):
        examples = everyday + as_examples(aligned[:count], is_spaced=True)
        report_quality(f"everyday and {count} spaced pairs", examples, dev)
    # Only the training sentences exist in their real spelling, so the last third is the test.
    real = respelled(read_aligned(data / "aligned/train-romanized.txt"), romanized)
    for count in (0, 400):
        examples = romanized + as_examples(real[:count], is_spaced=True)
        report_quality(f"romanized and {count} spaced pairs", examples, real[400:])


if __name__ == "__main__":
    main()
