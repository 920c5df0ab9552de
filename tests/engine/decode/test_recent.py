import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.text.languages import MANDARIN, TAIWANESE
from tests.engine.corpus import HAN, LANGUAGES, in_order
from translate_app.engine.decode.blocks import Blocks
from translate_app.engine.decode.recent import RecentWork
from translate_app.engine.results import Method
from translate_app.engine.translator import Translator

NEW = in_order("阿媽 欲食 柑仔蜜 。", "奶奶 想吃 番茄 。")


@pytest.fixture(scope="module")
def trained():
    return Translator.train(LANGUAGES, HAN)


def layered(trained, *pairs, withdrawn=()):
    return trained.with_recent(RecentWork.of(pairs, withdrawn, TAIWANESE))


def test_a_recent_sentence_comes_back_reviewed_and_the_trained_translator_is_unchanged(trained):
    found = layered(trained, NEW).translate("阿媽欲食柑仔蜜。")
    assert (found.text, found.is_reviewed) == ("奶奶 想吃 番茄 。", True)
    assert not trained.translate("阿媽欲食柑仔蜜。").is_complete


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("line", ["我 欲買 柑仔蜜 。", "我欲買柑仔蜜。"])
def test_a_recent_entry_serves_other_sentences(trained, line, method):
    translator = layered(trained, NEW)
    found = translator.translate(line, method)
    assert (found.text, found.is_complete) == ("我 要買 番茄 。", True)
    assert ("柑仔蜜", "番茄") in [(segment.source, segment.target) for segment in found.segments]
    assert list(translator.translate_lines([line], method)) == [found.text]


def test_another_translation_of_a_reviewed_phrase_is_only_offered(trained):
    segment = layered(trained, NEW).translate("我 欲食 果子 。").segments[1]
    assert segment.target == "要吃"
    assert "想吃" in [choice.text for choice in segment.choices]


def test_a_recent_entry_cuts_no_number_and_obeys_blocks(trained):
    translator = layered(trained, NEW, in_order("二九", "除夕"))
    assert "除夕" in translator.translate("伊二九來").text
    assert "除夕" not in translator.translate("伊有二九七箍").text
    blocks = Blocks([("柑仔蜜", "番茄")], (TAIWANESE, MANDARIN))
    assert "番茄" not in translator.translate("阿媽 欲食 柑仔蜜 。", blocks=blocks).text


def test_a_corrected_sentence_has_its_new_translation_and_a_withdrawn_one_no_review(trained):
    old = in_order("伊 真歡喜 。", "他 很高興 。")
    corrected = layered(trained, in_order("伊 真歡喜 。", "她 很開心 。"), withdrawn=[old])
    assert corrected.translate("伊真歡喜。").text == "她 很開心 。"
    assert not layered(trained, withdrawn=[old]).translate("伊真歡喜。").is_reviewed


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([p for pair in [*HAN, NEW, NEW] for p in pair.source]), min_size=1),
    st.sampled_from(["", " "]),
)
def test_segments_still_cover_the_line(trained, phrases, space):
    line = space.join(phrases)
    found = layered(trained, NEW, in_order("老師 講", "先生 說道")).translate(line)
    in_place = sorted(found.segments, key=lambda segment: segment.position)
    assert "".join(segment.source for segment in in_place).replace(" ", "") == "".join(phrases)
    assert found.text.count("番茄") == line.count("柑仔蜜")
