"""The spacer called directly: learning curves, romanized text, calibration and speed.

python -m benchmarks.spacing_library DATA
"""

import argparse
import time
import tracemalloc
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.data import LANGUAGES, read_aligned, read_rows
from benchmarks.spacing import read_spaced, score
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import running_text, tidy
from corpus_app.text.spacing.examples import Example
from corpus_app.text.spacing.spacer import Spacer
from corpus_app.text.units import is_punctuation, pieces, units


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


def proposals(spacer: Spacer, test: Sequence[Pair]) -> list[tuple[list[str], list[str]]]:
    sources, targets = ([running_text(pair[:2][side]) for pair in test] for side in (0, 1))
    return list(spacer.space_both(sources, targets))


def report_curve(
    name: str, text: Sequence[Example], train: Sequence[Pair], test: Sequence[Pair]
) -> None:
    """As more of `train` is spaced, in a corpus that also has the unspaced `text`."""
    for count in sorted({min(count, len(train)) for count in (0, 25, 100, 300, 600)}):
        spacer = Spacer.train(LANGUAGES, [*text, *as_examples(train[:count], is_spaced=True)])
        print(f"{name}, {count} spaced: {score(proposals(spacer, test), test)}")
    sources, targets = ([running_text(pair[:2][side]) for pair in test] for side in (0, 1))
    alone = zip(spacer.space(sources, 0), spacer.space(targets, 1), strict=True)
    print(f"  each side alone: {score(list(alone), test)}")
    report_calibration(spacer, test)


def report_calibration(spacer: Spacer, test: Sequence[Pair]) -> None:
    """How often the spacing needs no change, among pairs with about the same confidence."""
    proposed = [Pair(*sides) for sides in proposals(spacer, test)]
    found = spacer.gap_probabilities(as_examples(proposed, is_spaced=False))
    confidences = np.array([pair.confidence for pair in found])
    is_right = np.array([p[:2] == t[:2] for p, t in zip(proposed, test, strict=True)])
    quarters = np.array_split(np.argsort(confidences), 4)
    shares = [f"{confidences[q].mean():.0%} / {is_right[q].mean():.0%}" for q in quarters]
    print(f"  confidence / right, by quarter: {', '.join(shares)}")


def report_speed(name: str, examples: Sequence[Example], texts: Sequence[str]) -> None:
    started = time.process_time()
    spacer = Spacer.train(LANGUAGES, examples)
    trained = time.process_time()
    spacer.space(texts, 0)
    rate = len(texts) / (time.process_time() - trained)
    tracemalloc.start()
    arrays = Spacer.train(LANGUAGES, examples).to_arrays()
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
    report_speed("starter alone", [], news_texts)
    for name, examples in (("everyday", everyday), ("everyday, romanized", romanized)):
        report_speed(name, examples, [example.source[0] for example in examples])
    report_speed("news", as_examples(news, is_spaced=True), news_texts)
    report_speed("news ten times", as_examples(tenfold(news), is_spaced=True), news_texts * 10)

    report_curve("everyday", everyday, aligned, dev)
    report_curve("news", as_examples(news[600:5000], is_spaced=False), news[:600], news_dev)
    # Only the training sentences exist in their real spelling, so the last third is the test.
    real = respelled(read_aligned(data / "aligned/train-romanized.txt"), romanized)
    report_curve("romanized", romanized, real[:400], real[400:])


if __name__ == "__main__":
    main()
