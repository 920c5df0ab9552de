"""The features of the default method, and the weights that it starts from."""

import numpy as np

from translate_app.engine.ragged import Floats

MODELS = ("unit_model", "joint_model", "phrase_bigrams")
ENTRY_FEATURES = (
    "forward",
    "backward",
    "lexical_forward",
    "lexical_backward",
    "recent",
    "extracted",
    "frequency",
    "rarity",
    "rare_source",
    "rare_copy",
    "rare_long",
    "rare_doubt",
    "made_up",
    "arcs",
    "length",
    "copies",
    "dropped",
    "empty",
    "identical",
)
INPUT_FEATURES = ("context", "whole", "cut", "straddle", "break_fit")
FIXED = {
    "unit_model": 0.8,
    "joint_model": 0.3,
    "phrase_bigrams": 0.05,
    "forward": 0.8,
    "backward": 0.8,
    "length": 1.5,
    "arcs": -0.5,
    "context": 0.7,
    "copies": 0.6,
    "whole": 1.5,
    "break_fit": 0.5,
    "rare_doubt": -0.7,
    "rare_copy": 1,
    "empty": -1,
    "rare_long": -0.5,
    "dropped": 0.5,
}


def fixed_weights() -> Floats:
    """(2, features): for unspaced input, and for spaced."""
    return np.array([[FIXED.get(n, 0.0) for n in MODELS + ENTRY_FEATURES + INPUT_FEATURES]] * 2)
