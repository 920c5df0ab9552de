from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.learning import lookup
from corpus_app.learning.arrays import MISSING, factorize, find, paired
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


@pytest.mark.parametrize("entries", [0, 1, 5000])
def test_a_sparse_matrix_holds_the_sums_of_its_parts_and_zero_elsewhere(entries, monkeypatch):
    monkeypatch.setattr(lookup, "_MERGE_EVERY", 100)
    ids = np.arange(200) ** 3
    rows, columns = np.random.default_rng(0).choice(ids, (2, entries))
    parts = np.array_split(paired(rows, columns), 20)
    sums = lookup.SparseMatrix(
        *lookup.sum_by_key((part, np.ones(len(part), np.float32)) for part in parts)
    )
    counts = Counter(zip(rows, columns, strict=True))
    assert sums.get(ids[:, None], ids).tolist() == [[counts[r, c] for c in ids] for r in ids]
