import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text.phrases import tidy
from corpus_app.text.written import as_written, share_out, worth_keeping

texts = st.text("朋友厝ab1-,“”。 ", min_size=1, max_size=20).map(tidy).filter(bool)


@st.composite
def cut_up(draw):
    text = draw(texts)
    cuts = sorted(draw(st.sets(st.integers(0, len(text)))) | {0, len(text)})
    return text, [p for a, b in itertools.pairwise(cuts) if (p := text[a:b].strip())]


@given(cut_up())
def test_text_comes_back_however_it_is_cut(case):
    text, phrases = case
    assert as_written(phrases, worth_keeping(text, phrases)) == text


@given(cut_up(), st.integers(0, 20))
def test_its_parts_come_back_too(case, cut):
    text, phrases = case
    first, second = share_out(text, [phrases[:cut], phrases[cut:]])
    assert text in (first + second, f"{first} {second}")
    assert as_written(phrases[cut:], second) == second


@pytest.mark.parametrize(
    ("phrases", "original", "written"),
    [
        (["Lí ê pīⁿ", "it-tēng ē hó", ","], None, "Lí ê pīⁿ it-tēng ē hó,"),
        (["朋友ê", "厝"], "朋友 ê 厝", "朋友 ê 厝"),
        (["朋友ê", "新厝", "。"], "朋友 ê 厝 。", "朋友 ê新厝 。"),
        (["I kóng", ":", "“", "lâi", "”"], "I kong: “lâi”", "I kóng: “lâi”"),
        (["tsit ê", "lâng"], "tsitê lâng", "tsit ê lâng"),
    ],
)
def test_a_correction_leaves_the_other_spaces_where_they_were(phrases, original, written):
    assert as_written(phrases, original) == written
