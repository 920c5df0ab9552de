"""The forward-backward pass of the HMM alignment model.

Vogel, Ney and Tillmann (1996), with the empty word of Och and Ney (2003): a unit that has no
counterpart leaves the position where it was. The jump weights are fixed, since learning them
gave worse links.
"""

import numpy as np

from corpus_app.learning.alignment.batches import MAX_UNITS
from corpus_app.learning.arrays import Floats, Ints


def _jump_weights(jumps: Ints) -> Floats:
    """The transition weight (n,) of each jump (n,). A jump of 1 is to the next unit."""
    # Far jumps fade, or in a long sentence their number would outweigh the next step.
    far = 0.005 / (1 + (jumps / 12) ** 4)
    weights = far + np.select(
        [jumps < 0, jumps == 0, jumps == 1, jumps == 2],
        [0.08 * 0.8 ** (abs(jumps) - 1.0), 0.08, 1.0, 0.3],
        0.12 * 0.6 ** (abs(jumps) - 3.0),
    )
    return np.asarray(weights / weights[abs(jumps) <= 10].sum(), np.float32)


# Laid out so that a backward jump, as a negative index, finds its weight.
JUMP = np.fft.ifftshift(_jump_weights(np.arange(-MAX_UNITS - 1, MAX_UNITS + 2)))


def posteriors(emission: Floats, empty: Floats, lengths: Ints) -> Floats:
    """The probability that observed unit j comes from unit i of the other side: (J, I, B).

    `emission` (J, I, B) is 0 in the padding. `empty` (J, B) weighs having no counterpart and
    is 1 in the padding. `lengths` (B,) counts the units of the other side.
    """
    steps, states, size = emission.shape
    positions = np.arange(states)
    move = JUMP[positions[:, None] - positions]
    enter = JUMP[positions + 1][:, None]

    arrived = np.empty(emission.shape, np.float32)
    scales = np.empty((steps, size), np.float32)
    forward = np.zeros((states, size), np.float32)
    # The probability that no unit so far has had a counterpart.
    outside = np.ones(size, np.float32)
    for j in range(steps):
        np.multiply(move @ forward + enter * outside, emission[j], out=arrived[j])
        forward *= empty[j]
        forward += arrived[j]
        outside *= empty[j]
        scales[j] = 1 / (forward.sum(axis=0) + outside)
        forward *= scales[j]
        outside *= scales[j]

    backward = JUMP[lengths - positions[:, None]] * (positions[:, None] < lengths)
    backward /= (forward * backward).sum(axis=0) + outside * JUMP[lengths + 1]
    for j in reversed(range(steps)):
        backward *= scales[j]
        arrived[j] *= backward
        backward = move.T @ (backward * emission[j]) + backward * empty[j]
    return arrived
