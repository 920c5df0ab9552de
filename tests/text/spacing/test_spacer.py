import io
import random
from copy import deepcopy
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.phrases import run_together, split_at_punctuation, tidy
from corpus_app.text.spacing.encoder_head import EncoderHead
from corpus_app.text.spacing.examples import Example
from corpus_app.text.spacing.spacer import Spacer
from corpus_app.text.units import units

LANGUAGES = "nan", "cmn"
WHO = ["阿媽", "隔壁的囡仔", "老師", "阮小弟", "頭家娘"]
WHEN = ["逐工", "昨昏下晡", "拜六", "透早就"]
WHERE = ["佇菜市仔", "去公園", "踮厝裡", "來車頭"]
WHAT = ["買果子", "看報紙", "等人", "啉烏龍茶", "運動"]


def sentences(count, seed=0):
    draw = random.Random(seed)
    return [[*map(draw.choice, (WHO, WHEN, WHERE, WHAT)), "。"] for _ in range(count)]


def coarse(phrases):
    return [phrases[0] + phrases[1], phrases[2] + phrases[3], "。"]


def spaced_examples(phrase_lists):
    return [Example(phrases, phrases, True, True) for phrases in phrase_lists]


def respaced(spacer, phrase_lists, side=0):
    return spacer.space(["".join(phrases) for phrases in phrase_lists], side)


def is_same_model(first, second):
    first, second = first.to_arrays(), second.to_arrays()
    return all(np.array_equal(first[name], second[name]) for name in first)


NEW = sentences(20, seed=2)


@pytest.fixture(scope="module")
def spacer():
    return Spacer.train(LANGUAGES, spaced_examples(sentences(300)))


@pytest.fixture(scope="module")
def eager():
    """A spacer that cuts wherever it may."""
    spacer = deepcopy(Spacer.train(LANGUAGES, []))
    spacer.network.weights[-1][:] = 0
    spacer.network.biases[-1][-1] += 10
    return spacer


def test_it_spaces_text_as_the_corpus_does(spacer):
    assert respaced(spacer, NEW) == NEW


def test_each_side_is_spaced_on_its_own_terms():
    spacer = Spacer.train(LANGUAGES, [Example(p, coarse(p), True, True) for p in sentences(600)])
    assert respaced(spacer, NEW, side=0) == NEW
    assert respaced(spacer, NEW, side=1) == [coarse(phrases) for phrases in NEW]


def test_a_corpus_with_no_spacing_starts_from_the_starter():
    new = Spacer.train(LANGUAGES, [])
    source, target = ["阮阿母", "逐工", "去菜市仔", "買果子", "。"], ["這個問題", "很難解決", "。"]
    assert respaced(new, [source]) == [source]
    assert respaced(new, [target], side=1) == [target]
    romanized = ["Tsit ê būn-tê", "tsin pháinn kái-kuat", "."]
    assert new.space([run_together(romanized)], 0) == [romanized]


def test_either_language_may_come_first():
    sources, targets = ([run_together(s) for s in sentences(50, seed)] for seed in (3, 4))
    turned = Spacer.train(("cmn", "nan"), []).space_both(targets, sources)
    assert [pair[::-1] for pair in turned] == [
        *Spacer.train(LANGUAGES, []).space_both(sources, targets)
    ]


def test_a_hundred_pairs_overrule_the_starter():
    spacer = Spacer.train(LANGUAGES, spaced_examples(map(coarse, sentences(100))))
    assert respaced(spacer, NEW) == [coarse(phrases) for phrases in NEW]


def test_reference_text_is_followed_until_the_corpus_has_spacing_of_its_own():
    reference = spaced_examples(map(coarse, sentences(1000)))
    followed = Spacer.train(LANGUAGES, [], reference=reference)
    assert respaced(followed, NEW) == [coarse(phrases) for phrases in NEW]
    overruled = Spacer.train(LANGUAGES, spaced_examples(sentences(100, 1)), reference=reference)
    assert respaced(overruled, NEW) == NEW


def test_automatic_spacing_teaches_nothing():
    def trained(cut):
        return Spacer.train(LANGUAGES, [Example(p, cut(p), True, False) for p in sentences(50)])

    assert is_same_model(trained(coarse), trained(lambda phrases: ["".join(phrases)]))


def test_whole_clauses_marked_as_spaced_teach_nothing():
    clauses = [["".join(phrases[:-1]), "。"] for phrases in sentences(10)]
    unspaced = [Example(clause, clause, False, False) for clause in clauses]
    assert is_same_model(
        Spacer.train(LANGUAGES, spaced_examples(clauses)), Spacer.train(LANGUAGES, unspaced)
    )


