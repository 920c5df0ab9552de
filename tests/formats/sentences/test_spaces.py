import pytest

from corpus_app.corpora.sample import sample_records
from corpus_app.formats.sentences.spaces import Spaces, texts_to_space
from corpus_app.text.phrases import spaced

SPACED = ["阮阿母 欲去 市場 買菜 。", "我 beh 去 學校 讀冊 。", "好 。"]
UNSPACED = ["阮阿母欲去市場買菜。", "伊今仔日無閒。", "圖書館禮拜一無開。"]
STRAY = "我欲去學校讀冊了後轉去厝裡 食暗頓。"


@pytest.mark.parametrize(
    "column",
    [
        ["我 beh 去學校讀冊了後轉去厝裡食暗頓。", "阿母kap in做伙去市場買菜。"],
        ["朋友 ê 厝真大間。", "伊 tī 學校讀冊。", "來 坐。"],
        [STRAY],
        ["阮阿母今仔日欲去市場 買菜轉來煮暗頓。"],
        [*UNSPACED, "伊無閒 袂來。"],
        ["".join(UNSPACED * 20) + STRAY],
    ],
)
def test_spelling_and_stray_spaces_are_not_phrasing(column):
    closed_up = [text.replace(" ", "").replace("kapin", "kap in") for text in column]
    assert texts_to_space(column, None) == dict(enumerate(closed_up))


@pytest.mark.parametrize(
    "column",
    [
        SPACED,
        [*SPACED, "這陣 ⿳⿳⿳*ㄇㄧˊ⿳⿳⿳*ㄋㄧㆷ豬 真古錐 。"],
        [spaced(record.source) for record in sample_records()],
        [" ".join(record.source) for record in sample_records()],
        [spaced(record.target) for record in sample_records()],
        [" ".join([*SPACED * 20, "行政院原住民族委員會主任委員 講 。"])],
    ],
)
def test_langgeh_spacing_is_the_authors(column):
    assert texts_to_space(column, None) == {}


def test_a_mixed_column_is_judged_row_by_row():
    assert list(texts_to_space([*SPACED, STRAY], None)) == [3]
    assert list(texts_to_space([*UNSPACED, SPACED[0]], None)) == [0, 1, 2]


def test_someone_who_says_that_spaces_are_phrases_is_believed():
    assert texts_to_space([STRAY, "我 beh 去學校"], Spaces.PHRASES) == {}
