import random
from itertools import groupby
from operator import attrgetter

from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.corpora.sample import sample_records
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.pairing import Pairing, pair_sentences
from corpus_app.text.phrases import split_at_punctuation
from corpus_app.text.sentences import cut_sentences


def paired(source, target):
    sides = (cut_sentences(split_at_punctuation(text), TAIWANESE) for text in (source, target))
    return [
        ("".join(s), "".join(t), is_doubtful)
        for s, t, is_doubtful in pair_sentences(*sides, TAIWANESE)
    ]


def test_equal_counts_with_a_merged_and_a_split_clause_are_repaired_and_marked():
    source = "落雨天，火車定定慢分。阿公種的西瓜真甜。圖書館禮拜一無開門袂當借冊。"
    target = "下雨天火車常常誤點。爺爺種的西瓜很甜。圖書館禮拜一不開門，不能借書。"
    assert paired(source, target) == [
        ("落雨天，火車定定慢分。", "下雨天火車常常誤點。", True),
        ("阿公種的西瓜真甜。", "爺爺種的西瓜很甜。", False),
        ("圖書館禮拜一無開門袂當借冊。", "圖書館禮拜一不開門，不能借書。", True),
    ]


def test_the_samples_parallel_paragraphs_stay_one_to_one_and_unmarked():
    for _, paragraph in groupby(sample_records(), attrgetter("paragraph")):
        pairs = [(r.source, r.target) for r in paragraph if r.source and r.target]
        found = pair_sentences([s for s, _ in pairs], [t for _, t in pairs], TAIWANESE)
        assert found == [Pairing(s, t, False) for s, t in pairs]


def test_two_sentences_pair_with_the_one_that_says_both():
    source = "阿公種的西瓜真甜。落雨天，火車定定慢分。圖書館禮拜一無開。"
    target = "爺爺種的西瓜很甜。下雨天火車常常誤點。圖書館禮拜一不開。"
    expected = [
        ("阿公種的西瓜真甜。", "爺爺種的西瓜很甜。", False),
        ("落雨天，火車定定慢分。", "下雨天火車常常誤點。", True),
        ("圖書館禮拜一無開。", "圖書館禮拜一不開。", False),
    ]
    assert paired(source, target) == expected
    assert paired(target, source) == [(t, s, is_doubtful) for s, t, is_doubtful in expected]


def test_an_untranslated_sentence_stands_alone():
    source = "阿公種的西瓜真甜。隔壁彼隻狗仔規暝咧吠。圖書館禮拜一無開。"
    target = "爺爺種的西瓜很甜。圖書館禮拜一不開。"
    assert paired(source, target)[1] == ("隔壁彼隻狗仔規暝咧吠。", "", True)
    assert paired(target, source)[1] == ("", "隔壁彼隻狗仔規暝咧吠。", True)


def test_romanized_text_pairs_on_length():
    source = "Lí hó! Lo̍h-hōo-thinn, hué-tshia tiānn-tiānn bān-hun. To-siā."
    assert [target for _, target, _ in paired(source, "你好！下雨天火車常常誤點。謝謝。")] == [
        "你好！",
        "下雨天火車常常誤點。",
        "謝謝。",
    ]
    assert paired(source, "你好！下雨天火車常常誤點。謝謝。")[1][0].count("-") == 5


def test_a_choice_between_equally_good_pairings_is_doubtful_throughout():
    assert all(is_doubtful for *_, is_doubtful in paired("好。" * 4, "好。" * 3))


def test_sentences_with_nothing_opposite_are_kept():
    assert pair_sentences([["甲"], ["乙"]], [], TAIWANESE) == [
        Pairing(["甲"], [], True),
        Pairing(["乙"], [], True),
    ]
    assert pair_sentences([], [], TAIWANESE) == []


def test_a_long_paragraph_finds_its_way_past_a_missing_passage():
    draw = random.Random(0)
    source = [["".join(chr(draw.randrange(0x4E00, 0x5800)) for _ in range(8))] for _ in range(600)]
    pairings = pair_sentences(source, source[:200] + source[260:], TAIWANESE)
    assert [p.source for p in pairings if p.source != p.target] == source[200:260]


def test_very_unequal_counts_lose_nothing():
    many = [[str(n)] for n in range(1500)]
    few = many[:4]
    assert (
        len([p for pairing in pair_sentences(few, many, TAIWANESE) for p in pairing.target]) == 1500
    )
    assert (
        len([p for pairing in pair_sentences(many, few, TAIWANESE) for p in pairing.source]) == 1500
    )


paragraphs = st.lists(st.lists(st.sampled_from(["我", "食飯", "lí hó", "。", "3"]), min_size=1))


@settings(derandomize=True, deadline=None)
@given(paragraphs, paragraphs)
def test_no_phrase_is_lost_or_moved(source, target):
    pairings = pair_sentences(source, target, TAIWANESE)
    assert all(pairing.source or pairing.target for pairing in pairings)
    for side, sentences in enumerate((source, target)):
        kept = [phrase for pairing in pairings for phrase in pairing[side]]
        assert kept == [phrase for sentence in sentences for phrase in sentence]
