from corpus_app.text.languages import MANDARIN, PLAIN, TAIWANESE
from tests.engine.corpus import LANGUAGES, in_order
from translate_app.engine.text.words import find_words
from translate_app.engine.translator import Translator

UNITS = ["", *"萬無一失，歹勢", "ok", ""]


def test_listed_words_are_told_apart_by_whether_the_target_language_has_them():
    words = find_words(UNITS, (TAIWANESE, MANDARIN))
    found = [
        "".join(unit for unit, flag in zip(UNITS, column, strict=True) if flag) for column in words
    ]
    assert found == ["無一失勢", "萬無一失", "歹勢", "萬無一失"]


def test_other_languages_and_text_without_han_have_none():
    assert not any(column.any() for column in find_words(UNITS, (TAIWANESE, PLAIN)))
    assert not any(column.any() for column in find_words(["", "ok", ""], (TAIWANESE, MANDARIN)))


def test_a_word_that_both_languages_have_is_not_translated_unit_by_unit():
    people = "我", "你", "阿明", "老師"
    pairs = [in_order(f"{who} 無 錢", f"{who} 沒有 錢") for who in people]
    translator = Translator.train(LANGUAGES, [], pairs)
    found = translator.translate_lines(["阿明無車", "阿明萬無一失"])
    assert [line.replace(" ", "") for line in found] == ["阿明沒有車", "阿明萬無一失"]
