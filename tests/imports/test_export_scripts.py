import json

import pytest

from corpus_app.exports import FORMATS, export
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.models import Audience, Corpus
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import spaced
from corpus_app.text.readings.writing import Writing
from corpus_app.words.layer import Sentence
from corpus_app.words.rewriting import rewritten
from tests.api.client import Api
from tests.helpers import load

TABLE = (
    "nan\tcmn\treading\tlinks\n"
    "我 欲買 雞 。\t我 要買 雞 。\tGuá beh bué kue.\t0-0 1-1 2-2\n"
    "伊 食飯\t他 吃飯\t\t0-0 1-1\n"
    "lí kóng-uē\t你 說話\t\t0-0 1-1\n"
)
SOURCES = {
    "tailo": ["Guá beh·bué kue .", "i tsia̍h-pn̄g", "lí kóng-uē"],
    "poj": ["Góa beh·bóe koe .", "i chia̍h-pn̄g", "lí kóng-ōe"],
    "han": ["我 欲買 雞 。", "伊 食飯", "你 講話"],
}


@pytest.fixture
def loaded(corpus):
    return load(corpus, TABLE, name="a.tsv", reviewed=True)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_in_every_script_keeps_its_links(corpus, loaded, name):
    for script, sources in SOURCES.items():
        data = b"".join(export(corpus, name, script=script))
        records = read_upload(Corpus(), [File("a", data)], ImportOptions()).records
        assert [spaced(record.source) for record in records] == sources
        assert [tuple(record.links) for record in records] == [p.links for p in loaded]
        if name in ("tsv", "tmx", "jsonl"):
            assert b"proposed" in data


def test_what_was_converted_is_marked(corpus, loaded):
    lines = b"".join(export(corpus, "jsonl", script="tailo")).splitlines()
    assert [json.loads(line)["columns"] for line in lines] == [
        {"converted from": "我 欲買 雞 。", "conversion": "exact"},
        {"converted from": "伊 食飯", "conversion": "proposed"},
        {},
    ]


def test_the_command_the_page_and_the_api_agree(corpus, loaded, run, member_client, annotator):
    expected = b"".join(export(corpus, "langgeh", script="poj"))
    page = member_client.get("/corpora/stories/export/?script=poj")
    assert "langgeh/?script=poj" in page.text
    reply = member_client.get("/corpora/stories/export/langgeh/?script=poj")
    assert (reply.getvalue(), "stories-poj.txt" in reply["Content-Disposition"]) == (expected, True)
    assert member_client.get("/corpora/stories/export/langgeh/?script=x").status_code == 404
    assert Api(annotator).get("corpora/stories/export/", format="langgeh", script="poj") == expected
    assert run("export_corpus", "--corpus", "stories", "--script", "poj").encode() == expected


def test_only_taiwanese_has_scripts(corpus):
    with pytest.raises(InputError, match="Only Taiwanese"):
        export(Corpus(pk=corpus.pk, source_language="en"), "tsv", script="poj")


@pytest.mark.parametrize(
    ("text", "reading", "expected"),
    [
        ("幾公 分懸", "kuí kong-hun kuân", "kuí kong|hun kuân"),
        ("來 矣", "lai5-0ah4", "lâi|--ah"),
        ("拍毋見 矣", "phàng-kìnn--ah", "phàng-kìnn|--ah"),
        ("敲 113", "khà it-it-sam", "khà|it-it-sam"),
        ("看moe.gov.tw的 「 冊 」", "", "khuànn moe.gov.tw ê|“|tsheh|”"),
        ("我ê chheh", "", "guá ê|tsheh"),
    ],
)
def test_phrases_are_romanized_one_for_one(corpus, text, reading, expected):
    sentence = Sentence(text.split(), reading)
    [found] = rewritten(corpus, 0, [sentence], Writing("tailo"), Audience.MEMBERS)
    assert "|".join(found.phrases) == expected
