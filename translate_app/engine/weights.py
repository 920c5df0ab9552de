"""The features of the default method, and the weights that it starts from.

The weights are what `python -m benchmarks.translation_weights` prints. A small corpus uses them
as they are. A feature named `own_…` is its namesake, counted in the corpus's own pairs alone. It is
used only where outside text teaches too, and tuning then weighs the one against the other.
"""

import numpy as np

_MODELS = {
    # Kneser-Ney over target units, and over MTUs.
    "unit_model": 1.2,
    "joint_model": 1.51,
    "phrase_bigrams": 0.08,
    "own_unit_model": 0.0,
    "own_joint_model": 0.0,
}
_ENTRY_FEATURES = {
    # Log probabilities of the target given the source, and back: of the whole, and MTU by MTU.
    "forward": 0.84,
    "backward": 1.41,
    "lexical_forward": -0.35,
    "lexical_backward": 0.33,
    # How much likelier the entry is late in the corpus.
    "recent": 0.1,
    # The log share of the source's occurrences from which any entry could be cut.
    "extracted": -0.69,
    # From the counts of the entry and of its source.
    "frequency": -0.21,
    "rarity": -0.49,
    "rare_source": -1.17,
    # Rarity, multiplied by: being a copy, the source's length, and the aligner's doubt.
    "rare_copy": 2.17,
    "rare_long": -1.31,
    "rare_doubt": -3.63,
    # A copy that training never showed.
    "synthetic": 1.2,
    # Counts: of arcs, target units, copied units, and source units with no counterpart.
    "arcs": 0.2,
    "length": 2.7,
    "copies": 0.85,
    "dropped": -0.91,
    # The target is nothing, or is the source again.
    "empty": -1.76,
    "identical": 1.1,
    # Only outside text has the entry.
    "outside": -0.5,
    # The length of a glossary's term, by which tuning can take back its bonus.
    "term": 0.0,
    "own_forward": 0.0,
    "own_backward": 0.0,
    "own_lexical_forward": 0.0,
    "own_lexical_backward": 0.0,
    "own_rarity": 0.0,
    "own_rare_source": 0.0,
}
_INPUT_FEATURES = {
    "context": 0.44,
    "own_context": 0.0,
    # Only for spaced input. The arc fills whole phrases, ends inside one, or straddles two.
    "whole": 1.28,
    "cut": -0.18,
    "straddle": -2.25,
    # The log probability that this entry starts and ends phrases, or does not, as it does here.
    "break_fit": 1.0,
}
MODELS, ENTRY_FEATURES, INPUT_FEATURES = map(tuple, (_MODELS, _ENTRY_FEATURES, _INPUT_FEATURES))
_WEIGHTS = _MODELS | _ENTRY_FEATURES | _INPUT_FEATURES
FIXED_WEIGHTS = np.array([*_WEIGHTS.values()])
# Each weight shared equally with its `own_` feature, if it has one.
SHARED_WEIGHTS = np.array(
    [
        _WEIGHTS[name] / (2 if f"own_{name}" in _WEIGHTS else 1)
        for name in (feature.removeprefix("own_") for feature in _WEIGHTS)
    ]
)
