"""Tables and TMX give back what was exported, and what people have made of it since."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from corpus_app.corpora.sample import sample_records
from corpus_app.formats.records import Origin, Record
from tests.formats.tables.test_tables import read, worded
from tests.formats.test_file_formats import records, written

NAMES = ["tsv", "xlsx", "tmx"]
FRIEND = Record(
    ["朋友 ê 厝", "bāu kang-sū"], ["朋友的家", "貿易商"], [(0, 0)], origin=Origin("課", number=1)
)


def kept(found):
    return [(r.source, r.target, list(r.links or ()), r.reading, r.spacing) for r in found]


def edited(old, new, exported=(FRIEND,)):
    text = written("tsv", exported).decode()
    assert old in text
    return read(text.replace(old, new, 1))


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=25, derandomize=True, phases=[Phase.generate])
@given(st.lists(records(), min_size=1, max_size=4))
def test_any_pair_comes_back_as_written(name, drawn):
    contents = read(written(name, drawn))
    assert (contents.problems, contents.notes) == ([], [])
    assert kept(contents.records) == kept(drawn)


@pytest.mark.parametrize("name", NAMES)
def test_the_sample_and_awkward_phrases_come_back_as_written(name):
    awkward = Record(["a·b", "a b", "zit個", "zit 個", "x | y\\"], ["zit個"], [])
    pairs = [*sample_records(), awkward, Record(["孤單"], [], is_draft=True)]
    assert kept(read(written(name, pairs)).records) == kept(pairs)


@pytest.mark.parametrize("name", NAMES)
def test_documents_of_one_title_stay_apart_and_keep_their_flag(name):
    origins = [Origin("課", is_publishable=False, number=1), Origin("課", number=2)]
    again = read(written(name, [replace(FRIEND, origin=origin) for origin in origins]))
    assert [record.origin for record in again.records] == origins


def test_the_documented_columns_keep_their_places_and_their_tokens():
    header, row = (line.split("\t") for line in written("tsv", [FRIEND]).decode().splitlines())
    assert header[:7] == ["nan", "cmn", "links", "reading", "document", "paragraph", "註"]
    assert row[:3] == ["朋友ê厝 bāu·kang-sū", "朋友的家 貿易商", "0-0"]


def test_an_edit_to_the_sentence_wins_and_is_named():
    contents = edited("bāu·kang-sū", "bāu·kang-si")
    assert contents.records[0].source == ["朋友 ê 厝", "bāu kang-si"]
    assert "1 (line 2). The sentences were taken as they stand" in worded(contents.notes)


def test_a_row_that_someone_adds_is_read_like_any_other():
    contents = read(written("tsv", [FRIEND]) + "伊欲去。\t他要去。\n".encode())
    assert [(r.is_raw, r.origin) for r in contents.records] == [
        (False, FRIEND.origin),
        (True, FRIEND.origin),
    ]


def test_no_in_one_row_withholds_the_whole_document():
    contents = edited("yes", "No", [FRIEND] * 2)
    assert [record.origin.is_publishable for record in contents.records] == [False, False]
    assert "line 2: “maybe” does not belong" in worded(edited("yes", "maybe").problems)


def test_a_documents_number_may_be_saved_with_a_point():
    assert edited("1\tyes", "1.0\tTRUE").records[0].origin == FRIEND.origin
