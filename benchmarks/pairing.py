"""Sentence pairing, on two whole books with no verse numbers and unequal paragraphs.

python -m benchmarks.pairing DATA [--dev] [--encoder NAME]
"""

import argparse
import time
from itertools import accumulate
from pathlib import Path

import numpy as np

from benchmarks.data import read_aligned
from benchmarks.pairing_books import Book, Row, book, sentences, verses, with_passages
from benchmarks.pairing_weights import ROWS, VERSES
from corpus_app.learning.encoder import Encoder
from corpus_app.text.languages import MANDARIN, PLAIN
from corpus_app.text.pairing.pairer import DOUBTFUL, Pairing, pair_sentences
from corpus_app.text.pairs import Pair
from corpus_app.text.units import units

_DOUBT_BINS = [0, 0.01, DOUBTFUL, 0.3, 1.01]


def report(name: str, own: Book, encoder: Encoder | None = None) -> list[Pairing]:
    """A cut is *astray* if its sides are in different rows, or only one is at a row's end."""
    started = time.process_time()
    texts = [own.source, own.target]
    for side, text in enumerate(texts):
        found = [units(" ".join(phrases)) for phrases in text.in_han or text.sentences]
        texts[side] = text._replace(vectors=encoder.summarize(found) if encoder else None)
    pairings = pair_sentences(texts[0], texts[1])
    seconds = time.process_time() - started
    cuts = {(p.source.stop, p.target.stop) for p in pairings}
    missed = [end for end in own.ends[1:] if end not in cuts]
    # A miss is marked if a doubtful pair holds or ends at its place on either side.
    marked = [
        {place for p in pairings if p.is_doubtful for place in _places(p[:2][n])} for n in (0, 1)
    ]
    noticed = sum(i in marked[0] or j in marked[1] for i, j in missed)
    both = [
        p for p in pairings if p.source.start < p.source.stop and p.target.start < p.target.stop
    ]
    left, right = own.rows_before
    is_astray = np.array(
        [
            left[p.source.stop] != right[p.target.stop]
            and (p.source.stop, p.target.stop) not in own.ends
            for p in both
        ]
    )
    print(
        f"{name}: ends found {1 - len(missed) / len(own.ends[1:]):.1%},"
        f" misses marked {noticed}/{len(missed)}, cuts astray {is_astray.mean():.1%},"
        f" pairs doubtful {np.mean([p.is_doubtful for p in both]):.1%},"
        f" {len(both):,} pairs and {len(pairings) - len(both)} lone sentences"
        f" from {len(left) - 1:,} and {len(right) - 1:,}, {seconds:.2f} s"
    )
    return pairings


def report_links(pairs: list[Pair], context: list[Row]) -> None:
    """Within verses whose links are known, a cut is right if no link crosses it."""
    own = book([Row(" ".join(p.source), " ".join(p.target)) for p in pairs] + context)
    starts, links = [0, 0], []
    for pair in pairs:
        ends = [list(accumulate(map(_letters, side), initial=0))[1:] for side in pair[:2]]
        links += [
            (starts[0] + ends[0][s], starts[1] + ends[1][t])
            for s, t in pair.links
            if _letters(pair.source[s]) and _letters(pair.target[t])
        ]
        starts = [start + side[-1] for start, side in zip(starts, ends, strict=True)]
    sources, targets = np.array(links).T
    left, right = (
        list(accumulate((_letters("".join(s)) for s in side.sentences), initial=0))
        for side in (own.source, own.target)
    )
    pairings = [
        p for p in pair_sentences(own.source, own.target) if left[p.source.stop] <= starts[0]
    ]
    is_wrong = np.array(
        [
            ((sources <= left[p.source.stop]) != (targets <= right[p.target.stop])).any()
            for p in pairings
        ]
    )
    print(f"Linked verses: {1 - is_wrong.mean():.1%} of {len(pairings)} cuts cross no link")
    doubts = np.array([p.doubt for p in pairings])
    bins = np.digitize(doubts, _DOUBT_BINS)
    for number in np.unique(bins):
        kept = bins == number
        doubt, wrong = doubts[kept].mean(), is_wrong[kept].mean()
        print(f"  {kept.sum()} with doubt {doubt:.1%}: {wrong:.1%} wrong")


def _places(sentences: slice) -> range:
    return range(sentences.start, sentences.stop + 1)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--dev", action="store_true", help="Rather than held-out training verses.")
    parser.add_argument("--encoder", metavar="NAME", type=Encoder)
    given = parser.parse_args()
    data, part = given.data, "dev" if given.dev else "train"
    for name, column in ("Han-lô", 2), ("POJ", 3):
        rows = verses(data / f"prose/{part}.tsv", column)[0 if given.dev else VERSES :]
        report(name, book(rows, paragraphs=True), given.encoder)
    report("POJ, three passages of 150 verses untranslated", book(with_passages(rows, 150)))
    context = verses(data / f"prose/{part}.tsv", 2)[-600:]
    report_links(read_aligned(data / f"prose/{part}-aligned.txt"), context)
    unseen = slice(ROWS, ROWS + 700)
    for name in (
        "news/train",
        "everyday/train",
        "everyday/train-romanized",
        "human-links/en-es.text",
    ):
        profile = PLAIN if name.startswith("human") else MANDARIN
        report(name, book(sentences(data / f"{name}.tsv", profile, unseen), profile), given.encoder)
    rows = sentences(data / "everyday/train-romanized.tsv", MANDARIN, unseen)
    report("everyday/train-romanized, not put into Han", book(rows, han=False))


if __name__ == "__main__":
    main()
