"""What the aligner knows before a corpus has reviews: how to weigh evidence, but no words.

`python -m benchmarks.alignment_weights DATA` writes the files. docs/alignment.md says from what.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from corpus_app.learning.arrays import Floats
from corpus_app.learning.storage import Storable

# Without an encoder, and with one.
WEIGHTS_FILES = (
    Path(__file__).with_name("weights.npz"),
    Path(__file__).with_name("weights-encoder.npz"),
)


@dataclass(frozen=True)
class Network(Storable):
    """One hidden layer, whose output is added to the screen's logit."""

    screen: Floats  # the weights that choose the candidates
    mean: Floats  # (features,)
    spread: Floats  # (features,)
    hidden_weights: Floats  # (features, hidden)
    hidden_bias: Floats  # (hidden,)
    output_weights: Floats  # (hidden,)
    output_bias: Floats  # (1,)
    pair_weights: Floats  # of the regression for whole pairs

    def run(self, features: Floats) -> tuple[Floats, Floats, Floats]:
        """For candidates' `features` (N, features): those scaled, the hidden layer, logits (N,)."""
        scaled = (features - self.mean) / self.spread
        hidden = np.maximum(scaled @ self.hidden_weights + self.hidden_bias, 0)
        return scaled, hidden, features[:, 0] + hidden @ self.output_weights + self.output_bias


@cache
def built_in(has_encoder: bool) -> Network:
    with np.load(WEIGHTS_FILES[has_encoder], allow_pickle=False) as arrays:
        return Network.from_arrays(dict(arrays))
