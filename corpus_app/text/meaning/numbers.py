"""The numbers in a sentence, by value: 1,000, 一千 and 1 千 are one number."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from corpus_app.text.meaning.sentence import NUMBER, Sentence, Span

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")}
_DIGITS |= {"〇": 0, "○": 0, "兩": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000, "萬": 10**4, "億": 10**8, "兆": 10**12}
_CONTRACTED = str.maketrans({"廿": "二十", "卅": "三十", "空": "零"})
_DIGIT, _POWER = f"[{''.join(_DIGITS)}]", f"[{''.join(_POWERS)}廿卅]"
_IN_HAN = f"{_DIGIT}|{_POWER}"
_NO_NUMBERS = "百分之|千萬(?=[不別要毋愛莫唔袂])|千祈|萬一|十分(?!鐘)|零[食嘴錢件]"
# Taiwanese writes 空 for it, as in 二空空八.
_SPOKEN_ZERO = f"(?<={_IN_HAN}|空)空(?=空|年|{_DIGIT})"
# 二十多萬 and 二十外萬 are taken for 二十萬.
_ODD = f"(?<={_IN_HAN})[多外餘](?=[萬億])"
# 點 is a decimal point in 三點五, but the hour in 三點五十分.
_NUMERAL = re.compile(
    f"{_NO_NUMBERS}|(?P<number>(?:{NUMBER}[多外餘]?(?={_POWER})|{_IN_HAN}|{_SPOKEN_ZERO}|{_ODD})+"
    f"(?:(?<={_POWER}){NUMBER}|點{_DIGIT}++(?![十分刻])[萬億兆]?)?|{NUMBER})"
)
_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_THOUSANDS_COMMA = re.compile(r",(?=[0-9]{3}(?![0-9]))")
# Longer runs are codes or noise, and are not worth the arithmetic.
_LONGEST = 30


class Number(NamedTuple):
    span: Span
    # What it may stand for: 兩三 is 23, 2 or 3, and 三成 is 3 or 30.
    values: frozenset[Decimal]
    has_digits: bool


def numbers(sentence: Sentence) -> Iterator[Number]:
    for found in _NUMERAL.finditer(sentence.outline):
        span = Span(*found.span())
        text = "".join(sentence.keys[span.start : span.end])
        if not found["number"] or len(text) > _LONGEST:
            continue
        text = _THOUSANDS_COMMA.sub("", text).translate(_CONTRACTED)
        if found[0] == NUMBER and not _DECIMAL.fullmatch(text):
            # A time or a date, such as 12:30, is several numbers.
            parts = (Decimal(part) for part in re.findall(r"\d+", text))
            yield from (Number(span, frozenset([part]), True) for part in parts if part)
            continue
        values = _values(text)
        if sentence.outline[span.end : span.end + 1] in ("成", "折"):
            values |= {10 * value for value in values}
        yield Number(span, frozenset(values), NUMBER in found[0])


def _values(text: str) -> set[Decimal]:
    whole, _, fraction = text.partition("點")
    if fraction:
        digits = "".join(str(_DIGITS[digit]) for digit in fraction if digit in _DIGITS)
        scale = _POWERS.get(fraction[-1], 1)
        return {(value + Decimal(f"0.{digits}")) * scale for value in _values(whole)}
    tokens = re.findall(f"{_DECIMAL.pattern}|{_IN_HAN}", whole)
    if tokens and all(token in _DIGITS for token in tokens):
        each = [_DIGITS[token] for token in tokens]
        return {Decimal("".join(map(str, each))), *map(Decimal, each if len(each) == 2 else ())}
    values = {_sum(tokens)}
    if len(tokens) > 1 and tokens[-2] in _POWERS and tokens[-1] in {*_DIGITS, *"123456789"}:
        # 兩百五 is short for 兩百五十, and 萬五 for 一萬五千.
        values.add(_sum(tokens[:-1]) + _sum(tokens[-1:]) * (_POWERS[tokens[-2]] // 10))
    return values


def _sum(tokens: Sequence[str]) -> Decimal:
    """What stands before the highest power multiplies it, and what follows is added."""
    powers = [_POWERS.get(token, 0) for token in tokens]
    if not any(powers):
        return Decimal(_DIGITS.get(tokens[-1], tokens[-1]) if tokens else 0)
    place = powers.index(max(powers))
    return (_sum(tokens[:place]) or 1) * Decimal(powers[place]) + _sum(tokens[place + 1 :])
