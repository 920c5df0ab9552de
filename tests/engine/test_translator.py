from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.brackets import parse_pair
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from corpus_app.text.units import units
from tests.engine.corpus import HAN, LANGUAGES, ROMANIZED, in_order
from translate_app.engine.decode.blocks import Blocks
from translate_app.engine.results import Method
from translate_app.engine.text.rendering import Style, TranslatedSpan
from translate_app.engine.text.tokens import Separator, tokenize_line
from translate_app.engine.train import trainer, tuning
from translate_app.engine.translator import Translator, train_both


@pytest.fixture(scope="module")
def han():
    return train_both(LANGUAGES, HAN)


@pytest.fixture(scope="module")
def romanized():
    return train_both(LANGUAGES, ROMANIZED)


def closed_up(translation):
    return translation.text.replace(" ", "")


def test_a_phrase_never_seen_is_translated_from_its_units(han):
    translation = han[0].translate("伊 欲讀冊 。")
    assert translation.text == "他 要讀書 。"
    assert translation.is_complete
    assert not translation.is_reviewed


def test_the_second_translator_goes_the_other_way(han):
    assert han[1].translate("他 要讀書 。").text == "伊 欲讀冊 。"


def test_unspaced_input_comes_out_spaced(han):
    assert han[0].translate("𪜶佇公園食飯。").text == "他們 在公園 吃飯 。"


def test_mixed_input_is_found_however_it_is_spaced(han):
    assert closed_up(han[0].translate("zit 個警官欲食飯。")) == "這個警官要吃飯。"


@pytest.mark.parametrize(
    "name",
    ["21", "3.5%", "1,000", "12:30", "三十五", "COVID-19", "Wi-Fi", "zit@example.org", "New York"],
)
def test_names_and_numbers_are_copied_whole(han, name):
    assert name in han[0].translate(f"伊有{name}箍。").text


def test_a_number_is_not_lost_even_where_proposals_always_lose_it():
    proposed = [in_order(f"{who} 有 7 本", f"{who} 有 幾 本") for who in "我你他她"]
    assert "7" in Translator.train(LANGUAGES, [], proposed).translate("我 有 7 本").text


def test_unknown_characters_are_copied_and_marked(han):
    translation = han[0].translate("伊欲𤆬⿴疒哥去學校。")
    assert [s.target for s in translation.segments if s.is_unknown] == ["𤆬⿴疒哥"]
    assert not translation.is_complete


def test_a_number_does_not_count_as_unknown(han):
    assert han[0].translate("我 有 35箍 。").is_complete


def test_a_reviewed_sentence_gets_its_latest_reviewed_translation():
    later = parse_pair("伊[1] 真歡喜[2] 。[3]", "好開心(2) 啊() ，() 他(1) ！(3)")
    translation = Translator.train(LANGUAGES, [*HAN, later]).translate("伊真歡喜。")
    assert translation.text == "好開心 啊 ， 他 ！"
    assert translation.is_reviewed
    assert [(s.source, s.position) for s in translation.segments] == [
        ("真歡喜", 1),
        ("伊", 0),
        ("。", 2),
    ]


def test_spacing_tells_two_reviewed_readings_apart():
    translator = Translator.train(
        LANGUAGES, [in_order("甲乙 丙", "子 丑"), in_order("甲 乙丙", "寅 卯")]
    )
    assert [translator.translate(line).text for line in ("甲乙 丙", "甲 乙丙")] == [
        "子 丑",
        "寅 卯",
    ]


def test_a_paragraph_mixes_reviewed_sentences_with_new_ones(han):
    translation = han[0].translate("這本冊 真好看 ， 伊 欲讀冊 。 伊 三不五時 來 。")
    assert translation.text == "這本書 很好看 ， 他 要讀書 。 他 偶爾 來 。"
    assert not translation.is_reviewed


def test_a_proposed_sentence_does_not_count_as_reviewed():
    assert not Translator.train(LANGUAGES, [], HAN).translate("伊 真歡喜 。").is_reviewed


