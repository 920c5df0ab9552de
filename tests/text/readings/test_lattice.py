from itertools import pairwise, product

import numpy as np

from corpus_app.text.readings.lattice import span_probabilities


def test_it_equals_the_sum_over_every_way_to_cut():
    random = np.random.default_rng(0)
    for _ in range(50):
        count = random.integers(1, 9)
        weights = np.tril(random.random((count, 3)) * (random.random((count, 3)) < 0.5))
        weights[:, 0] += 0.1
        expected = np.zeros_like(weights)
        for is_cut in product([False, True], repeat=count - 1):
            cuts = [0, *(np.flatnonzero(is_cut) + 1), count]
            cells = [(end - 1, end - start - 1) for start, end in pairwise(cuts)]
            if all(column < 3 for _, column in cells):
                at = tuple(np.transpose(cells))
                expected[at] += weights[at].prod()
        assert np.allclose(span_probabilities(weights), expected / expected[-1].sum())
