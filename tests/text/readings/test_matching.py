import random
from functools import reduce

import pytest

from corpus_app.text.readings.matching import join_readings, match, split_reading, syllable_spans
from corpus_app.text.units import is_punctuation, units


def shown(text, reading):
    words = match(text, reading)
    return words and " ".join(f"{''.join(units(text)[w.start : w.end])}={w.reading}" for w in words)


@pytest.mark.parametrize(
    ("text", "reading", "words"),
    [
        ("我食飽矣。", "Guá tsia̍h-pá--ah.", "我=Guá 食飽矣=tsia̍h-pá--ah"),
        ("伊 來 矣", "i1 lai5 --ah4", "伊=i1 來=lai5 矣=--ah4"),
        ("伊來矣", "i1 lai5-0ah4", "伊=i1 來矣=lai5-0ah4"),
        ("姑娘tī厝", "ko·-niû tī chhù", "姑娘=ko·-niû tī=tī 厝=chhù"),
        ("Góa chia̍h-pn̄g", "gua2 tsiah8-png7", "Góa=gua2 chia̍hpn̄g=tsiah8-png7"),
        ("好，「來」", "hó lâi", "好=hó 來=lâi"),
        ("好來", '"hó,lâi!"', "好=hó 來=lâi"),
        ("台、日", "Tâi-Ji̍t", "台、日=Tâi-Ji̍t"),
        ("錢拍毋見去", "tsînn phàng-kìnn khì", "錢=tsînn 拍毋見=phàng-kìnn 去=khì"),
        ("伊昨昏來", "i tsa̋ng lâi", "伊=i 昨昏=tsa̋ng 來=lâi"),
        ("敲119來", "khà it-it-kiú lâi", "敲=khà 119=it-it-kiú 來=lâi"),
        ("有205个", "ū nn̄g-pah khòng-gōo ê", "有=ū 205=nn̄g-pah khòng-gōo 个=ê"),
        ("佇2020年", "tī 2020 nî", "佇=tī 2020=2020 年=nî"),
        ("買CD佮iPad", "bé si-ti kah iPad", "買=bé CD=si-ti 佮=kah iPad=iPad"),
        ("騎オートバイ去", "khiâ oo-tóo-bái khì", "騎=khiâ オートバイ=oo-tóo-bái 去=khì"),
    ],
)
def test_words_follow_the_hyphens(text, reading, words):
    assert shown(text, reading) == words


def test_counts_keep_each_syllable_with_its_character():
    words = match("拍毋見113", "phàng-kìnn it-it-sam")
    assert [word.counts for word in words] == [(1, 0, 1), (3,)]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("我食飯", ""),
        ("", "guá"),
        ("。", "guá"),
        ("我食飯矣", "guá tsia̍h-pn̄g"),
        ("我食飯", "guá beh tsia̍h-pn̄g"),
        ("我食飯", "我吃飯"),
        ("我食飯", "they have dinner"),
        ("guá lâi", "lí khì"),
        ("今仔日天氣真好", "guá bē-hiáu kóng"),
    ],
)
def test_a_reading_that_does_not_fit_is_refused(text, reading):
    assert match(text, reading) is None


def test_a_long_paragraph_with_many_uneven_words():
    words = match("我的錢拍毋見，敲110。" * 300, "Guá ê tsînn phàng-kìnn, khà it-it-khòng. " * 300)
    assert [word.counts for word in words] == [(1,), (1,), (1,), (1, 0, 1), (1,), (3,)] * 300


def test_any_match_covers_every_unit_and_syllable_once():
    pick = random.Random(0)
    texts = ["我", "拍毋見", "12", "，", " ", "tī", "CD", "バイ", "-", "𪜶", "0"]
    readings = ["guá", "phàng-kìnn", "tsa̍p-jī", ",", " ", " ", "-", "--", "tī", "CD", "0ah4", "1"]
    matched = 0
    for _ in range(4000):
        text = "".join(pick.choices(texts, k=pick.randint(0, 5)))
        reading = "".join(pick.choices(readings, k=pick.randint(0, 6)))
        if words := match(text, reading):
            matched += 1
            covered = [place for word in words for place in range(word.start, word.end)]
            spoken = {n for n, unit in enumerate(units(text)) if not is_punctuation(unit)}
            assert covered == sorted(set(covered)) and spoken <= set(covered)
            assert sum(sum(word.counts) for word in words) == len(syllable_spans(reading))
            for word in words:
                assert len(word.counts) == word.end - word.start
                assert sum(word.counts) == len(syllable_spans(word.reading))
    assert matched > 300


@pytest.mark.parametrize(
    ("parts", "readings"),
    [
        (["我 來 ，", "你 去 。"], ["Guá lâi,", "lí khì."]),
        (["伊講 ：", "「 好 。 」", "走"], ["I kóng:", '"Hó."', "Tsáu"]),
        (["講", "「 好 」"], ["kong2", "「 ho2 」"]),
        (["我 食", "飯"], ["guá tsia̍h-", "pn̄g"]),
        (["來", "矣"], ["lâi", "--ah"]),
        (["拍毋", "見", "110", "矣"], ["phàng-", "kìnn", "it-it-khòng", "--ah"]),
        (["我", "你"], ["", ""]),
        # These do not match: words are left out or added, or the reading is not Taiwanese.
        (["我今仔日欲去 。", "你來 。"], ["Guá khì.", "Lí lâi."]),
        (["我去 。", "你來 。"], ["Guá kin-á-ji̍t beh khì--ah.", "Lí mā lâi."]),
        (["我欲去 。", "天氣真好 。", "你來 。"], ["Guá beh khì.", "", "Lí lâi."]),
        (["我今仔日去", "學校讀冊"], ["guá khì", "ha̍k-hāu tha̍k-tsheh"]),
        (["我們走 。", "謝謝 。"], ["Wǒmen zǒu.", "Xièxie."]),
    ],
)
def test_a_reading_is_shared_out_over_the_parts_of_its_text(parts, readings):
    whole = reduce(join_readings, readings)
    assert split_reading([part.split() for part in parts], whole) == readings


def test_sharing_out_any_reading_loses_nothing():
    pick = random.Random(1)
    texts = ["我", "拍毋見", "12", "，", "。", "tī", "「", "𪜶"]
    readings = ["guá", "phàng-kìnn", "tsa̍p", ",", ".", " ", " ", "-", "--", "「", "0ah4", "1"]
    for _ in range(2000):
        parts = [pick.choices(texts, k=pick.randint(0, 3)) for _ in range(pick.randint(1, 4))]
        reading = "".join(pick.choices(readings, k=pick.randint(0, 9)))
        shares = split_reading(parts, reading)
        assert len(shares) == len(parts)
        assert "".join(shares).replace(" ", "") == reading.replace(" ", "")
