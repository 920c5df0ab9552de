"""Build the aligner's starter lexicon from the samples: `python -m scripts.starter_lexicon`."""

from pathlib import Path

import numpy as np

from alignment_app.aligner.starter import STARTER_FILE, StarterLexicon
from corpus_app.formats import langgeh
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.text.pairs import Pair

SAMPLES = Path(__file__).parent.parent / "samples"


def main() -> None:
    pairs = [
        Pair(record.source, record.target)
        for path in sorted(SAMPLES.rglob("*.txt"))
        for record in langgeh.read(path.read_text("utf-8")).records
    ]
    starter = StarterLexicon(Lexicon.train(("nan", "cmn"), pairs))
    np.savez_compressed(STARTER_FILE, allow_pickle=False, **starter.to_arrays())
    print(f"Learned from {len(pairs):,} pairs.")


if __name__ == "__main__":
    main()
