"""Finding negations in Mandarin, Taiwanese, Hakka and Cantonese. The lists are model-written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_app.text.meaning.sentence import Span
from corpus_app.text.words import has_han

# One of these more or less turns the meaning round.
NEGATORS = "不沒無毋袂未莫別唔冇"

# Each list is of patterns, divided by spaces. First, words that have a negator by chance.
_UNRELATED = """
    別[了條人個个的位處項款種日國間隻家墅莊名號針緻] 別所在 未來(?![得到過]) 未婚[妻夫] 莫斯科 不丹
    [特差分區性個各識辨類級派告離送惜道永久辭作拜判鑑]別 無花果 無尾熊 [淹埋出吞覆沉]沒 沒[收落藥]
    毋才 不而過 不三?時 三不五時 巨無霸
"""
# Set phrases and questions. They deny nothing after them, but may translate a negation.
_SET_PHRASES = r"""
    [不毋]過 [不毋][但只止僅光單管] [不無]論 要?[不無毋]然 [不毋]如 動不動
    不[斷停禁料免已外愧久妨] 不由得 差不多 不得[不了] 不一會 了不起 對不[起住] [怪恨巴]不得 [莫無]怪
    [莫無]非 袂輸 無的確 無定著 無偌久 無[疑數比奈] 唔[該通] 唔單止 [豈何][不沒無] 莫名
    (?<![^,。;「?若])無(?=,) 抑無 是毋(?!\w) [無未袂毋不沒冇]呀?(?=[?]) [好著咧矣]無(?!\w)
    (?P<asked>\w)[不毋唔沒](?P=asked) 無毋著 有[沒無]有 有冇 會袂 非(?![常洲法]) 否 咪 難怪
"""
# Negations that a translation often does without. The last is the second half of 無影無跡.
_OPTIONAL = r"""
    [甭勿吂嘸] (?<![避難赦未以])免(?![費疫稅除職]) 無[彩去力限故影理] 毋[見甘] 毫無 冇錯
    不[良佳順通清合堪義實安光見幸多忘舒] (?<=拍)無 (?<=[無袂不]\w)[無袂不]
"""
# A negation, and words that say the same without one.
_EQUIVALENTS = {
    "無閒": "忙",
    "未": "[前先]",
    # The two sound alike, so romanized text and typists confuse them.
    "袂": "賣",
    "毋著": "[錯誤]",
    "袂記|唔[知記]": "忘",
    "[不無袂唔][好易會]|不容易": "[歹䆀僫難差壞]|頇顢",
    "[不沒]錯|袂[䆀歹]": "[好讚棒]",
    "[無沒不]": "[失缺欠少斷]",
}


def _any_of(patterns: str) -> str:
    return "|".join(patterns.split())


# 毋免 says the same as 免, so it is one negation.
_NEGATION = re.compile(
    f"(?P<unrelated>{_any_of(_UNRELATED)})|(?P<set_phrase>{_any_of(_SET_PHRASES)})"
    f"|(?P<optional>(?={_any_of(_OPTIONAL)})毫?.)|(?P<plain>毋免|[{NEGATORS}])"
)
_NEGATOR = re.compile(f"[{NEGATORS}]")
_EQUIVALENT_PATTERNS = [
    (re.compile(negated), re.compile(f"(?<![{NEGATORS}])(?:{plain})"))
    for negated, plain in _EQUIVALENTS.items()
]


class Negation(NamedTuple):
    span: Span
    kind: str  # the group of the pattern that found it

    @property
    def denies(self) -> bool:
        return self.kind != "set_phrase"


def negations(outline: str) -> list[Negation]:
    """Everything in a sentence's outline that is a negation, or may translate one."""
    found = (Negation(Span(*m.span()), str(m.lastgroup)) for m in _NEGATION.finditer(outline))
    return [negation for negation in found if negation.kind != "unrelated"]


def needing_counterparts(outline: str, translation: str) -> Iterator[Negation]:
    """The negations that a faithful translation would have too."""
    for negation in negations(outline):
        start, end = negation.span
        # 不斷 may be translated by 一直, but hardly by 斷.
        word = outline[start : max(end, start + 2)]
        rest = _NEGATOR.sub("", word)
        is_echoed = rest != word and has_han(rest) and rest in translation
        has_equivalent = any(
            negated.match(outline, start)
            and any(w not in outline for w in plain.findall(translation))
            for negated, plain in _EQUIVALENT_PATTERNS
        )
        if (negation.kind == "plain" or is_echoed) and not has_equivalent:
            yield negation
