"""Check that the starter data and the sample repeat no sentence of the benchmark data.

python -m scripts.check_starter DATA

It prints only the project's own sentences, so that nobody need look at a test set.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

import regex

from benchmarks.data import read_aligned

SAMPLES = Path(__file__).parent.parent / "samples"
# In Han characters. Shorter clauses, such as 多謝你, are everyone's.
_LONG_CLAUSE = 8
_LINKS_AND_SPACES = regex.compile(r"[\[(][\d,]*[\])]|[ ·]")
_HAN_RUN = regex.compile(r"\p{Han}+")


def repeats(sentences: Iterable[str], folder: Path) -> list[str]:
    """The sentences that are a whole line or cell of a file there, or share a long clause."""
    texts = (path.read_text("utf-8") for path in folder.rglob("*") if path.is_file())
    cells = (cell for text in texts for cell in regex.split(r'[\n\t"]', text))
    known = {key for cell in cells for key in _keys(cell)}
    return [sentence for sentence in sentences if not known.isdisjoint(_keys(sentence))]


def _keys(text: str) -> set[str]:
    """The text's Han characters, and each of its long clauses. Romanized text has none."""
    clauses = _HAN_RUN.findall(_LINKS_AND_SPACES.sub("", text))
    return {"".join(clauses), *(c for c in clauses if len(c) >= _LONG_CLAUSE)} - {""}


def _sentences(path: Path) -> list[str]:
    return ["".join(side) for pair in read_aligned(path) for side in (pair.source, pair.target)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of benchmark data")
    data = parser.parse_args().data
    if not data.is_dir():
        parser.error(f"{data} is not a folder")
    starter = [s for path in sorted(SAMPLES.glob("starter/*.txt")) for s in _sentences(path)]
    # The sample's short sentences are greetings and other stock phrases.
    sample = [
        sentence
        for sentence in _sentences(SAMPLES / "sample.txt")
        if len("".join(_HAN_RUN.findall(sentence))) >= _LONG_CLAUSE
    ]
    sys.exit("\n".join(repeats(starter + sample, data)) or 0)


if __name__ == "__main__":
    main()