def test_a_newly_confirmed_phrase_beats_many_proposals():
    words = product(["我", "你", "伊", "阮"], ["今仔日", "明仔載", "下晡"], ["來", "去"])
    proposed = [in_order(f"{a} {b} 騎鐵馬 {c}", f"{a} {b} 騎鐵馬 {c}") for a, b, c in words]
    translator = Translator.train(LANGUAGES, [in_order("老師 騎鐵馬", "老師 騎腳踏車")], proposed)
    assert translator.translate("我 下晡 騎鐵馬 來").text == "我 下晡 騎腳踏車 來"


@pytest.mark.parametrize("line", ["伊 欲買 柑仔蜜 。", "伊欲買柑仔蜜。"])
def test_a_glossary_term_is_used(line):
    translator = Translator.train(LANGUAGES, HAN, glossary=[("柑仔蜜", "番茄")])
    assert closed_up(translator.translate(line)) == "他要買番茄。"


@pytest.mark.parametrize("line", ["伊 共 𪜶 講 。", "伊共𪜶講。"])
def test_a_discontinuous_entry_wraps_round_new_words(han, line):
    translation = han[0].translate(line)
    assert closed_up(translation) == "他告訴他們。"
    first, second = (s for s in translation.segments if s.source in ("共", "講"))
    assert first.group == second.group


def test_a_translation_with_a_gap_wraps_round_what_follows(han):
    assert closed_up(han[1].translate("他 告訴 他們 。")) == "伊共𪜶講。"


def test_a_discontinuous_entry_does_not_reach_across_punctuation(han):
    segments = han[0].translate("伊 共 𪜶 ， 我 講 。").segments
    assert len({segment.group for segment in segments}) == len(segments)


def test_the_words_around_a_unit_choose_its_translation():
    senses = {"電話": "打", "球仔": "打", "相片": "拍", "電影": "拍"}
    proposed = [
        in_order(f"{who} 拍 {thing}", f"{who} {verb} {thing}")
        for who, (thing, verb) in product("我你", senses.items())
    ]
    translator = Translator.train(LANGUAGES, [], proposed)
    assert closed_up(translator.translate("老師拍電話")) == "老師打電話"
    assert closed_up(translator.translate("老師拍電影")) == "老師拍電影"


def test_a_segment_offers_the_other_translations_of_its_phrase():
    translator = Translator.train(LANGUAGES, [*HAN, in_order("我 真歡喜", "我 很開心")])
    segment = translator.translate("𪜶 真歡喜 。").segments[1]
    assert {choice.text for choice in segment.choices[:2]} == {"很高興", "很開心"}


@pytest.mark.parametrize("line", ["Guá tī ha̍k-hāu tsia̍h-pn̄g.", "gua2 ti7 hak8-hau7 chiah8-png7."])
@pytest.mark.parametrize("method", Method)
def test_romanized_input_is_read_in_any_spelling(romanized, line, method):
    assert romanized[0].translate(line, method).text == "我 在學校 吃飯 。"


@pytest.mark.parametrize("method", Method)
def test_romanized_output_keeps_its_spelling(romanized, method):
    translation = romanized[1].translate("你 要去 臺北 ， 他 在家裡 讀書 。", method)
    assert translation.text == "Lí beh khì Tâi-pak, i tī tshù--lí tha̍k-tsheh."


@pytest.mark.parametrize("method", Method)
def test_a_translator_that_has_learned_nothing_copies(method):
    translator = Translator.train(
        LANGUAGES, [Pair([], ["他"]), Pair(["伊"], [])], glossary=[("", "書")]
    )
    assert translator.translate("伊 有 iPhone 。", method).text == "伊 有 iPhone 。"


def test_marks_are_written_as_the_target_language_writes_them(romanized):
    assert closed_up(romanized[0].translate("Lí beh khì bô?")) == "你要去嗎？"


