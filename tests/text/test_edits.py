import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment_app.editor import edits
from corpus_app.text.brackets import BracketError, parse_pair, print_pair
from corpus_app.text.edits import keeps_links_true, recut_pairs, replace_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from tests.strategies import pairs, phrases

SEEING = parse_pair("我[1] 看[2] 我[3] 。[4]", "我(1) 看(2) 自己(3) 。(4)")


@given(pairs(min_size=1), st.data())
def test_untouched_phrases_keep_their_links_through_any_replacement(pair, data):
    start = data.draw(st.integers(0, len(pair.source)))
    end = data.draw(st.integers(start, len(pair.source)))
    new = data.draw(st.lists(phrases, max_size=3))
    edited = replace_phrases(pair, 0, start, end, new)
    check_pair(edited)
    shift = len(new) - (end - start)
    assert [link for link in edited.links if not start <= link[0] < start + len(new)] == [
        (s if s < start else s + shift, t) for s, t in pair.links if not start <= s < end
    ]


@given(pairs(min_size=1), st.data())
def test_a_cut_loses_no_phrase_and_counts_the_links_that_it_drops(pair, data):
    cut = data.draw(st.integers(0, len(pair.source))), data.draw(st.integers(0, len(pair.target)))
    parts, dropped = recut_pairs([pair], cut)
    (whole,), _ = recut_pairs(parts, (len(pair.source), len(pair.target)))
    assert whole[:2] == pair[:2]
    assert set(whole.links) <= set(pair.links)
    assert len(whole.links) == len(pair.links) - dropped


@pytest.mark.parametrize(
    "typed", ["我[1] 我[1] 看[2] 我[3] 。[4]", "我[1] 我[2] 看[3] 我[4] 。[5]"]
)
def test_a_phrase_typed_into_the_numbered_line_takes_no_other_phrases_links(typed):
    edited = edits.read_lines(SEEING, (typed, None), numbered_side=0)
    assert print_pair(edited)[1] == "我(2) 看(3) 自己(4) 。(5)"


def test_a_phrase_deleted_from_the_numbered_line_takes_only_its_own_links():
    edited = edits.read_lines(SEEING, ("我[1] 我[3] 。[4]", None), numbered_side=0)
    assert print_pair(edited) == ("我[1] 我[2] 。[3]", "我(1) 看() 自己(2) 。(3)")


def test_of_two_equal_phrases_the_number_tells_which_was_deleted():
    pair = parse_pair("好[1] 好[2] 來[3]", "甲(1) 乙(2) 來(3)")
    assert print_pair(edits.read_lines(pair, ("好[1] 來[3]", None), 0))[1] == "甲(1) 乙() 來(2)"


def test_a_boundary_moved_in_the_line_hands_links_on_by_the_text():
    pair = parse_pair("我欲[1] 去[2] 學校[3]", "我要(1) 去(2) 學校(3)")
    edited = edits.read_lines(pair, ("我[1] 欲去[2] 學校[3]", None), numbered_side=0)
    assert print_pair(edited)[1] == "我要(1,2) 去(2) 學校(3)"


def test_wrong_numbers_on_unchanged_phrases_are_an_error():
    with pytest.raises(BracketError, match="repeats"):
        edits.read_lines(SEEING, ("我[1] 看[1] 我[3] 。[4]", None), numbered_side=0)


def test_a_split_shares_out_two_links_and_never_cuts_a_unit():
    pair = parse_pair("𪜶 tsia̍h[1]", "他們(1) 吃(1)")
    assert print_pair(edits.split(pair, 0, 0, 1)) == ("𪜶[1] tsia̍h[2]", "他們(1) 吃(2)")
    with pytest.raises(InputError):
        edits.split(pair, 0, 0, 2)


def test_a_boundary_moves_a_unit_at_a_time_and_leaves_the_links_alone():
    pair = parse_pair("伊的人[1] 範袂䆀[2] guá[3] beh khì[4]", "他的人品(1) 不錯(2) 我要(3) 去(4)")
    moved = edits.move_end(edits.move_end(pair, 0, 0, forwards=True), 0, 2, forwards=True)
    assert moved == pair._replace(source=["伊的人範", "袂䆀", "guá beh", "khì"])
    assert edits.move_end(moved, 0, 2, forwards=False).source[2:] == ["guá", "beh khì"]


def test_a_merge_keeps_the_links_of_both():
    assert print_pair(edits.merge(SEEING, 1, 1))[1] == "我(1) 看自己(2,3) 。(4)"


def test_only_a_correction_inside_a_phrase_keeps_a_review_true():
    assert keeps_links_true(SEEING, edits.retype(SEEING, 1, 2, "自已"))
    assert not keeps_links_true(SEEING, edits.retype(SEEING, 1, 2, "別人"))
    assert not keeps_links_true(SEEING, SEEING._replace(source=["看", "我", "我", "。"]))
    assert not keeps_links_true(SEEING, edits.merge(SEEING, 1, 1))
    assert not keeps_links_true(SEEING, SEEING._replace(target=["我", "看自", "己", "。"]))
    assert not keeps_links_true(SEEING, SEEING._replace(links=SEEING.links[1:]))
