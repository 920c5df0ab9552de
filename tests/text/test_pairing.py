import random
from itertools import chain, groupby
from operator import attrgetter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.corpora.sample import sample_records
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.limits import check_pair
from corpus_app.text.pairing.pairer import pair_sentences
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import split_at_punctuation
from corpus_app.text.sentences import cut_sentences


def paired(source, target, known=()):
    left, right = (cut_sentences(split_at_punctuation(t), TAIWANESE) for t in (source, target))
    return [
        ("".join(chain(*left[p.source])), "".join(chain(*right[p.target])))
        for p in pair_sentences(Prose(left), Prose(right), known=known)
    ]


def ends(source, target, pins=(), known=()):
    return [(p.source.stop, p.target.stop) for p in pair_sentences(source, target, pins, known)]


def invented(count, seed=0):
    draw, letters = random.Random(seed), range(0x4E00, 0x5000)
    return [["".join(map(chr, draw.choices(letters, k=draw.randint(4, 12))))] for _ in range(count)]


@pytest.mark.parametrize(
    "middle",
    [
        ("落雨天，火車定定慢分。", "下雨天火車常常誤點。"),
        ("落雨天，風真透，路真滑，火車慢分。", "下雨天風很大路很滑火車誤點。"),
        ("火車定定慢分，因為山頂落大雨。", "因為山頂下大雨，火車常常誤點。"),
        ("隔壁彼隻狗仔規暝咧吠。", ""),
    ],
)
def test_clauses_may_merge_change_places_or_go_untranslated(middle):
    pairs = [
        ("阿公種的西瓜真甜。", "爺爺種的西瓜很甜。"),
        middle,
        ("圖書館禮拜一無開。", "圖書館禮拜一不開。"),
    ]
    source, target = map("".join, zip(*pairs, strict=True))
    assert paired(source, target) == pairs
    assert paired(target, source) == [pair[::-1] for pair in pairs]


def test_equal_counts_with_a_merged_and_a_split_clause_are_repaired():
    pairs = [
        ("落雨天，火車定定慢分。", "下雨天火車常常誤點。"),
        ("阿公種的西瓜真甜。", "爺爺種的西瓜很甜。"),
        ("圖書館禮拜一無開門袂當借冊。", "圖書館禮拜一不開門，不能借書。"),
    ]
    assert paired(*map("".join, zip(*pairs, strict=True))) == pairs


def test_the_samples_parallel_paragraphs_stay_one_to_one_and_unmarked():
    for _, paragraph in groupby(sample_records(), attrgetter("paragraph")):
        pairs = [(r.source, r.target) for r in paragraph if r.source and r.target]
        found = pair_sentences(Prose([s for s, _ in pairs]), Prose([t for _, t in pairs]))
        assert [p.is_doubtful for p in found] == [False] * len(pairs), pairs


def test_scripts_with_nothing_in_common_pair_on_length():
    source = "Lí hó! Lo̍h-hōo-thinn, hué-tshia tiānn-tiānn bān-hun. To-siā."
    found = paired(source, "你好！下雨天火車常常誤點。謝謝。")
    assert [target for _, target in found] == ["你好！", "下雨天火車常常誤點。", "謝謝。"]


FOUR, THREE = Prose([["甲乙丙丁。"]] * 4), Prose([["子丑寅卯辰。"]] * 3)


def test_a_choice_between_equally_good_pairings_is_doubtful_throughout():
    assert all(pairing.is_doubtful for pairing in pair_sentences(FOUR, THREE))


@pytest.mark.parametrize("end", [(1, 1), (2, 1), (3, 2), (2, 2)])
def test_breaks_and_times_settle_such_a_choice(end):
    assert end in ends(FOUR._replace(breaks=[end[0]]), THREE._replace(breaks=[end[1]]))
    assert end in ends(FOUR._replace(times={end[0]: 7.0}), THREE._replace(times={end[1]: 7.1}))


