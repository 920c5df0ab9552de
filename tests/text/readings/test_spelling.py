import unicodedata

import pytest

from corpus_app.text.readings.spelling import (
    FINALS,
    INITIALS,
    Syllable,
    convert,
    parse,
    respell,
    spell,
)

SYLLABLES = [
    Syllable(initial, final, tone)
    for initial in INITIALS
    for final in FINALS
    for tone in ((4, 8, 9) if final[-1] in "ptkh" else (1, 2, 3, 5, 6, 7, 9))
    if final[0] != "m" or initial in ("", "h")
]
STYLES = [(script, digits) for script in ("tailo", "poj") for digits in (False, True)]


@pytest.mark.parametrize(("script", "digits"), STYLES)
def test_every_syllable_is_read_back_from_its_spelling(script, digits):
    for syllable in SYLLABLES:
        assert parse(spell(syllable, script, digits=digits)) == syllable


@pytest.mark.parametrize(("script", "digits"), STYLES)
@pytest.mark.parametrize("case", [str.lower, str.capitalize, str.upper])
def test_a_text_of_syllables_survives_a_round_trip(script, digits, case):
    # A lone capital O͘ cannot show whether it came from Oo or from OO.
    chosen = [syllable for syllable in SYLLABLES[::7] if syllable.letters != "oo"]
    joiners = ["-", " ", "--", "，字"]
    text = "".join(case(spell(s)) + joiners[n % 4] for n, s in enumerate(chosen))
    there = unicodedata.normalize("NFD", convert(text, script, digits=digits))
    assert convert(there, "tailo") == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize(
    ("tailo", "poj"),
    [
        ("Guá bē-hiáu kóng Tâi-gí.", "Góa bē-hiáu kóng Tâi-gí."),
        ("tsia̍h-pn̄g--ah", "chia̍h-pn̄g--ah"),
        (
            "kuân ua̍h kuài kuànn huē gue̍h suí hui̍h tsiú",
            "koân oa̍h koài kòaⁿ hōe goe̍h súi hu̍ih chiú",
        ),
        ("tshing-sik ôo-á honnh", "chheng-sek ô͘-á hohⁿ"),
        ("m̄ hm̂ n̂g nn̄g mn̂g ngóo", "m̄ hm̂ n̂g nn̄g mn̂g ngó͘"),
        ("tsa̋ng sǐ", "chăng sǐ"),
        ("hîr tsěr kêe erê", "hîr chěr kêe erê"),
        ("SANN Tshiūnn", "SAᴺ Chhiūⁿ"),
        ("伊tī遮  tsuè chair, MP3 kap A4 5km iOS", "伊tī遮  chòe chair, MP3 kap A4 5km iOS"),
    ],
)
def test_each_script_has_its_own_letters_and_place_for_the_mark(tailo, poj):
    assert convert(tailo, "poj") == poj
    assert convert(poj, "tailo") == tailo


@pytest.mark.parametrize(
    ("tailo", "others"),
    [
        ("honnh", ["hohⁿ", "hoⁿh", "hohnn", "honnh4"]),
        ("sann", ["saⁿ", "saᴺ", "sann1"]),
        ("kóo-niû", ["kó͘-niû", "kó·-niû", "kou2-niu5", "ko·2-niu5"]),
        ("mo̍oh", ["mo̍͘h", "mo̍·h"]),
        ("guá", ["goá", "góa", "goa2"]),
        ("tsi̍t hîr", ["chı̍t hṳ̂"]),
    ],
)
def test_other_spellings_are_understood(tailo, others):
    assert {convert(other, "tailo") for other in others} == {tailo}


@pytest.mark.parametrize("unit", ["", "2", "chair", "MP3", "A4", "tsit2", "guá2", "g2ua", "tSa"])
def test_what_is_no_syllable_is_left_alone(unit):
    assert parse(unit) is None
    assert respell(unit, "poj", True) == unit


def test_digits_are_written_for_every_tone():
    assert convert("Sann-tsa̍p--ah", "tailo", digits=True) == "Sann1-tsap8--ah4"
