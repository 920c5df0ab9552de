"""The classifier's weights before a corpus has reviewed pairs, and its prior afterwards.

Printed by `python -m benchmarks.alignment_weights DATA`. docs/alignment.md says from what.
"""

LINK_WEIGHTS = {
    "bias": -2.04,
    "mass": 0.37,
    "rare_mass": 0.72,
    "attested_mass": 2.93,
    "unordered_mass": 1.60,
    "share": 1.16,
    "less_elsewhere": -1.93,
    "more_elsewhere": -2.49,
    "source_neighbour": 1.32,
    "target_neighbour": 0.20,
    "sausage_lcs": 0.38,
    "in_dictionary": 0.18,
    "source_size": 2.01,
    "target_size": 0.41,
    "distance": -1.17,
    "one_mark": -3.49,
    "two_marks": -3.48,
}
PAIR_WEIGHTS = {
    "bias": -0.37,
    "log_risk": -1.15,
}
