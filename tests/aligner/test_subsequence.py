from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from alignment_app.aligner.subsequence import on_longest_subsequence


@given(st.text("abc", min_size=1, max_size=7), st.text("abc", min_size=1, max_size=7))
def test_a_match_is_marked_when_a_longest_subsequence_runs_through_it(left, right):
    length = LCSseq.similarity
    found = on_longest_subsequence(np.array([[[a == b] for b in right] for a in left]))
    for (i, a), (j, b) in product(enumerate(left), enumerate(right)):
        through = length(left[:i], right[:j]) + 1 + length(left[i + 1 :], right[j + 1 :])
        assert found[i, j, 0] == (a == b and through == length(left, right))
