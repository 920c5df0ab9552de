"""Readers for the benchmark data, which is clean and needs none of the importer's care."""

from pathlib import Path

from corpus_app.text.brackets import parse_pair
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairs import Pair

LANGUAGES = "nan", "cmn"
PROFILES = TAIWANESE, MANDARIN


def read_rows(path: Path) -> list[tuple[str, str]]:
    """The rows of a two-column TSV file, without its header."""
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
    return [(source, target) for source, target in rows]


def read_aligned(path: Path) -> list[Pair]:
    lines = path.read_text("utf-8").splitlines()
    sources = [line[4:] for line in lines if line.startswith(".da.")]
    targets = [line[4:] for line in lines if line.startswith(".ma.")]
    return [parse_pair(source, target) for source, target in zip(sources, targets, strict=True)]
