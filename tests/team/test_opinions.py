import pytest

from alignment_app.team.opinions import differing_phrases
from corpus_app.text.pairs import Pair

OWN = Pair(["我", "送伊", "冊"], ["我", "送她", "書"], [(0, 0), (1, 1), (2, 2)])


@pytest.mark.parametrize(
    ("changes", "differing"),
    [
        ({}, (set(), set())),
        ({"links": [(0, 0), (1, 1), (1, 2), (2, 2)]}, (set(), {2})),
        ({"links": [(1, 1), (2, 2)]}, (set(), {0})),
        ({"source": ["我", "送伊", "書"]}, ({2}, set())),
        # The numbers after a merge change, but the links do not.
        ({"source": ["我送伊", "冊"], "links": [(0, 0), (0, 1), (1, 2)]}, ({0, 1}, set())),
        ({"target": ["我送她", "書"], "links": [(0, 0), (1, 0), (2, 1)]}, (set(), {0, 1})),
    ],
)
def test_only_the_phrases_that_differ_are_found(changes, differing):
    assert differing_phrases(OWN, OWN._replace(**changes)) == differing
