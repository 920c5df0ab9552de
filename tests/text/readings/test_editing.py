import json
import random

import pytest

from alignment_app.forms import EditForm
from corpus_app.text.corrections import Correction, Kind
from corpus_app.text.errors import InputError
from corpus_app.text.languages import MANDARIN, PLAIN, TAIWANESE
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.editing import carry_reading, recut_readings, with_phrase_read
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.units import is_punctuation, units
from corpus_app.text.words import given_words


@pytest.mark.parametrize(
    ("old", "reading", "new", "expected"),
    [
        ("我 欲 食飯 。", "Guá beh tsia̍h-pn̄g.", "我欲 食 飯 。", "Guá beh tsia̍h-pn̄g."),
        ("我 欲 食飯 。", "Guá beh tsia̍h-pn̄g.", "我 欲 。", "Guá beh."),
        ("我 欲 食飯 。", "Guá beh tsia̍h-pn̄g.", "我 欲 食麵 ！", "Guá beh tsia̍h 麵!"),
        ("我 欲 食飯", "guá beh tsia̍h-pn̄g", "食飯 ， 我 欲", "tsia̍h-pn̄g, guá beh"),
        ("我 食飯", "guá tsia̍h-pn̄g", "我 「 無愛 」 食飯", "guá “無愛” tsia̍h-pn̄g"),
        ("我的 冊", "guá ê tsheh", "我个 冊", "guá ê tsheh"),
        ("我的 冊", "guá ê tsheh", "伊的 冊", "伊 ê tsheh"),
        ("伊 來矣", "i lâi--ah", "伊 去矣", "i 去 --ah"),
        ("伊 來矣", "i1 lai5-0ah4", "來矣", "lai5-0ah4"),
        ("冊 拍毋見 矣", "tsheh phàng-kìnn--ah", "拍毋見 矣", "phàng-kìnn--ah"),
        ("冊 拍毋見", "tsheh phàng-kìnn", "冊 拍見", "tsheh 拍 kìnn"),
        ("伊 113 號", "i it-it-sam hō", "113 號 tsin-hó", "it-it-sam hō tsin-hó"),
        ("伊 來", "i lâi", "阮 去", ""),
        ("伊 欲 來 遮", "i lâi", "伊 欲 去 遐 坐", "i lâi"),
    ],
)
def test_the_reading_follows_a_change_of_text(old, reading, new, expected):
    assert carry_reading(old.split(), reading, new.split(), TAIWANESE) == expected


def test_it_follows_in_a_language_whose_sounds_are_unknown():
    assert carry_reading(["𠊎", "食飯"], "ngai shid-fan", ["佢", "食飯"], PLAIN) == "佢 shid-fan"


@pytest.mark.parametrize(
    ("reading", "position", "typed", "expected"),
    [
        ("", 1, "tsiah8-png7", "我 tsia̍h-pn̄g 矣."),
        ("", 1, "ｃｈｉａｈ８－ｐｎｇ７", "我 tsia̍h-pn̄g 矣."),
        ("Góa chia̍h-mī ah.", 1, "tsiah8-png7", "Góa chia̍h-pn̄g ah."),
        ("gua2 tsiah8-mi7 ah4.", 1, "tsia̍h-pn̄g", "gua2 tsiah8-png7 ah4."),
        ("Guá tsia̍h-pn̄g ah.", 2, "--ah", "Guá tsia̍h-pn̄g--ah."),
        ("Guá tsia̍h-pn̄g--ah.", 2, "ah", "Guá tsia̍h-pn̄g ah."),
        ("Guá tsia̍h-pn̄g--ah.", 0, "Guá-", "Guá-tsia̍h-pn̄g--ah."),
        ("Guá-tsia̍h-pn̄g--ah.", 0, "Guá", "Guá tsia̍h-pn̄g--ah."),
        ("Guá tsia̍h-pn̄g--ah.", 1, "", "Guá 食飯 --ah."),
        ("我 tsia̍h-pn̄g 矣.", 1, "", ""),
    ],
)
def test_one_phrase_is_read_in_the_spelling_of_the_rest(reading, position, typed, expected):
    phrases = ["我", "食飯", "矣", "。"]
    assert with_phrase_read(phrases, reading, position, typed, TAIWANESE) == expected


@pytest.mark.parametrize("typed", ["tsiah8", "tsiah8 png7 ah4", "tsiah8 xyz", "ㄐㄧ", "吃飯"])
def test_a_reading_that_does_not_fit_its_phrase_is_refused(typed):
    with pytest.raises(InputError):
        with_phrase_read(["我", "食飯"], "", 1, typed, TAIWANESE)


