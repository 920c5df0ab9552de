import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.learning.arrays import MISSING, factorize, find
from corpus_app.learning.lookup import LookupTable

KEYS = st.lists(st.integers(0, 9), max_size=8)
quick = settings(max_examples=60, derandomize=True, deadline=None)


@quick
@given(KEYS, KEYS)
def test_find_gives_each_index_or_missing(keys, wanted):
    keys = sorted(set(keys))
    found = find(np.array(keys, int), np.array(wanted, int))
    assert found.tolist() == [keys.index(key) if key in keys else MISSING for key in wanted]


@quick
@given(KEYS)
def test_factorized_keys_can_be_put_back(keys):
    distinct, indices = factorize(np.array(keys, int))
    assert distinct.tolist() == sorted(set(keys))
    assert distinct[indices].tolist() == keys


@quick
@given(KEYS, KEYS)
def test_a_lookup_table_sums_by_key_and_gives_zero_for_no_key(keys, wanted):
    table = LookupTable.of_sums(np.array(keys, np.uint64), [np.ones(len(keys))])
    [counts] = table.get(np.array(wanted, np.uint64))
    assert counts.tolist() == [keys.count(key) if key else 0 for key in wanted]
