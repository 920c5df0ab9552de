import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment_app.aligner import model
from alignment_app.aligner.dictionary import KnownLinks
from alignment_app.aligner.features import evidence
from alignment_app.aligner.held_out import held_out_evidence
from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.model import Aligner
from corpus_app.text.pairs import Pair
from tests.aligner.made_up import LANGUAGES, PROFILES, SOURCE, TARGET, corpus, pair, translated


@pytest.fixture(scope="module")
def aligner():
    return Aligner.train(LANGUAGES, corpus(400), [])


def links(aligner, asked):
    return aligner.propose([asked])[0].links


def same_arrays(one, other):
    ours, theirs = one.to_arrays(), other.to_arrays()
    return all(np.array_equal(ours[name], theirs[name]) for name in ours)


def test_untrained_it_follows_shared_characters_out_of_order():
    asked = pair("紅花 白雲 青山", "青山 白雲 紅花")
    assert links(Aligner.train(LANGUAGES, [], []), asked) == [(0, 2), (1, 1), (2, 0)]


def test_untrained_it_aligns_a_run_of_one_phrase_in_order():
    asked = Pair(["好"] * 40, ["好"] * 40)
    assert links(Aligner.train(LANGUAGES, [], []), asked) == [(n, n) for n in range(40)]


def test_text_alone_teaches_it_reordered_phrases(aligner):
    asked = translated([1, 2, 3, 4], order=[2, 0, 1, 3])
    assert links(aligner, asked) == asked.links
    assert links(Aligner.train(LANGUAGES, [], []), asked) != asked.links


def test_unspaced_text_teaches_it_too():
    unspaced = [Pair(["".join(p.source)], ["".join(p.target)]) for p in corpus(400)]
    asked = translated([1, 2, 3], order=[1, 0, 2])
    assert links(Aligner.train(LANGUAGES, unspaced, []), asked) == asked.links


def test_it_finds_a_discontinuous_group(aligner):
    asked = Pair(SOURCE[:3], [TARGET[0] + TARGET[2], TARGET[1]])
    assert links(aligner, asked) == [(0, 0), (1, 1), (2, 0)]


def test_it_finds_a_many_to_many_group(aligner):
    asked = Pair([SOURCE[0] + SOURCE[1], SOURCE[2]], [TARGET[0], TARGET[1] + TARGET[2]])
    assert links(aligner, asked) == [(0, 0), (0, 1), (1, 1)]


def test_it_leaves_a_phrase_with_no_counterpart(aligner):
    assert links(aligner, Pair(SOURCE[:2], [TARGET[0], "，", TARGET[1]])) == [(0, 0), (1, 2)]


def test_tone_marks_digits_and_case_are_one_syllable():
    words = {"guá": "我", "lí": "你", "lâi": "來", "khì": "去", "tsia̍h": "吃", "bé": "買"}
    text = [Pair([a, b], [words[a], words[b]]) for a in words for b in words if a != b]
    asked = pair("Goa2 CHIAH8", "吃 我")
    assert links(Aligner.train(LANGUAGES, text, []), asked) == [(0, 1), (1, 0)]


def test_links_of_unreviewed_pairs_are_ignored(aligner):
    wrong = [p._replace(links=[(0, 1)]) for p in corpus(400)]
    assert same_arrays(Aligner.train(LANGUAGES, wrong, []), aligner)


def test_a_repeat_in_other_spacing_adds_nothing(aligner):
    unspaced = [Pair(["".join(p.source)], ["".join(p.target)]) for p in corpus(400)]
    assert same_arrays(Aligner.train(LANGUAGES, unspaced + corpus(400), []), aligner)


def test_reviewed_pairs_teach_a_convention_that_reaches_other_phrases():
    def with_marks(p):
        return Pair([*p.source, "。"], [*p.target, "。"], p.links)

    asked = with_marks(translated([1, 2]))
    reviewed = list(map(with_marks, corpus(200)))
    assert links(Aligner.train(LANGUAGES, reviewed, []), asked) == [(0, 0), (1, 1), (2, 2)]
    assert links(Aligner.train(LANGUAGES, [], reviewed), asked) == [(0, 0), (1, 1)]


def test_it_is_less_sure_of_what_is_no_translation(aligner):
    good, bad = aligner.propose([translated([1, 2, 3]), Pair(SOURCE[:3], TARGET[10:14])])
    assert bad.confidence < 0.7 and good.confidence > 0.9
    assert bad.near_misses and not good.near_misses


def test_a_proposal_does_not_depend_on_its_batch(aligner, monkeypatch):
    monkeypatch.setattr(model, "_PAIRS_AT_ONCE", 7)
    asked = [*corpus(20, seed=1), Pair([], ["空"]), Pair(SOURCE[:3], TARGET[10:14])]
    for one, together in zip(asked, aligner.propose(asked), strict=True):
        (alone,) = aligner.propose([one])
        assert alone.links == together.links
        assert alone.link_confidence == pytest.approx(together.link_confidence, abs=1e-3)


def test_a_pair_of_400_units_is_still_aligned_by_what_was_learned(aligner):
    asked = translated([n % 40 for n in range(200)], order=[1, 0, *range(2, 200)])
    assert links(aligner, asked) == asked.links