def test_a_known_phrase_is_kept_whole():
    draw = random.Random(0)
    words = [
        "".join(chr(draw.randrange(0x4E00, 0x4F00)) for _ in range(draw.randint(2, 4)))
        for _ in range(700)
    ]
    examples = spaced_examples(draw.choices(words[:600], k=4) for _ in range(400))
    unseen = [words[start : start + 4] for start in range(600, 700, 4)]

    def right(spacer):
        return sum(a == b for a, b in zip(respaced(spacer, unseen), unseen, strict=True))

    assert right(Spacer.train(LANGUAGES, examples)) < 10
    assert right(Spacer.train(LANGUAGES, examples, terms=(words[600:], []))) > 20


def test_the_other_side_settles_what_the_corpus_cannot():
    spacer = Spacer.train(LANGUAGES, [])
    for other in ("天地玄黃 宇宙洪", "天地玄 黃宇宙洪"):
        assert spacer.space(["天地玄黃宇宙洪"], 0, [other]) == [other.split()]


def test_no_word_of_a_given_reading_is_cut(eager):
    text, reading = "「阿媽……逐工買果子」", "“A-má... ta̍k-kang bé kué-tsí”"
    [(phrases, _)] = eager.space_both([text], [""], [reading])
    assert phrases == ["「", "阿媽", "……", "逐工", "買", "果子", "」"]


def test_each_gap_has_the_probability_of_a_boundary(spacer):
    right, wrong = ["阿媽", "逐工", "……", "等人", "。"], ["阿", "媽逐工", "……", "等人", "。"]
    examples = [Example(right, wrong, False, True), Example(wrong, [], False, False)]
    sure, doubtful = spacer.gap_probabilities(examples)
    assert sure.target.tolist() == [1, 0, 0, 1, 0, 1, 0, 1]
    assert doubtful.source.round().tolist() == [0, 1, 0, 1, 0, 1, 0, 1]
    assert doubtful.confidence < 0.1
    assert next(spacer.gap_probabilities([Example(right, right, False, False)])).confidence > 0.5


def test_other_sides_must_match_the_texts_in_number(spacer):
    with pytest.raises(ValueError, match="2 sources but 1"):
        spacer.space(["阿媽", "老師"], 0, ["奶奶"])


@pytest.mark.parametrize("unit", ["{han}", "{syllable} "])
def test_unfamiliar_text_gets_phrases_of_a_useful_length(unit):
    text = "".join(
        unit.format(han=chr(0x6200 + n), syllable=f"{'ptkbg'[n % 5]}{'aeiou'[n // 5 % 5]}{n % 7}")
        for n in range(120)
    )
    [phrases] = Spacer.train(LANGUAGES, []).space([text.strip()], 0)
    lengths = [len(units(phrase)) for phrase in phrases]
    assert 2 <= np.mean(lengths) <= 5
    assert max(lengths) <= 8


@pytest.mark.parametrize(
    "expected",
    [
        "𪜶|𠢕|講",
        "買|3.5|斤",
        "佇|12:30|到",
        "有|三百二十五|箍",
        "欠|3萬|箍",
        "起|50%|矣",
        "重|3kg|喔",
        "伊|tsia̍h-pá|矣",
        "走--去|矣",
        "真|⿴疒哥|喔",
        "見|(1)|註",
        "好|，|「|來|」|。",
    ],
)
def test_syllables_numbers_and_hyphenated_words_are_never_cut(eager, expected):
    assert eager.space([expected.replace("|", "")], 0) == [expected.split("|")]


def test_romanized_words_are_grouped_with_their_spelling_untouched():
    phrases = ["Tsit ê gín-á", "tsáu--khì ah", ",", "Góa bô-ài", "chia̍h o͘-á", "."]
    spacer = Spacer.train(LANGUAGES, spaced_examples([phrases] * 300))
    assert spacer.space(["Tsit ê gín-á tsáu--khì ah, Góa bô-ài chia̍h o͘-á."], 0) == [phrases]


def test_an_authors_phrases_are_kept(spacer):
    assert spacer.space(["阿 媽逐工佇 菜市仔 ， 老師拜六"], 0) == [
        ["阿", "媽逐工佇", "菜市仔", "，", "老師拜六"]
    ]


def test_a_long_run_between_an_authors_spaces_is_still_cut(spacer):
    assert spacer.space(["頭條 阿媽逐工佇菜市仔買果子"], 0) == [
        ["頭條", "阿媽", "逐工", "佇菜市仔", "買果子"]
    ]


def test_a_han_name_does_not_stop_romanized_words_being_grouped():
    [phrases] = Spacer.train(LANGUAGES, []).space(["台北 lí kám beh khì kuè bô"], 0)
    assert phrases[0] == "台北"
    assert 2 <= len(phrases[1:]) <= 3