# The model is a list of phrases, each a list of (unit, its syllable or None).
SOUNDS = {"行": ["kiânn", "hâng"], "長": ["tn̂g", "tióng"], "我": ["guá"], "飯": ["pn̄g"]}
RARE = "山水火木金土天地花草風雨雲鳥魚馬牛羊狗貓"
SYLLABLES = "tsha̍k phiàu khuànn gia̍p".split()  # noqa: SIM905


def texts(model):
    return ["".join(unit for unit, _ in phrase) for phrase in model]


def heard(phrases, reading):
    words = given_words(" ".join(phrases), reading, TAIWANESE)
    assert words is not None, (phrases, reading)
    found = [None] * len(units(" ".join(phrases)))
    for word in words:
        found[word.start : word.end] = [word.reading[a:b] for a, b in syllable_spans(word.reading)]
    return found


def edited(model, reading, **fields):
    work = json.dumps({"source": texts(model), "target": ["x"], "links": []})
    form = EditForm({"work": work, "side": 0, "position": 0, **fields})
    assert form.is_valid(), form.errors
    new = form.edited_work()
    return list(new.source), form.edited_reading(reading, new, TAIWANESE)


def random_edit(rng, model, reading):
    """Makes one edit in the model, and gives the phrases and the reading that the product makes."""
    at = rng.randrange(len(model))
    phrase, old = model[at], [list(own) for own in model]
    unused = [c for c in RARE if c not in "".join(texts(model))]
    fresh, is_text = (rng.choice(unused), None), not is_punctuation(phrase[0][0])
    kind = rng.choice("split merge delete insert correct read lines bulk cut join".split())  # noqa: SIM905
    if kind == "split" and len(phrase) > 1:
        piece = rng.randrange(1, len(phrase))
        model[at : at + 1] = phrase[:piece], phrase[piece:]
        return edited(old, reading, edit="split", position=at, piece=piece)
    if kind == "merge" and is_text and model[at + 1 :] and model[at + 1][0][0] != "，":
        model[at : at + 2] = [phrase + model[at + 1]]
        return edited(old, reading, edit="merge", position=at)
    if kind == "delete" and len(model) > 2:
        del model[at]
        return edited(old, reading, edit="retype", position=at, text="")
    if kind == "insert":
        model.insert(at, [(rng.choice([*SOUNDS, "，"]), None)])
        return edited(old, reading, edit="insert", position=at, text=model[at][0][0])
    if kind == "correct" and is_text:
        phrase.insert(rng.randint(0, len(phrase)), fresh)
        return edited(old, reading, edit="retype", position=at, text=texts(model)[at])
    if kind == "read" and is_text:
        phrase[:] = [(unit, rng.choice(SOUNDS.get(unit, SYLLABLES))) for unit, _ in phrase]
        typed = "".join(rng.choice([" ", "-", "--"]) + syllable for _, syllable in phrase)
        return edited(old, reading, edit="phrase-reading", position=at, text=typed)
    if kind == "lines":
        order = rng.sample(range(len(model)), len(model))
        model[:] = [old[n] for n in order]
        line = " ".join(f"{texts(old)[n]}[{n + 1}]" for n in order)
        return edited(old, reading, edit="lines", source_line=line)
    if kind == "bulk":
        for own in model:
            own[:] = [new for it in own for new in ([it, fresh] if it[0] == "我" else [it])]
        correction = Correction("我", 0, Kind.REPLACE, "我" + fresh[0])
        new = correction.made_in(Pair(texts(old), ["x"]), (TAIWANESE, MANDARIN)).source
        return list(new), carry_reading(texts(old), reading, new, TAIWANESE)
    if kind == "cut" and at:
        half = rng.randrange(2)
        model[:] = (old[:at], old[at:])[half]
        return texts(model), recut_readings([(texts(old), reading)], [at], TAIWANESE)[half]
    if kind == "join":
        other, its = rng.choice([([("行", "hâng")], "hâng"), ([("長", None)], "")])
        sentences = [(texts(old), reading), (texts([other]), its)]
        model.append(other)
        return texts(model), recut_readings(sentences, [len(model)], TAIWANESE)[0]
    return texts(model), reading


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_edits_keeps_each_syllable_with_its_character(seed):
    rng = random.Random(seed)
    for _ in range(25):
        characters = [rng.choices(list(SOUNDS), k=rng.randint(1, 3)) for _ in range(5)]
        model = [[(c, rng.choice(SOUNDS[c])) for c in phrase] for phrase in characters]
        reading = " ".join("-".join(syllable for _, syllable in phrase) for phrase in model)
        for _ in range(15):
            before = texts(model), reading
            phrases, reading = random_edit(rng, model, reading)
            assert phrases == texts(model)
            assert heard(phrases, reading) == [s for own in model for _, s in own], before
