"""The sets of linked pairs on which the aligner is fitted and measured."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from alignment_app.aligner.similarity import ComparedPair, compared
from benchmarks.data import LANGUAGES, read_aligned
from corpus_app.learning.encoder import Encoder
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.converter import Converter
from corpus_app.text.units import pieces, units

NAMES = "everyday", "romanized", "prose", "en-es", "en-nl"


class LinkSet(NamedTuple):
    languages: tuple[str, str]
    text: list[Pair]  # without links. Its Han is unspaced
    linked: list[Pair]


def read_set(data: Path, name: str, part: str) -> LinkSet:
    """`part` is `train` or `dev`, and chooses the linked pairs."""
    if name.startswith("en-"):
        text, linked = (data / f"human-links/{name}.{each}.tsv" for each in ("text", part))
        return LinkSet(("en", name[3:]), *(list(_word_pairs(path)) for path in (text, linked)))
    if name == "prose":
        rows = [*_rows(data / "prose/train.tsv"), *_rows(data / "prose/dev.tsv")]
        verses = [Pair([source], [target]) for _, _, source, _, target in rows]
        return LinkSet(LANGUAGES, verses, read_aligned(data / f"prose/{part}-aligned.txt"))
    script = "-romanized" if name == "romanized" else ""
    sentences = [Pair([s], [t]) for s, t in _rows(data / f"everyday/train{script}.tsv")]
    return LinkSet(LANGUAGES, sentences, read_aligned(data / f"aligned/{part}{script}.txt"))


def as_seen(found: LinkSet) -> LinkSet:
    """As a corpus with no readings shows it to the aligner: with Taiwanese in Han."""
    if found.languages != LANGUAGES:
        return found
    converter = Converter.train()
    return LinkSet(LANGUAGES, *(list(_in_han(pairs, converter)) for pairs in found[1:]))


def compared_by(encoder: Encoder, pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs for which the encoder gives a similarity, with it."""
    sides = (encoder.encode([units(" ".join(pair[:2][n])) for pair in pairs]) for n in (0, 1))
    return [pair for pair in map(compared, pairs, *sides) if isinstance(pair, ComparedPair)]


def _in_han(pairs: Sequence[Pair], converter: Converter) -> Iterator[Pair]:
    for pair, line in zip(pairs, converter.to_han(" ".join(p.source) for p in pairs), strict=True):
        han, ends = pieces(line), [0, *accumulate(len(units(phrase)) for phrase in pair.source)]
        phrases = ["".join(han[start:end]).strip() for start, end in pairwise(ends)]
        yield pair._replace(source=phrases) if len(han) == ends[-1] else pair


def _word_pairs(path: Path) -> Iterator[Pair]:
    for source, target, *rest in _rows(path):
        ends = (link.split("-") for link in "".join(rest).split())
        yield Pair(source.split(), target.split(), sorted({(int(s), int(t)) for s, t in ends}))


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
