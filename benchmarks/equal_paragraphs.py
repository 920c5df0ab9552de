"""Sentence pairing where both sides have equally many sentences, and on whole chapters of prose.

python -m benchmarks.equal_paragraphs DATA [--prose prose/dev.tsv]
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, groupby
from operator import itemgetter
from pathlib import Path

from benchmarks.spacing_pairing import FILES, Paragraph, judge, read_sentences
from corpus_app.text.languages import MANDARIN, TAIWANESE, common_profile
from corpus_app.text.pairing import Pairing, pair_sentences
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_punctuation, tidy
from corpus_app.text.sentences import cut_sentences

PROFILE = common_profile((TAIWANESE, MANDARIN))
STEPS = 8
PARAGRAPHS = 400


def assemble(pairs: Sequence[Pair], is_shifted: bool) -> Iterator[Paragraph]:
    """A shifted paragraph has two sentences run together on each side, in different places."""
    draw, remaining = random.Random(0), list(reversed(pairs))
    for _ in range(min(PARAGRAPHS, len(pairs) // (STEPS + 2))):
        merged_at = draw.sample(range(STEPS), 2) if is_shifted else [-1, -1]
        paragraph = Paragraph([], [], [])
        for step in range(STEPS):
            taken = [remaining.pop() for _ in range(1 + (step in merged_at))]
            sides = [[list(pair.source) for pair in taken], [list(pair.target) for pair in taken]]
            if step in merged_at:
                first, second = sides[side := merged_at.index(step)]
                sides[side] = [first[:-1] + second]
            paragraph.source.extend(sides[0])
            paragraph.target.extend(sides[1])
            paragraph.truth.append(Pairing(list(chain(*sides[0])), list(chain(*sides[1])), False))
        yield paragraph


def verse_ends_found(chapter: Sequence[tuple[str, str]]) -> list[bool]:
    """For each verse that ends a sentence on both sides, whether a pair ends there too."""
    verses = [[split_at_punctuation(tidy(verse[side])) for verse in chapter] for side in (0, 1)]
    sentences = [cut_sentences(list(chain(*side)), PROFILE) for side in verses]
    pairings = pair_sentences(sentences[0], sentences[1], PROFILE)
    found = set(
        zip(_ends([p.source for p in pairings]), _ends([p.target for p in pairings]), strict=True)
    )
    sources, targets = (set(_ends(side)) for side in sentences)
    ends = zip(_ends(verses[0]), _ends(verses[1]), strict=True)
    return [end in found for end in ends if end[0] in sources and end[1] in targets]


def _ends(parts: Sequence[Sequence[str]]) -> list[int]:
    return list(accumulate(sum(map(str.isalnum, "".join(part))) for part in parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--prose", default="prose/train.tsv")
    given = parser.parse_args()
    for name in FILES:
        pairs = read_sentences(given.data / name)
        # The weights were tuned on the first third of each file.
        for kind in "parallel", "shifted":
            verdicts = judge(list(assemble(pairs[len(pairs) // 3 :], kind == "shifted")))
            right, marked, missed = (
                sum(column) / len(verdicts)
                for column in zip(*((r, m, not (r or m)) for r, m in verdicts), strict=True)
            )
            print(
                f"{name}, {kind}: right {right:.1%}, marked doubtful {marked:.1%},"
                f" wrong and unmarked {missed:.2%}"
            )
    lines = (given.data / given.prose).read_text("utf-8").splitlines()[1:]
    rows = [line.split("\t") for line in lines]
    for name, column in ("Han-lô", 2), ("POJ", 3):
        chapters = ([(r[column], r[4]) for r in own] for _, own in groupby(rows, itemgetter(0)))
        found = [is_found for chapter in chapters for is_found in verse_ends_found(chapter)]
        print(f"{given.prose}, {name}: {sum(found) / len(found):.1%} of verse ends")


if __name__ == "__main__":
    main()
