"""Text goes out as it was written, with ids that last."""

import io
import json
from xml.etree import ElementTree

import docx
import pytest

from corpus_app.documents.export import export_document
from corpus_app.exports import export
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.imports.store import store_upload
from corpus_app.models import Corpus, State
from corpus_app.pairs import actions, boundaries
from corpus_app.releases.build import make_release
from corpus_app.releases.citation import as_bibtex
from tests.api.client import Api
from tests.helpers import aligned, load, write_by

ROWS = [
    ("I kóng: “Lí ê pīⁿ it-tēng ē hó,” tō khì --ah.", "他說：「你的病一定會好」，就走了。"),
    ("朋友 ê 厝 tī 山頂。", "朋友的房子在山上。"),
]
TABLE = "\n".join(map("\t".join, ROWS))


def exported(corpus, name):
    return b"".join(export(corpus, name, with_proposals=True))


def lines(corpus):
    return [json.loads(line) for line in exported(corpus, "jsonl").splitlines()]


def texts(corpus):
    return [(line["source_text"], line["target_text"]) for line in lines(corpus)]


def send(corpus, data):
    upload = read_upload(corpus, [File("export", data)], ImportOptions())
    assert upload.problems == []
    return store_upload(corpus, upload)


def test_a_translation_memory_gets_ordinary_text(corpus):
    load(corpus, TABLE)
    segments = [seg.text for seg in ElementTree.fromstring(exported(corpus, "tmx")).iter("seg")]
    assert segments == [*ROWS[0], *ROWS[1]]


@pytest.mark.parametrize("name", ["jsonl", "tsv", "xlsx", "tmx"])
def test_text_and_ids_last_through_another_corpus(corpus, name):
    pairs = load(corpus, TABLE)
    send(copy := Corpus.objects.create(slug="copy"), exported(corpus, name))
    assert texts(copy) == ROWS
    assert [line["id"] for line in lines(copy)] == [pair.lasting_id for pair in pairs]
    assert [line["columns"] for line in lines(copy)] == [{}, {}]


def test_a_segment_edited_elsewhere_wins_and_finds_its_pair_by_id(corpus):
    pairs = load(corpus, TABLE)
    old, new = (f"<seg>{text}</seg>".encode() for text in (ROWS[1][1], "完全不同。"))
    assert "Changed: 1." in send(corpus, exported(corpus, "tmx").replace(old, new))
    assert texts(corpus) == [ROWS[0], (ROWS[1][0], "完全不同。")]
    assert lines(corpus)[1]["id"] == pairs[1].lasting_id


def test_text_and_ids_last_through_cuts_and_joins(corpus, annotator, member_client):
    first, second = load(corpus, TABLE)
    boundaries.recut([write_by(annotator, first)], (first.source.index(":") + 1, 1))
    assert [text for text, _ in texts(corpus)][:2] == ["I kóng:", ROWS[0][0][8:]]
    assert "Nothing was imported" in send(corpus, exported(corpus, "jsonl"))

    half = corpus.pairs.latest("pk")
    ends = len(half.source) + len(second.source), len(half.target) + len(second.target)
    boundaries.recut([write_by(annotator, half), write_by(annotator, second)], ends)
    assert texts(corpus)[1][0].endswith("khì --ah.朋友 ê 厝 tī 山頂。")
    reply = member_client.get("/corpora/stories/search/", {"query": second.lasting_id.upper()})
    assert reply.url == half.get_absolute_url()
    found = Api(annotator).get("corpora/stories/pairs/", lasting_id=first.lasting_id)["results"]
    assert [pair["id"] for pair in found] == [first.pk]


def test_a_document_goes_out_whole(corpus, annotator, member_client):
    story = "落雨 ê 時，阿母佇厝。\t下雨的時候，媽媽在家。\n貓仔咧睏。\t貓在睡覺。"
    pairs = load(corpus, story, rows_are_paragraphs=True, title="雨", licence="CC0")
    actions.set_aside(write_by(annotator, pairs[1]), State.BAD_TRANSLATION, "")
    expected = "雨\nCC0\n\n" + story.replace("\n", "\n\n").replace("\t", "\n") + "\n"
    assert b"".join(export_document(pairs[0].document, "txt")).decode() == expected

    [alone] = load(corpus, "伊欲來。", only_side=0, name="b.txt")
    reply = member_client.get(f"/corpora/stories/documents/{alone.document_id}/export/")
    [table] = docx.Document(io.BytesIO(b"".join(reply.streaming_content))).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == [
        ["Taiwanese", "Mandarin"],
        ["伊欲來。", "[not translated]"],
    ]


def test_a_release_names_its_authors(corpus, member_client):
    load(corpus, aligned(("好[1]", "好(1)")), reviewed=True)
    release = make_release(corpus, "1", authors=["語料室", " ", "R & D"])
    assert "author = {{語料室} and {R \\& D}}" in as_bibtex(release, "")
    assert "語料室; R &amp; D. Stories" in member_client.get(release.get_absolute_url()).text