@pytest.mark.parametrize(
    ("meanings", "expected"),
    [([0, 0, 1, 2], [(2, 1), (3, 2), (4, 3)]), ([0, 1, 2, 2], [(1, 1), (2, 2), (4, 3)])],
)
def test_vectors_or_known_translations_settle_it_too(meanings, expected):
    assert (
        ends(FOUR._replace(vectors=np.eye(3)[meanings]), THREE._replace(vectors=np.eye(3)))
        == expected
    )
    words = ["甲乙丙丁", "戊己庚辛", "壬癸天地"], ["子丑寅卯", "辰巳午未", "申酉戌亥"]
    source = Prose([[words[0][meaning], "，"] for meaning in meanings])
    target = Prose([[word * meanings.count(n), "，"] for n, word in enumerate(words[1])])
    known = [Pair([a], [b]) for a, b in zip(*map("".join, words), strict=True)]
    assert ends(source, target, known=known) == expected


def test_long_untranslated_passages_at_the_start_in_the_middle_and_at_the_end():
    both = invented(300)
    source = invented(200, 1) + both + invented(150, 2)
    target = both[:100] + invented(250, 3) + both[100:]
    found = pair_sentences(Prose(source), Prose(target))
    pairs = [(source[p.source], target[p.target]) for p in found]
    assert [pair for pair in pairs if all(pair)] == [([own], [own]) for own in both]


def test_unrelated_prefaces_are_not_paired_even_in_a_text_that_repeats_itself():
    both = invented(200) * 5
    source, target = invented(150, 1) + both, invented(120, 2) + both
    found = pair_sentences(Prose(source), Prose(target))
    pairs = [(source[p.source], target[p.target]) for p in found if not p.is_doubtful]
    assert len(pairs) > 990
    assert all(left == right for left, right in pairs)


def test_subtitles_that_start_late_and_drift_are_still_paired():
    both = invented(400)
    times = {place: 3.0 * place for place in range(1, 401)}
    later = {place: 20 + 1.04 * time for place, time in times.items()}
    assert ends(Prose(both, times=times), Prose(both, times=later)) == [(n, n) for n in times]


def test_very_unequal_counts_lose_nothing():
    many = [[str(n)] for n in range(1500)]
    assert ends(Prose(many[:4]), Prose(many))[-1] == (4, 1500)
    assert ends(Prose(many), Prose([]))[-1] == (1500, 0)
    assert ends(Prose([]), Prose([])) == []


def test_no_group_is_over_the_size_limits():
    source, target = [["好"] * 150] * 3, [["好" * 450]]
    for pairing in pair_sentences(Prose(source), Prose(target)):
        check_pair(Pair(list(chain(*source[pairing.source])), list(chain(*target[pairing.target]))))


def test_pins_that_cross_are_refused():
    with pytest.raises(ValueError, match="cross"):
        pair_sentences(FOUR, THREE, [(1, 2), (2, 1)])


texts = st.lists(
    st.lists(st.sampled_from(["我", "食飯", "lí hó", "。", "3"]), min_size=1), max_size=30
)


@settings(derandomize=True, deadline=None)
@given(texts, texts, st.data())
def test_no_sentence_is_lost_or_moved_and_every_pin_holds(source, target, data):
    places = (
        data.draw(st.lists(st.integers(0, len(side)), max_size=4)) for side in (source, target)
    )
    pins = list(zip(*map(sorted, places), strict=False))
    pairings = pair_sentences(Prose(source), Prose(target), pins)
    assert all((source[p.source] or target[p.target]) and 0 <= p.doubt <= 1 for p in pairings)
    for side, sentences in enumerate((source, target)):
        assert [s for pairing in pairings for s in sentences[pairing[side]]] == sentences
    assert set(pins) <= {(0, 0), *((p.source.stop, p.target.stop) for p in pairings)}
