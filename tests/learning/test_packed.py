from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.learning.packed import PackedDict

KEYS = st.text("伊𪜶a \t", max_size=2)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.lists(KEYS, max_size=2), st.lists(st.text(max_size=3)))), KEYS)
def test_a_packed_dict_answers_as_a_dictionary_would(items, other):
    packed, expected = PackedDict.of(items), {key: value for keys, value in items for key in keys}
    for key in [*expected, other]:
        assert packed.has(key) == (key in expected)
        assert packed.get(key) == expected.get(key)
