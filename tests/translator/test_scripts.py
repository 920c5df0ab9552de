import pytest
from django.urls import reverse

from corpus_app.models import Audience
from corpus_app.text.readings.writing import Writing, foreign_places, usual_writing
from corpus_app.text.units import units
from tests.helpers import load
from translate_app.translator.store import translator_for
from translate_app.translator.training import train_now

HAN = "我 袂曉 。\t我 不會 。", "伊 食飯 。\t他 吃飯 。", "你 歹勢 。\t你 不好意思 。"
TAILO = "Guá bē-hiáu .\t我 不會 。", "I tsia̍h-pn̄g .\t他 吃飯 。", "Lí tshuā guá .\t你 帶 我 。"


def add(corpus, *rows, header="nan\tcmn"):
    lines = [f"{header}\tlinks", *(f"{row}\t0-0 1-1" for row in rows)]
    pairs = load(corpus, "\n".join(lines), name="a.tsv", reviewed=True)
    train_now(corpus)
    return pairs[0].document


def translate(corpus, line, side=0, audience=Audience.MEMBERS):
    translator = translator_for(corpus, side, audience)
    [translation] = translator.translate([line])
    assert [translation.text] == list(translator.translate_lines([line]))
    return translation.text


@pytest.mark.parametrize("rows", [HAN, TAILO])
def test_input_in_any_script_is_translated(corpus, rows):
    add(corpus, *rows)
    for line in "伊食飯。", "I tsia̍h-pn̄g.", "I chia̍h-pn̄g.", "i1 tsiah8-png7.", "伊 chia̍h-pn̄g。":
        assert translate(corpus, line) == "他 吃飯 。"


def test_segments_show_what_was_typed(corpus):
    add(corpus, *HAN)
    [translation] = translator_for(corpus, 0, Audience.MEMBERS).translate(["Góa bē-hiáu."])
    assert [segment.source for segment in translation.segments] == ["Góa", "bē-hiáu", "."]


def test_the_page_finds_the_sentences_behind_a_romanized_phrase(corpus, member_client):
    add(corpus, *HAN)
    asked = {"source": "nan", "phrase": "bē-hiáu", "translation": "不會"}
    assert "袂曉" in member_client.get(reverse("sentences_behind", args=["stories"]), asked).text


@pytest.mark.parametrize("other", ["Góa chia̍h-pá .", "góa 食飽 。", "gua2 tsiah8-pa2 ."])
@pytest.mark.parametrize(("rows", "expected"), [(HAN, "我 食飽 。"), (TAILO, "guá tsia̍h-pá.")])
def test_a_document_in_another_script_teaches_in_the_main_one(corpus, rows, expected, other):
    add(corpus, *rows)
    add(corpus, f"{other}\t我 吃飽了 。")
    assert translate(corpus, "我吃飽了。", side=1).lower() == expected
    assert translate(corpus, "我食飽。") == "我 吃飽了 。"


def test_a_romanized_corpus_takes_given_readings_first(corpus):
    add(corpus, *TAILO)
    add(corpus, "買 雞\t購買 雞隻\tbué kue", header="nan\tcmn\treading")
    assert translate(corpus, "購買雞隻", side=1) == "bué kue"


def test_the_odd_word_in_letters_stays_as_its_author_wrote_it(corpus):
    add(corpus, *HAN, "𪜶 轉去 。\t他們 回去 。", "真 giàn\t很 想要")
    assert translate(corpus, "很想要", side=1) == "真 giàn"
    assert translate(corpus, "真giàn") == "很 想要"


def test_visitors_get_no_character_that_a_private_document_taught(corpus):
    corpus.is_public = True
    corpus.save()
    add(corpus, *HAN)
    add(corpus, "Tsiam-tshing-lo̍k .\t某人 。")
    rows = "nan\tcmn\treading\n詹箐騄\t名字\tTsiam-tshing-lo̍k\n"
    [private] = load(corpus, rows, name="private.tsv")
    corpus.documents.filter(pk=private.document_id).update(is_publishable=False)
    train_now(corpus)
    for line, side in ("某人。", 1), ("Lí Tsiam-tshing-lo̍k", 0), ("tshing-lo̍k", 0):
        assert "騄" not in translate(corpus, line, side, Audience.VISITORS)
    assert "騄" in translate(corpus, "某人。", 1)


def test_the_command_takes_a_file_and_says_when_it_is_behind(corpus, run, tmp_path):
    add(corpus, *HAN)
    path = tmp_path / "a.txt"
    path.write_text("Guá bē-hiáu.\r\n", "utf-16")
    arguments = "translate", "--corpus", corpus.slug, "--source", "nan", str(path)
    assert (run(*arguments), run.messages) == ("我 不會 。\n", "")
    load(corpus, "nan\tcmn\n貓仔\t貓\n")
    run(*arguments)
    assert "has changed since" in run.messages
    train_now(corpus)
    run(*arguments)
    assert run.messages == ""


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["我食飯", "維他命A", "看moe.gov.tw"], Writing("han")),
        (["我ê冊", "伊beh去", "食飯"], Writing("hanlo")),
        (["Góa ê chheh", "I beh khì"], Writing("poj")),
        (["gua2 e5 tsheh4", "i1 beh4 khi3", "食飯"], Writing("tailo", digits=True)),
    ],
)
def test_the_usual_writing(texts, expected):
    assert usual_writing(texts) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Ma先生ê e-mail", "Ma e mail"), ("I kóng OK, tsia̍h-pá--ah.", "OK"), ("去a.tw看", "a . tw")],
)
def test_foreign_words(text, expected):
    assert " ".join(units(text)[place] for place in sorted(foreign_places(text))) == expected