def test_the_capital_that_opened_a_sentence_does_not_follow_its_word(romanized):
    assert "ha̍k-sing" in romanized[1].translate("他 要吃 水果 ， 學生 要去 學校 。").text


def test_a_pair_too_long_to_align_still_gives_its_phrases():
    long = in_order("果子 " * 300 + "柑仔蜜", "水果 " * 300 + "番茄")
    assert Translator.train(LANGUAGES, [long]).translate("柑仔蜜 果子").text == "番茄 水果"


def test_a_long_line_without_punctuation_is_translated_to_its_end(han):
    [text] = han[0].translate_lines(["伊欲讀冊" * 2500])
    assert text.replace(" ", "") == "他要讀書" * 2500


def test_training_is_deterministic_and_survives_storage(han):
    file = BytesIO()
    np.savez(file, allow_pickle=False, **Translator.train(LANGUAGES, HAN).to_arrays())
    file.seek(0)
    arrays = dict(np.load(file, allow_pickle=False))
    np.testing.assert_equal(arrays, han[0].to_arrays())
    for method, line in product(Method, ["伊 真歡喜 。", "伊共𪜶講。"]):
        loaded = Translator.from_arrays(arrays).translate(line, method)
        assert loaded == han[0].translate(line, method)


def test_threads_can_share_a_translator(han):
    lines = ["伊 欲讀冊 。", "𪜶佇公園食飯。", "伊共𪜶講。"] * 10
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(han[0].translate, lines)) == list(map(han[0].translate, lines))


BITS = [
    "伊",
    "共",
    "講",
    "告訴",
    "他",
    "果子",
    "真歡喜",
    "三",
    "五",
    "20",
    "𤆬",
    "zit",
    "Guá",
    "ha̍k",
    "ｅ",
]
BITS += [
    " ",
    " ",
    "，",
    "。",
    ".",
    "-",
    "--",
    "·",
    "%",
    "(",
    "「",
    "」",
    '"',
    "伊真歡喜。",
    "我共老師講。",
]
LINES = st.lists(st.sampled_from(BITS) | st.characters(), max_size=12).map("".join)


@pytest.mark.parametrize("method", Method)
@settings(max_examples=150, derandomize=True, deadline=None)
@given(LINES, st.integers(0, 3))
def test_segments_rebuild_any_line_and_its_translation(han, romanized, method, line, which):
    translator = (*han, *romanized)[which]
    text, segments, is_complete, _ = translator.translate(line, method)
    assert method == Method.DEFAULT or translator.knows_every_phrase(line) == is_complete
    assert list(translator.translate_lines(["伊", line, ""], method))[1:] == [text, ""]
    assert "".join(s.separator + s.target for s in segments) == text
    in_source_order = sorted(segments, key=lambda segment: segment.position)
    assert "".join(s.source_separator + s.source for s in in_source_order) == tidy(line)
    assert bool(text) == bool(tidy(line))
    for segment in segments:
        probabilities = [choice.probability for choice in segment.choices]
        assert segment.target in [choice.text for choice in segment.choices]
        assert probabilities == sorted(probabilities, reverse=True)
        assert 0 < sum(probabilities) <= 1.000001
        if segment.is_unknown:
            assert "".join(units(segment.source)).lower() in "".join(units(text)).lower()


@st.composite
def pairs(draw):
    phrases = st.lists(st.sampled_from([bit for bit in BITS if bit != " "]), max_size=5)
    source, target = draw(phrases), draw(phrases)
    possible = list(product(range(len(source)), range(len(target))))
    return Pair(
        source, target, sorted(draw(st.sets(st.sampled_from(possible))) if possible else [])
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(pairs(), max_size=4), st.lists(pairs(), max_size=2), LINES)
def test_any_links_train_a_translator_that_answers(reviewed, proposed, line):
    translator = Translator.train(LANGUAGES, reviewed, proposed)
    lines = [line, *(f"{before}{' '.join(p.source)}" for p in reviewed for before in ("", "你 "))]
    for given_line, method in product(lines, Method):
        segments = sorted(
            translator.translate(given_line, method).segments, key=lambda s: s.position
        )
        assert "".join(s.source_separator + s.source for s in segments) == tidy(given_line)


