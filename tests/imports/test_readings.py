import json

import pytest

from corpus_app.exports import FORMATS, export
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.models import Corpus
from tests.helpers import load

TABLE = (
    "nan\tcmn\treading\tlinks\n"
    "我 食飯 。\t我 吃飯 。\tGuá tsia̍h-pn̄g.\t0-0\n"
    "伊 袂曉\t他 不會\tI 袂曉\t0-0\n"
    "lí 講\t你 說\t\t0-0\n"
    "學校\t學校\ttsin hó tsin hó\t0-0\n"
)


@pytest.fixture
def read(corpus):
    load(corpus, TABLE, name="a.tsv", reviewed=True)

    def lines(**options):
        written = b"".join(export(corpus, "jsonl", **options))
        return [json.loads(line) for line in written.splitlines()]

    return lines


def upload(data):
    return read_upload(Corpus(), [File("a", data)], ImportOptions())


def test_the_report_counts_the_readings_that_do_not_match(db):
    (note,) = upload(TABLE.encode()).notes
    assert "do not match their text, and were kept whole: 1 (line 5)" in note


def test_automatic_spacing_cuts_no_given_word(corpus):
    text, reading = "你這間厝有幾公分懸", "Lí-tsit-king-tshù-ū-kuí-kong-hun-kuân"
    cut, whole = load(
        corpus, f"nan\tcmn\treading\n{text}\t高\t\n{text}\t高\t{reading}\n", name="a.tsv"
    )
    assert (len(cut.source) > 1, whole.source) == (True, [text])


def test_json_lines_has_the_given_words_and_nothing_proposed(read):
    whole, partial, without, unmatched = read()
    assert whole["source_words"] == [
        {"text": "我", "start": 0, "end": 1, "reading": "Guá", "is_proposed": False},
        {"text": "食飯", "start": 2, "end": 4, "reading": "tsia̍h-pn̄g", "is_proposed": False},
    ]
    assert [word["text"] for word in partial["source_words"]] == ["伊"]
    assert "source_words" not in without
    assert (unmatched["reading"], unmatched["source_words"]) == ("tsin hó tsin hó", [])


def test_proposals_are_marked_as_such(read):
    lines = read(with_proposals=True)
    assert [line.get("proposed_reading") for line in lines] == [None, "I bē-hiáu", "lí kóng", None]
    spelled, proposed = lines[2]["source_words"]
    assert (spelled["is_proposed"], spelled["proposed_han"]) == (False, "你")
    assert (proposed["reading"], proposed["is_proposed"]) == ("kóng", True)
    assert 0 < proposed["confidence"] <= 1
    assert [(w["text"], w["is_proposed"]) for w in lines[3]["target_words"]] == [("學校", True)]


@pytest.mark.parametrize("name", FORMATS)
def test_a_proposed_reading_never_comes_back(corpus, read, name):
    plain = b"".join(export(corpus, name))
    proposed = b"".join(export(corpus, name, with_proposals=True))
    if name in ("tsv", "tmx", "jsonl"):
        assert ("kóng".encode() in plain, "kóng".encode() in proposed) == (False, True)
    again, expected = upload(proposed), upload(plain)
    assert len(again.records) == 4
    assert [(r.reading, r.other_columns) for r in again.records] == [
        (r.reading, r.other_columns) for r in expected.records
    ]
    if name in ("tsv", "tmx", "xlsx"):
        assert "Proposed readings left out: 2" in " ".join(again.notes)


def test_a_corpus_without_readings_gets_none_proposed(corpus):
    load(corpus, "nan\tcmn\n我 食飯\t我 吃飯\n")
    for name in "tsv", "jsonl":
        assert b"proposed" not in b"".join(export(corpus, name, with_proposals=True))
