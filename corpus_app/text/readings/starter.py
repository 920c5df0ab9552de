"""The words and readings known before a corpus has any: taibun's lists (CC BY-SA 4.0)."""

from functools import cache
from importlib import import_module
from typing import Any

from corpus_app.text.readings.spelling import Syllable, parse

# taibun gives no frequencies. Without them, a rare homophone or an accidental compound is as
# likely as the commonest words of the language, which are these (model-written).
_COMMON = """
    的ê 我guá 你lí 伊i 阮guán 咱lán 恁lín 𪜶in 人lâng 這tsit 彼hit 遮tsia 遐hia 是sī 有ū 無bô
    毋m̄ 會ē 袂bē 欲beh 愛ài 莫mài 免bián 敢kám 咧teh 佇tī 共kā 予hōo 佮kah 對tuì 到kàu 就tō
    才tsiah 攏lóng 嘛mā 也iā 閣koh 猶iáu 真tsin 誠tsiânn 足tsiok 較khah 傷siunn 上siōng 若nā
    都to 來lâi 去khì 講kóng 看khuànn 聽thiann 想siūnn 食tsia̍h 做tsò 行kiânn 走tsáu 坐tsē
    買bé 賣bē 提the̍h 拍phah 用iōng 知tsai 著tio̍h 好hó 大tuā 細sè 濟tsē 緊kín 仔-á 一tsi̍t
    兩nn̄g 三sann 四sì 五gōo 六la̍k 七tshit 八peh 九káu 十tsa̍p 百pah 千tshing 幾kuí 年nî
    厝tshù 錢tsînn 話uē 水tsuí 手tshiú 車tshia 矣--ah 啦--lah
    時sî 事sū 心sim 地tē 聲siann 路lōo 頭thâu 面bīn 花hue 條tiâu 前tsîng 開khui 放pàng
    加ke 學o̍h 通thang 為uī 將tsiong 亦ia̍h 個ê 腳kha
"""
COMMON_WORDS = [(entry[0], entry[1:]) for entry in _COMMON.split()]


def _taibun() -> Any:
    """Imported on first use, because importing it reads all its lists."""
    return import_module("taibun.taibun")


def starter_words() -> list[tuple[str, str]]:
    """Each word with its usual reading. Dialect variants follow a `/`."""
    return list(_taibun().word_dict.items())


def starter_characters() -> list[tuple[str, str]]:
    """Each character with every reading that it has alone."""
    return [(character, "/".join(listed)) for character, listed in _taibun().prons_dict.items()]


@cache
def character_readings() -> dict[str, set[Syllable]]:
    """Every reading that each character has, alone or in a word."""
    pairs: set[tuple[str, str]] = set()
    for word, readings in starter_words() + starter_characters():
        for reading in readings.split("/"):
            pairs.update(zip(word, reading.replace("-", " ").split(), strict=False))
    found: dict[str, set[Syllable]] = {}
    for character, written in pairs:
        if syllable := parse(written):
            found.setdefault(character, set()).add(syllable)
    return found


@cache
def standard_characters() -> dict[str, str]:
    """The form in which the lists hold each simplified or variant character."""
    # 后 and 里 are simplified forms, but also characters in their own right.
    in_use = set("".join(_taibun().word_dict))
    simplified = {k: v for k, v in _taibun().trad_dict.items() if len(k) == 1 and k not in in_use}
    variants: dict[str, str] = _taibun().vars_dict
    return {form: variants.get(full, full) for form, full in simplified.items()} | variants