def test_old_pairs_keep_their_reviewed_groups_and_whatever_recurs(monkeypatch):
    proposed = [in_order(f"{who} 拍 電話", f"{who} 打 電話") for who in "我你"]
    proposed += [in_order(f"{who} 拍 {who}", f"{who} 拍 {who}") for who in "甲乙丙丁"]
    whole = Translator.train(LANGUAGES, HAN, proposed)
    monkeypatch.setattr("translate_app.engine.train.tables.LATEST_UNITS", 5)
    pruned = Translator.train(LANGUAGES, HAN, proposed)
    assert pruned.translate("𪜶 三不五時 佇公園 讀冊").text == "他們 偶爾 在公園 讀書"
    assert closed_up(pruned.translate("老師拍電話")) == "老師打電話"
    assert closed_up(pruned.translate("伊共警官講。")) == "他告訴警官。"
    assert pruned.translate("伊 真歡喜 。").is_reviewed
    for table in "phrase_table.entries.spans", "models.token":
        name = f"model.components.default.tables.{table}"
        assert len(pruned.to_arrays()[name]) < 0.7 * len(whole.to_arrays()[name])


def test_a_corpus_aligned_in_parts_is_learned_whole(monkeypatch):
    monkeypatch.setattr("translate_app.engine.train.alignment._PAIRS_AT_ONCE", 5)
    there, back = train_both(LANGUAGES, HAN)
    assert there.translate("𪜶 三不五時 佇學校 食飯").text == "他們 偶爾 在學校 吃飯"
    assert back.translate("他們 偶爾 在學校 吃飯").text == "𪜶 三不五時 佇學校 食飯"


def test_a_romanized_part_of_a_han_sentence_is_one_choice_with_all_its_chance():
    parts = [
        TranslatedSpan(0, 1, [(Separator.PHRASE, "阮")]),
        TranslatedSpan(
            1,
            3,
            [(Separator.PHRASE, "beh"), (Separator.WORD, "khì")],
            {"beh khì": 0.9, "beh去": 0.1},
        ),
    ]
    segment = (
        Style("nan", False, False).translation("我想去", tokenize_line("我想去"), parts).segments[1]
    )
    assert segment.target == "beh·khì"
    assert segment.choices == [("beh·khì", 0.9), ("beh去", 0.1)]


def test_tuning_keeps_reference_text_of_another_kind_below_the_corpus(monkeypatch):
    monkeypatch.setattr(trainer, "FEWEST_TO_TUNE", 50)
    monkeypatch.setattr(tuning, "STEPS", 100)
    names = [chr(0x5000 + n) + chr(0x6000 + n) for n in range(400)]
    own = [Pair([name, "欲", "來"], [name, "要", "來"]) for name in names[:60]]
    reference = [Pair([name, "欲", "來"], [name, "將", "來"]) for name in names[60:]]
    reference += [Pair([name, "佇遮"], [name, "在此"]) for name in names[:20]]
    model = Translator(trainer.TranslatorTrainer(LANGUAGES, [], own, [], reference).train(0))
    assert [closed_up(model.translate(line)) for line in ("龘欲來", "龘佇遮")] == [
        "龘要來",
        "龘在此",
    ]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(HAN), min_size=1, max_size=2), st.booleans(), st.data())
def test_no_segment_keeps_a_translation_that_is_blocked(han, chosen, is_spaced, data):
    line = (" " * is_spaced).join(phrase for pair in chosen for phrase in pair.source[1:])
    changed = [(s.source, s.target) for s in han[0].translate(line).segments if s.source]
    source, target = data.draw(st.sampled_from(changed))
    blocks = Blocks([(source, target)], [*map(profile_of, LANGUAGES)])
    segments = han[0].translate(line, blocks=blocks).segments
    assert source == target or (source, target) not in [(s.source, s.target) for s in segments]
