import pytest
from django.core.management import CommandError

from corpus_app.models import Corpus
from tests.api.client import Api
from tests.helpers import load


@pytest.fixture
def convert(run, corpus):
    return lambda *options, text="": run("convert", "--corpus", "stories", *options, stdin=text)


def test_any_script_goes_into_any_other_line_for_line(convert):
    text = "我袂曉講。\n\nGóa chia̍h-pn̄g.\n我 tsiah8-png7"
    assert convert("--to", "tailo", text=text) == (
        "Guá bē-hiáu kóng.\n\nGuá tsia̍h-pn̄g.\nguá tsia̍h-pn̄g\n"
    )
    assert convert("--to", "han", text=text) == "我袂曉講。\n\n我食飯。\n我食飯\n"
    assert convert("--to", "poj", "--digits", text="食飯\n") == "chiah8-png7\n"


def test_between_tailo_and_poj_nothing_else_changes(convert):
    tailo = "  TSIA̍H-pn̄g--ah，\tMP3 「tsin  hó」 chair. guá \n"
    poj = convert("--to", "poj", text=tailo)
    assert poj == "  CHIA̍H-pn̄g--ah，\tMP3 「chin  hó」 chair. góa \n"
    assert convert("--to", "tailo", text=poj) == tailo


def test_it_learns_what_was_imported_with_no_worker(convert, corpus):
    load(corpus, "nan\tcmn\treading\n買魚\t買魚\tbué hû\n", name="a.tsv")
    assert convert("--to", "tailo", text="魚\n") == "hû\n"
    load(corpus, "nan\tcmn\treading\n貓桌\t桌\tbâ-tok\n", name="b.tsv")
    assert convert("--to", "tailo", text="貓桌\n") == "bâ-tok\n"
    corpus.trained_models.last().file.open("wb").close()
    assert convert("--to", "tailo", text="貓桌\n") == "bâ-tok\n"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["convert", "--to", "tailo"], "tsia̍h\n\nhó\n"),
        (["space_text", "--language", "nan"], "食\n\n好\n"),
    ],
)
def test_a_file_from_powershell_can_be_its_own_output(run, corpus, tmp_path, command, expected):
    path = tmp_path / "lines.txt"
    path.write_bytes("食\r\n\r\n好\r\n".encode("utf-16"))
    run(*command, "--corpus", "stories", path, "-o", path)
    assert path.read_text("utf-8") == expected


def test_another_language_is_refused(convert, annotator):
    Corpus.objects.update(source_language="yue")
    with pytest.raises(CommandError, match="Only Taiwanese"):
        convert("--to", "tailo")
    Api(annotator).post("corpora/stories/convert/", {"to": "han", "texts": []}, status=400)


def test_the_api_gives_words_and_says_which_are_proposed(annotator):
    def converted(to):
        sent = {"to": to, "texts": ["Góa 食飯。"]}
        (result,) = Api(annotator).post("corpora/stories/convert/", sent)["results"]
        assert all(0 < word["confidence"] <= 1 for word in result["words"])
        return result["text"], [
            (w["written"], w["text"], w["is_proposed"]) for w in result["words"]
        ]

    assert converted("tailo") == (
        "Guá tsia̍h-pn̄g.",
        [("Góa", "Guá", False), ("食飯", "tsia̍h-pn̄g", True)],
    )
    assert converted("han") == ("我食飯。", [("Góa", "我", True), ("食飯", "食飯", False)])
