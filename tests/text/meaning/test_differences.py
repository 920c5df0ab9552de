from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text.languages import MANDARIN, PLAIN, SINITIC, TAIWANESE
from corpus_app.text.meaning.differences import difference
from corpus_app.text.meaning.numbers import numbers
from corpus_app.text.meaning.polarity import Lexicon, starter_words
from corpus_app.text.meaning.sentence import Sentence

LEXICONS = {p: Lexicon(starter_words(p), p) for p in (TAIWANESE, MANDARIN, SINITIC, PLAIN)}


def found(source, target, first=TAIWANESE):
    profiles = first, MANDARIN
    pair = list(map(Sentence.of, (source, target), profiles))
    return difference(pair, profiles, [LEXICONS[profile] for profile in profiles])


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("我毋知影伊欲來。", "我不知道他要來。"),
        ("我𣍐曉駛車。", "我不会开车。"),
        ("你明仔載有欲去無？", "你明天要去嗎？"),
        ("你是毋是學生？", "你是學生嗎？"),
        ("毋過我這馬真無閒。", "但是我現在很忙。"),
        ("伊逐擺攏袂記得。", "他每次都忘了。"),
        ("這是伊的物件。", "這是別人的東西。"),
        ("你免來。", "你不用來。"),
        ("啞口", "因為生病而不能說話的人"),
        ("買3本冊", "買三本書"),
        ("兩百五箍", "250元"),
        ("一千箍", "1,000元"),
        ("萬五人", "1.5萬人"),
        ("二空空八年", "２００８年"),
        ("三成的人", "百分之三十的人"),
        ("三點五公里", "3.5公里"),
        ("廿二號", "二十二號"),
        ("七點三十分", "7:30"),
        ("伊有一隻狗。", "他有狗。"),
    ],
)
def test_sides_that_say_the_same_are_left_alone(source, target):
    assert found(source, target) is None


@pytest.mark.parametrize(
    ("source", "target", "kind", "words"),
    [
        ("我知影伊欲來。", "我不知道他要來。", "negation", [[], ["不"]]),
        ("伊無來，我嘛去。", "他沒來，我也沒去。", "negation", [["無"], ["沒", "沒"]]),
        ("電話不斷響。", "電話斷響。", "negation", [["不斷"], []]),
        ("買三本冊", "買五本書", "number", [["三"], ["五"]]),
        ("一千箍", "10,000元", "number", [["一千"], ["10,000"]]),
        ("伊昨昏有來", "他昨天9點來", "number", [[], ["9"]]),
        ("伊真歡喜。", "他很難過。", "polarity", [["歡喜"], ["難過"]]),
    ],
)
def test_a_difference_comes_with_its_words(source, target, kind, words):
    assert found(source, target) == (kind, words)


def test_cantonese_negations_count():
    assert found("我唔知。", "我不知道。", SINITIC) is None
    assert found("我唔知。", "我知道。", SINITIC).kind == "negation"


def test_text_that_the_lists_cannot_read_is_compared_by_its_digits_alone():
    assert found("I do not have three", "我沒有3個", PLAIN) is None
    assert found("ngo5 m4 zi1", "我不知道", SINITIC) is None
    assert found("I have 4", "我有三個", PLAIN) == ("number", [["4"], ["三"]])


def in_han(number):
    for power, name in (10**8, "億"), (10**4, "萬"), (1000, "千"), (100, "百"), (10, "十"):
        if number >= power:
            high, low = divmod(number, power)
            return (
                in_han(high) + name + "零" * (0 < low < power // 10) + (in_han(low) if low else "")
            )
    return "零一二三四五六七八九"[number]


@given(st.integers(0, 10**11))
def test_a_number_has_the_same_value_in_han_and_in_digits(number):
    for text in in_han(number), f"{number:,}":
        [read] = numbers(Sentence.of(f"有{text}人", MANDARIN))
        assert Decimal(number) in read.values


TEXTS = st.text("一兩十廿百萬點空多成分之12０٣.,:不無別好是？ a\u0304⿰…", max_size=14)


@given(TEXTS, TEXTS)
def test_any_text_can_be_compared_and_none_differs_from_itself(source, target):
    found(source, target)
    assert found(source, source, MANDARIN) is None
