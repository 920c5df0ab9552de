import io
import random

import numpy as np
import pytest

from corpus_app.text.readings.converter import Converter
from corpus_app.text.readings.matching import match
from corpus_app.text.units import is_punctuation, units

# 咧 is `teh` before a verb and `--leh` after one, which no word list can say.
VERBS = {"坐": "tsē", "看": "khuànn", "等": "tán", "睏": "khùn", "聽": "thiann", "想": "siūnn"}
PEOPLE = {"我": "guá", "你": "lí", "伊": "i", "阮": "guán", "恁": "lín", "咱": "lán"}
SENTENCES = [
    sentence
    for person, who in PEOPLE.items()
    for verb, does in VERBS.items()
    for sentence in [
        (f"{person}咧{verb}。", f"{who} teh {does}."),
        (f"{person}先{verb}咧。", f"{who} sing {does}--leh."),
    ]
    if (person, verb) != ("咱", "等")
] + [
    ("錢拍毋見矣", "tsînn phàng-kìnn--ah"),
    ("伊講臺語", "i kóng Tâi-gú"),
    ("這 个 袂合", "this does not match at all"),
]


@pytest.fixture(scope="module")
def fresh():
    return Converter.train()


@pytest.fixture(scope="module")
def trained():
    return Converter.train(SENTENCES, [("鑫龘", "Him-ta̍p/Him-la̍p"), ("無音", ""), ("", "bô")])


@pytest.mark.parametrize(
    ("text", "romanized"),
    [
        ("我袂曉講台語。你來矣？", "Guá bē-hiáu kóng Tâi-gí. Lí lâi--ah?"),
        ("伊tī遮chiah8-png7，羊-á", "i tī tsia tsia̍h-pn̄g, iûnn-á"),
        ("我 欲 去 臺 北 。", "Guá beh khì Tâi-pak."),
        ("伊講：「買3支MP3」", "i kóng: “bé 3 ki MP3”"),
        ('伊講"好"', 'i kóng "hó"'),
        ('Góa  kóng "chair" , hó', 'Guá  kóng "chair" , hó'),
        ("学习", "ha̍k-si̍p"),
        ("", ""),
    ],
)
def test_a_fresh_install_romanizes(fresh, text, romanized):
    assert fresh.romanize([text]) == [romanized]


def test_the_script_is_the_callers_choice(fresh):
    assert fresh.romanize(["我食飯"], "poj") == ["góa chia̍h-pn̄g"]
    assert fresh.romanize(["我食飯"], digits=True) == ["gua2 tsiah8-png7"]


def test_a_fresh_install_writes_han_from_any_spelling(fresh):
    lines = ["Guá bē-hiáu kóng.", "góa bē-hiáu 講.", "gua2 be7-hiau2 kong2 。"]
    assert fresh.to_han(lines) == ["我袂曉講。"] * 3
    assert fresh.to_han(['lâi--ah, "big chair"', "我 來 ."]) == ["來矣，「big chair」", "我 來 ."]
    words = fresh.propose_han(["Guá bē-hiáu."])[0]
    assert [word[:3] for word in words] == [(0, 1, "我"), (1, 3, "袂曉")]


def test_an_unknown_character_stands_for_itself_with_no_confidence(fresh):
    known, unknown = fresh.propose_readings(["我，龘"])[0]
    assert known[:3] == (0, 1, "guá") and known.confidence > 0.9
    assert unknown[:3] == (2, 3, "龘") and unknown.confidence == 0


def test_context_is_learned(trained):
    assert trained.romanize(["咱咧等。", "咱先等咧。"]) == ["Lán teh tán.", "Lán sing tán--leh."]


def test_one_use_in_the_corpus_wins_over_the_starter_list(fresh, trained):
    assert fresh.romanize(["臺語"]) == ["Tâi-gí"]
    assert trained.romanize(["台語"]) == ["Tâi-gú"]
    assert trained.to_han(["Tâi-gú"]) == ["臺語"]


def test_a_contraction_is_learned(trained):
    word = trained.propose_readings(["冊拍毋見"])[0][-1]
    assert word[:4] == (1, 4, "phàng-kìnn", (1, 0, 1))


def test_a_word_list_teaches_its_words_and_their_variants(trained):
    assert trained.likely_readings("去鑫龘", 1, 3)[:2] == ["Him-ta̍p", "Him-la̍p"]
    assert trained.to_han(["him-la̍p"]) == ["鑫龘"]


def test_romanized_sentences_do_not_teach_that_han_is_romanized():
    assert Converter.train([("guá lâi", "guá lâi")]).to_han(["guá lâi"]) == ["我來"]


def test_the_likely_choices_begin_with_the_proposal(fresh):
    readings = fresh.likely_readings("伊咧行", 2, 3, limit=3)
    assert readings[0] == "kiânn" and "hîng" in readings and len(readings) == 3
    assert fresh.likely_han("guá lâi", 1, 2)[0] == "來"
    assert fresh.likely_readings("伊", 5, 6) == []


def test_a_stored_model_proposes_the_same(trained):
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **trained.to_arrays())
    file.seek(0)
    loaded = Converter.from_arrays(dict(np.load(file, allow_pickle=False)))
    texts = [text for text, _ in SENTENCES]
    assert loaded.propose_readings(texts) == trained.propose_readings(texts)


def test_any_line_is_covered_by_words_whatever_lines_come_with_it(trained):
    pick = random.Random(0)
    parts = [
        "我",
        "咧",
        "等",
        "拍毋見",
        "毋",
        "龘",
        "，",
        " ",
        "-",
        "--",
        "tī",
        "CD",
        "12",
        "「",
        "𪜶",
    ]
    texts = ["".join(pick.choices(parts, k=pick.randint(0, 8))) for _ in range(600)]
    proposals = trained.propose_readings(texts)
    assert len(trained.romanize(texts)) == len(trained.to_han(texts)) == len(texts)
    for text, words, han in zip(texts, proposals, trained.propose_han(texts), strict=True):
        spoken = [place for place, unit in enumerate(units(text)) if not is_punctuation(unit)]
        for found in (words, han):
            assert [place for word in found for place in range(word.start, word.end)] == spoken
            assert all(0 <= word.confidence <= 1 for word in found)
        assert not words or match(text, " ".join(word.text for word in words))
    for text, words in zip(texts[:60], proposals, strict=False):
        assert [word[:4] for word in trained.propose_readings([text])[0]] == [w[:4] for w in words]


def test_a_long_run_of_overlapping_words_does_not_underflow(fresh):
    assert fresh.romanize(["好" * 3000])[0].count("hó") == 3000
