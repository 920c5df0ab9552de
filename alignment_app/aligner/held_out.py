"""Evidence for reviewed pairs as a new pair would get it: without their own links."""

from collections.abc import Iterator, Sequence

import numpy as np

from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import Evidence, evidence
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.glossary import Glossary
from corpus_app.text.pairs import Pair

_FOLDS = 4


def held_out_evidence(
    reviewed: Sequence[Pair], lexicon: Lexicon, glossary: Glossary = (), stride: int = 1
) -> Iterator[Evidence]:
    """For one reviewed pair in `stride`, with known links from the other folds only."""
    for fold in range(_FOLDS):
        indices = np.arange(fold, len(reviewed), _FOLDS * stride)
        if len(indices):
            others = [pair for n, pair in enumerate(reviewed) if n % _FOLDS != fold]
            known = KnownLinks.train(others, glossary)
            for batch in evidence([reviewed[n] for n in indices.tolist()], lexicon, known):
                yield batch._replace(pairs=indices[batch.pairs])
