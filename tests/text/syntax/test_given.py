import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.syntax.given import (
    TaggedSpan,
    carry_tags,
    check_tags,
    merged_tags,
    recut_tags,
    stored_tags,
    tagged_spans,
    tagged_words,
    tags_by_character,
    tags_from_characters,
    with_tags,
)
from corpus_app.text.syntax.trees import TAGS

WORK = Pair(["我", "欲食飯"], ["我", "要吃飯"])
TAGGED = stored_tags(WORK, [[(0, 1, "PRON"), (2, 4, "VERB")], [(1, 2, "AUX")]])


@st.composite
def tagged_works(draw):
    words = st.lists(
        st.sampled_from(["我", "食", "/", "bē", "3", "𪜶", "。"]), min_size=1, max_size=3
    )
    sides, spans = [], []
    for _ in range(2):
        own = draw(st.lists(st.tuples(words, st.sampled_from(["", *TAGS[:3]])), max_size=5))
        sides.append([" ".join(units) for units, _ in own])
        ends = [sum(len(units) for units, _ in own[: n + 1]) for n in range(len(own))]
        spans.append(
            [TaggedSpan(e - len(u), e, t) for (u, t), e in zip(own, ends, strict=True) if t]
        )
    return Pair(*sides), spans


@given(tagged_works())
def test_both_written_forms_give_the_tags_back(drawn):
    work, spans = drawn
    tags = stored_tags(work, spans)
    check_tags(tags)
    assert [tagged_spans(tags, side, work[side]) for side in (0, 1)] == spans
    assert tags_from_characters(tags_by_character(tags, work), work) == tags


@given(tagged_works(), tagged_works())
def test_on_any_other_text_a_tag_stays_with_its_own_word_or_goes(one, other):
    tags = stored_tags(*one)
    assert set(tagged_words(carry_tags(tags, other[0]))) <= set(tagged_words(tags))


@given(tagged_works(), tagged_works())
def test_joining_two_pairs_and_cutting_them_again_changes_nothing(one, other):
    works, tags = [one[0], other[0]], [stored_tags(*one), stored_tags(*other)]
    whole = Pair(*(works[0][side] + works[1][side] for side in (0, 1)))
    assert recut_tags(recut_tags(tags, works, [whole]), [whole], works) == tags


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        (["我欲", "食", "飯"], ["我/PRON", "食飯/VERB"]),
        (["今仔日", "我", "欲食飯"], ["我/PRON", "食飯/VERB"]),
        (["欲食飯", "我"], ["食飯/VERB", "我/PRON"]),
        (["我", "欲食麵"], ["我/PRON"]),
        (["我", "欲食白飯"], ["我/PRON"]),
    ],
)
def test_tags_follow_an_edit(source, kept):
    assert tagged_words(carry_tags(TAGGED, WORK._replace(source=source))) == [*kept, "要/AUX"]


def test_a_new_word_replaces_those_that_it_overlaps():
    changed = with_tags(TAGGED, WORK, [[TaggedSpan(1, 3, "X")], [TaggedSpan(1, 2, "")]])
    assert tagged_words(changed) == ["我/PRON", "欲食/X"]


def test_two_peoples_changes_are_both_kept():
    one = with_tags(TAGGED, WORK, [[TaggedSpan(0, 1, "NOUN")], []])
    other = with_tags(TAGGED, WORK, [[TaggedSpan(1, 2, "AUX")], [TaggedSpan(1, 2, "")]])
    for under, over in (one, other), (other, one):
        merged = merged_tags(TAGGED, under, over, WORK)
        assert tagged_words(merged) == ["我/NOUN", "欲/AUX", "食飯/VERB"]


@pytest.mark.parametrize("spans", [[(0, 9, "X")], [(0, 2, "X"), (1, 3, "X")], [(0, 1, "THING")]])
def test_spans_that_cannot_be_words_are_refused(spans):
    with pytest.raises(InputError):
        stored_tags(WORK, [spans, []])
