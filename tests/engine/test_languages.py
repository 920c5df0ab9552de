"""Each side is folded and written as its own language is."""

import pytest

from tests.engine.corpus import in_order
from translate_app.engine.results import Method
from translate_app.engine.translator import Translator, train_both

ENGLISH = [
    in_order("阮阿母|佮意|這條椅仔|。", "My mother|likes|this chair|.", "|"),
    in_order("阮阿爸|欲買|彼本冊|。", "My father|wants·to·buy|that book|.", "|"),
]


def stored(translator):
    return Translator.from_arrays(translator.to_arrays())


@pytest.mark.parametrize("method", Method)
def test_cantonese_tones_tell_words_apart(method):
    translator = Translator.train(("yue", "cmn"), [in_order("si1", "詩"), in_order("si4", "時")])
    assert [*stored(translator).translate_lines(["si1", "si4"], method)] == ["詩", "時"]


@pytest.mark.parametrize("method", Method)
def test_only_the_taiwanese_side_is_folded_as_taiwanese(method):
    there, back = map(stored, train_both(("nan", "en"), [in_order("tshiū", "chair")]))
    assert there.translate("chhiu7", method).text == "chair"
    assert back.translate("Chair", method).text == "tshiū"
    assert not back.translate("tsair", method).is_complete


@pytest.mark.parametrize("method", Method)
def test_english_comes_out_with_ordinary_spaces(method):
    translator = Translator.train(("nan", "en"), ENGLISH)
    text = translator.translate("阮阿母 欲買 彼本冊 。", method).text
    assert text.lower() == "my mother wants to buy that book."


@pytest.mark.parametrize("method", Method)
def test_english_keeps_its_spaces_beside_han_names(method):
    pairs = [in_order("我|蹛佇|臺南|。", "I|live in|臺南|.", "|")]
    translator = Translator.train(("nan", "en"), pairs)
    assert translator.translate("我 蹛佇 臺南 。", method).text == "I live in 臺南."
    assert translator.translate("蹛佇 高雄", method).text == "live in 高雄"


@pytest.mark.parametrize("method", Method)
def test_japanese_comes_out_without_spaces(method):
    translator = Translator.train(("nan", "ja"), [in_order("我 食飯 。", "私は 食べる 。")])
    assert translator.translate("我 食飯 。", method).text == "私は食べる。"
