"""The features of the default method, and the weights that it starts from.

The weights are what `python -m benchmarks.translation_weights` prints. A small corpus uses them
as they are.
"""

import numpy as np

_MODELS = {
    # Kneser-Ney over target units, and over tags.
    "unit_model": 1.2,
    "joint_model": 1.4,
    "phrase_bigrams": 0.15,
}
_ENTRY_FEATURES = {
    # Log chances of the target given the source, and back: of the whole, and tag by tag.
    "forward": 0.95,
    "backward": 1.44,
    "lexical_forward": -0.43,
    "lexical_backward": 0.21,
    # How much likelier the entry is late in the corpus.
    "recent": -0.04,
    # The log share of the source's occurrences from which any entry could be cut.
    "extracted": -0.97,
    # From the counts of the entry and of its source.
    "frequency": -0.84,
    "rarity": -0.44,
    "rare_source": -1.85,
    # Rarity, multiplied by: being a copy, the source's length, and the aligner's doubt.
    "rare_copy": 2.93,
    "rare_long": -2.39,
    "rare_doubt": -4.53,
    # A copy that training never showed.
    "made_up": 0.5,
    # Counts: of arcs, target units, copied units, and source units with no counterpart.
    "arcs": -0.49,
    "length": 3.51,
    "copies": 0.57,
    "dropped": 0.1,
    # The target is nothing, or is the source again.
    "empty": -3.2,
    "identical": 1.1,
}
_INPUT_FEATURES = {
    "context": 0.52,
    # Only for spaced input. The arc fills whole phrases, ends inside one, or straddles two.
    "whole": 2.37,
    "cut": -0.28,
    "straddle": -2.77,
    # The log chance that this entry starts and ends phrases, or does not, as it does here.
    "break_fit": 0.64,
}
MODELS, ENTRY_FEATURES, INPUT_FEATURES = map(tuple, (_MODELS, _ENTRY_FEATURES, _INPUT_FEATURES))
FIXED_WEIGHTS = np.array([*(_MODELS | _ENTRY_FEATURES | _INPUT_FEATURES).values()])