def test_text_without_words_needs_no_tagging(spacer):
    assert spacer.space([], 0) == []
    assert spacer.space(["", "？！"], 1, ["", "啥"]) == [[], ["？", "！"]]


def test_a_line_is_spaced_the_same_whatever_its_neighbours(spacer):
    draw = random.Random(0)
    texts = ["".join(draw.choices("".join(WHO + WHAT), k=draw.randint(1, 90))) for _ in range(250)]
    assert spacer.space(texts, 0) == [spacer.space([text], 0)[0] for text in texts]


def test_training_is_deterministic(spacer):
    assert is_same_model(spacer, Spacer.train(LANGUAGES, spaced_examples(sentences(300))))


def test_a_stored_spacer_spaces_as_before(spacer):
    file = io.BytesIO()
    np.savez(file, **spacer.to_arrays())
    file.seek(0)
    assert respaced(Spacer.from_arrays(dict(np.load(file, allow_pickle=False))), NEW) == NEW


PARTS = [
    *"阿媽𪜶三ｅ，。「-·.()%'\"3々⿰",
    " ",
    " ",
    "--",
    "ta̍k",
    "o͘",
    "ⁿ",
    "\u0301",
    "\ufe00",
    "😀",
]
texts = st.one_of(st.lists(st.sampled_from(PARTS)).map("".join), st.text()).map(tidy)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(texts, texts)
def test_spacing_changes_no_character_and_keeps_the_cuts_at_punctuation(eager, text, other):
    [phrases] = eager.space([text], 0, [other])
    assert all(phrase and phrase == phrase.strip() and phrase in text for phrase in phrases)
    assert "".join(phrases).replace(" ", "") == text.replace(" ", "")

    def ends(parts):
        return set(accumulate(len(part.replace(" ", "")) for part in parts))

    assert ends(split_at_punctuation(text)) <= ends(phrases)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(texts, texts)
def test_every_gap_between_units_has_a_probability(spacer, source, target):
    [pair] = spacer.space_both([source], [target])
    [found] = spacer.gap_probabilities([Example(*pair, False, False)])
    for phrases, probabilities in zip(pair, found, strict=False):
        assert len(probabilities) == max(len(units(" ".join(phrases))) - 1, 0)
        assert ((probabilities >= 0) & (probabilities <= 1)).all()
    assert 0 <= found.confidence <= 1


def test_an_encoder_tells_what_the_text_alone_cannot():
    draw, vectors = random.Random(0), {}

    def sentence():
        """Random characters, whose vectors say where a phrase ends."""
        sizes = draw.choices([2, 3, 4], k=3)
        phrases = ["".join(chr(draw.randrange(0x5200, 0x6000)) for _ in range(n)) for n in sizes]
        rows = [[99, 0] if k == n - 1 else [0, 99] for n in sizes for k in range(n)]
        vectors["".join(phrases) + "。"] = np.array([*rows, [0, 0]], np.int8)
        return [*phrases, "。"]

    def vectors_of(texts):
        return [vectors.get(text.replace(" ", "")) for text in texts]

    examples, new = spaced_examples(sentence() for _ in range(400)), [sentence() for _ in range(20)]
    plain = Spacer.train(LANGUAGES, examples)
    head = EncoderHead.train((TAIWANESE, MANDARIN), examples[:300], vectors_of)
    head = EncoderHead.train((TAIWANESE, MANDARIN), examples[300:], vectors_of, head)
    helped = Spacer.from_arrays(replace(plain, heads=(head,)).to_arrays())
    texts = [*map(run_together, new), "阿媽逐工佇菜市仔買果子"]
    *reached, unreached = helped.space(texts, 0, vectors_of=vectors_of)
    assert reached == new != respaced(plain, new)
    assert [unreached] == plain.space(texts[-1:], 0)


sides = st.lists(texts.filter(bool), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.builds(Example, sides, sides, st.booleans(), st.booleans()), max_size=3))
def test_any_corpus_trains_a_usable_spacer(examples):
    spacer = Spacer.train(LANGUAGES, examples)
    assert all(np.isfinite(array).all() for array in spacer.to_arrays().values())
    assert "".join(spacer.space(["阿媽逐工買果子"], 0)[0]) == "阿媽逐工買果子"


def test_cantonese_tones_tell_words_apart():
    lines = [["ngo5 si1", "hou2 leng3"], ["ngo5", "si4 hou2", "leng3"]]
    spacer = Spacer.train(("yue", "cmn"), [Example(p, [], True, False) for p in lines * 200])
    assert spacer.space([" ".join(phrases) for phrases in lines], 0) == lines
