"""Sentence pairing, on paragraphs put together from sentences whose partners are known.

python -m benchmarks.spacing_pairing DATA
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import PROFILES, read_rows
from corpus_app.text.languages import TAIWANESE, common_profile
from corpus_app.text.pairing import Pairing, pair_sentences
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_punctuation, tidy
from corpus_app.text.sentences import cut_sentences
from corpus_app.text.units import is_punctuation

FILES = ("news/train.tsv", "everyday/train.tsv", "everyday/train-romanized.tsv")
STEP_SHARES = {(1, 1): 80, (1, 2): 8, (2, 1): 8, (1, 0): 2, (0, 1): 2}


class Paragraph(NamedTuple):
    source: list[list[str]]
    target: list[list[str]]
    truth: list[Pairing]


def read_sentences(path: Path) -> list[Pair]:
    """The sentences of the rows whose two sides have equally many, each ending in a mark."""
    pairs = []
    for row in read_rows(path):
        source, target = (
            cut_sentences(split_at_punctuation(tidy(text)), TAIWANESE) for text in row
        )
        if len(source) == len(target) and all(is_punctuation(s[-1]) for s in source + target):
            pairs += [Pair(s, t) for s, t in zip(source, target, strict=True)]
    return pairs


def assemble(pairs: Sequence[Pair], steps: int) -> Iterator[Paragraph]:
    """Paragraphs of consecutive pairs, with a mark or a sentence left out here and there."""
    choose = random.Random(0).choices
    remaining = list(reversed(pairs))
    while len(remaining) >= 2 * steps:
        paragraph = Paragraph([], [], [])
        for counts in choose(list(STEP_SHARES), list(STEP_SHARES.values()), k=steps):
            taken = [remaining.pop() for _ in range(max(counts))]
            source = _as_sentences([list(pair.source) for pair in taken], counts[0])
            target = _as_sentences([list(pair.target) for pair in taken], counts[1])
            paragraph.source.extend(source)
            paragraph.target.extend(target)
            paragraph.truth.append(Pairing(list(chain(*source)), list(chain(*target)), False))
        if len(paragraph.source) != len(paragraph.target):
            yield paragraph


def _as_sentences(sentences: list[list[str]], count: int) -> list[list[str]]:
    if count == 1 and len(sentences) == 2:
        return [sentences[0][:-1] + sentences[1]]
    return sentences[:count]


def _spans(pairings: list[Pairing]) -> list[tuple[range, range]]:
    sources = pairwise(accumulate((len(pairing.source) for pairing in pairings), initial=0))
    targets = pairwise(accumulate((len(pairing.target) for pairing in pairings), initial=0))
    return [(range(*s), range(*t)) for s, t in zip(sources, targets, strict=True)]


def judge(paragraphs: Sequence[Paragraph]) -> list[tuple[bool, bool]]:
    """For each proposed pairing, whether it is right and whether it is marked doubtful."""
    verdicts = []
    for source, target, truth in paragraphs:
        proposed, right = (
            pair_sentences(source, target, common_profile(PROFILES)),
            set(_spans(truth)),
        )
        for pairing, span in zip(proposed, _spans(proposed), strict=True):
            verdicts.append((span in right, pairing.is_doubtful))
    return verdicts


def report(name: str, paragraphs: Sequence[Paragraph]) -> None:
    started = time.perf_counter()
    verdicts = judge(paragraphs)
    each = (time.perf_counter() - started) / len(paragraphs)
    unmarked = [is_right for is_right, is_doubtful in verdicts if not is_doubtful]
    print(
        f"{name}: {len(paragraphs)} paragraphs, {1000 * each:.1f} ms each;"
        f" right {sum(is_right for is_right, _ in verdicts) / len(verdicts):.1%},"
        f" marked doubtful {1 - len(unmarked) / len(verdicts):.1%},"
        f" right among the unmarked {sum(unmarked) / max(len(unmarked), 1):.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for name in FILES:
        pairs = read_sentences(data / name)
        # The weights were tuned on the first third of each file.
        unseen = pairs[len(pairs) // 3 :]
        for steps in (8, 300, 3000):
            report(f"{name}, {steps} pairings long", list(assemble(unseen, steps)))


if __name__ == "__main__":
    main()