def test_a_longer_pair_gets_its_lcs_links():
    phrases = [SOURCE[n % 40] + "的是了" for n in range(400)]
    asked = Pair(phrases, phrases[1:])
    aligner = Aligner.train(
        LANGUAGES, [asked], [Pair(phrases, phrases, lcs_links(phrases, phrases, PROFILES))]
    )
    assert links(aligner, asked) == lcs_links(asked.source, asked.target, PROFILES)


def test_a_saved_aligner_proposes_the_same():
    reviewed = [*corpus(50), pair("甲 乙", "甲 乙", [(0, 1)])]
    aligner, file = Aligner.train(LANGUAGES, corpus(50, seed=1), reviewed), io.BytesIO()
    np.savez(file, **aligner.to_arrays())
    file.seek(0)
    loaded = Aligner.from_arrays(dict(np.load(file, allow_pickle=False)))
    asked = [*reviewed, pair("丙 甲 乙", "丙 甲 乙")]
    assert loaded.propose(asked) == aligner.propose(asked)


def test_a_wrong_reviewed_pair_is_doubted_though_it_was_trained_on(monkeypatch):
    monkeypatch.setattr(model, "_PAIRS_AT_ONCE", 64)
    right = translated([1, 2, 3])
    reviewed = [*corpus(200), right._replace(links=[(0, 1), (1, 0), (2, 2)]), Pair([], ["空"])]
    (doubt,) = Aligner.train(LANGUAGES, [], reviewed).doubts(reviewed)
    assert (doubt.position, doubt.suggested) == (200, right.links)


def test_a_pair_cannot_vouch_for_itself_through_the_dictionary():
    lexicon = Aligner.train(LANGUAGES, [], []).lexicon
    odd = pair("紅花 白雲", "紅花 白雲", [(0, 0), (0, 1), (1, 1)])
    (unaided,) = evidence([odd], lexicon, KnownLinks.train([]))
    (alone,) = held_out_evidence([odd], lexicon)
    first, _ = held_out_evidence([odd, odd], lexicon)
    assert np.array_equal(alone.links, unaided.links)
    assert not np.array_equal(first.links, unaided.links)


sides = st.lists(st.text("好𪜶a1，。-⿰ ", min_size=1, max_size=4), max_size=5)


@pytest.mark.filterwarnings("error")
@settings(max_examples=60)
@given(st.lists(st.builds(Pair, sides, sides, st.just(())), max_size=4))
def test_any_text_gets_a_well_formed_proposal(pairs):
    aligner = Aligner.train(LANGUAGES, pairs[1:], pairs[:1])
    for asked, proposal in zip(pairs, aligner.propose(pairs, pairs[1:2]), strict=True):
        assert proposal.links == sorted(set(proposal.links))
        assert all(s < len(asked.source) and t < len(asked.target) for s, t in proposal.links)
        assert len(proposal.link_confidence) == len(proposal.links)
        assert all(0.5 < chance <= 1 for chance in proposal.link_confidence)
        assert 0 <= proposal.confidence <= 1
        assert not dict(proposal.near_misses).keys() & proposal.links


def test_a_pair_with_an_empty_side_is_never_trusted(aligner):
    proposals = aligner.propose([Pair(["伊"], []), Pair([], ["他"]), Pair([], [])])
    assert [proposal.confidence for proposal in proposals] == [0, 0, 0]


def test_cantonese_tones_tell_words_apart():
    text = [
        Pair([s, str(n)], [t, str(n)]) for n in range(30) for s, t in (("si1", "詩"), ("si4", "時"))
    ]
    asked = Pair(["si1", "si4"], ["時", "詩"])
    assert links(Aligner.train(("yue", "cmn"), text, []), asked) == [(0, 1), (1, 0)]


def test_taiwanese_is_learned_in_one_spelling_and_aligned_in_another():
    words = ("guá", "我"), ("tsia̍h", "吃")
    text = [Pair([s, str(n)], [t, str(n)]) for n in range(30) for s, t in words]
    asked = Pair(["chiah8", "Góa"], ["我", "吃"])
    assert links(Aligner.train(LANGUAGES, text, []), asked) == [(0, 1), (1, 0)]


def test_a_name_matches_itself_though_only_one_side_folds_it():
    asked = Pair(["Chen", "Cheng", "Joan"], ["Joan", "Cheng", "Chen"])
    assert links(Aligner.train(LANGUAGES, [], []), asked) == [(0, 2), (1, 1), (2, 0)]


@pytest.mark.parametrize("target", ["democracia Europa problema", "демократия Европа проблема"])
def test_untrained_it_matches_words_that_look_alike(target):
    asked = pair("problem Europe democracy", target)
    found = links(Aligner.train(("en", "und"), [], []), asked)
    assert {(0, 2), (2, 0)} <= set(found) and (0, 0) not in found


def test_one_form_of_a_word_teaches_it_another():
    words = ("walked", "caminó"), ("talked", "habló")
    text = [Pair([s, str(n)], [t, str(n)]) for n in range(30) for s, t in words]
    asked = pair("walking talks", "habla caminando")
    assert links(Aligner.train(("en", "es"), text, []), asked) == [(0, 1), (1, 0)]


def test_a_new_taiwanese_corpus_starts_with_everyday_words():
    asked, crossed = pair("囡仔 這馬 轉來", "回家 現在 孩子"), [(0, 2), (1, 1), (2, 0)]
    assert links(Aligner.train(("nan-Hant", "zh-TW"), [], []), asked) == crossed
    assert links(Aligner.train(("hak", "cmn"), [], []), asked) != crossed
