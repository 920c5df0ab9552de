"""The features of the default method, and the weights that it starts from.

The weights are what `python -m benchmarks.translation_weights` prints. A small corpus uses them
as they are. A feature named `own_…` is its namesake, counted in the corpus's own pairs alone. It is
used only where outside text teaches too, and tuning then weighs the one against the other.
"""

import numpy as np

_MODELS = {
    # Kneser-Ney over target units, and over MTUs.
    "unit_model": 1.2,
    "joint_model": 0.99,
    "phrase_bigrams": 0.02,
    "own_unit_model": 0.0,
    "own_joint_model": 0.0,
}
_ENTRY_FEATURES = {
    # Log probabilities of the target given the source, and back: of the whole, and MTU by MTU.
    "forward": 0.69,
    "backward": 1.31,
    "lexical_forward": 0.01,
    "lexical_backward": 0.53,
    # How much likelier the entry is late in the corpus.
    "recent": -0.01,
    # The log share of the source's occurrences from which any entry could be cut.
    "extracted": 0.34,
    # From the counts of the entry and of its source.
    "frequency": -0.05,
    "rarity": 0.39,
    "rare_source": -1.22,
    # Rarity, multiplied by: being a copy, the source's length, and the aligner's doubt.
    "rare_copy": 1.65,
    "rare_long": -1.36,
    "rare_doubt": -4.33,
    # A copy that training never showed.
    "synthetic": 0.64,
    # Counts: of arcs, target units, copied units, and source units with no counterpart.
    "arcs": 0.07,
    "length": 2.61,
    "copies": -0.52,
    "dropped": -1.06,
    # The target is nothing, or is the source again.
    "empty": -2.68,
    "identical": 0.27,
    # Only outside text has the entry. The fitting has no such text, so this weight is chosen.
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
    "context": 0.32,
    "own_context": 0.0,
    # The arc ends inside a listed word of the input.
    "ends_in_word": -2.56,
    # The share of the arc that is no copy, multiplied by: having only the start of a listed word,
    # only its end, and its units of words that the target language has, lacks, or has as idioms.
    "changes_start": -3.24,
    "changes_end": -2.81,
    "changes_shared": -2.25,
    "changes_unshared": 2.2,
    "changes_idiom": -1.44,
    # Only for spaced input. The arc fills whole phrases, ends inside one, or straddles two.
    "whole": 1.2,
    "cut": -0.24,
    "straddle": -2.15,
    # The log probability that this entry starts and ends phrases, or does not, as it does here.
    "break_fit": 0.71,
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
