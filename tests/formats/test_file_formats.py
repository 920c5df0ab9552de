"""Workbooks, TMX, JSON Lines, line-parallel files and choosing a table's columns."""

import io
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.exports import FORMATS
from corpus_app.formats import archive, files, raw, spreadsheets
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.phrasing import cut_into_phrases
from corpus_app.formats.records import Heading, Origin, Record, Spacing
from corpus_app.formats.sentences.definitions import looks_like_definition
from corpus_app.formats.tables import grid
from corpus_app.text.errors import InputError
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.phrases import plain
from tests.formats.tables.test_tables import LANGUAGES, ROWS, read, rows, worded
from tests.strategies import pairs, phrases, texts

AWKWARD = Record(
    ["=1+1", "tsit ê", "<r>x</r>"],
    ['"(1)"', "<b>&</b>"],
    [(0, 0), (2, 1)],
    paragraph=1,
    reading="--ah",
    other_columns={"註": "@x"},
    origin=Origin("+課", number=1),
)
NAN, CMN = "我 欲去 。\n伊 無閒\n", "我 要去 。\n他 沒空\n"


def written(name, records, other_columns=("註",)):
    return b"".join(FORMATS[name].write(records, Heading(LANGUAGES, other_columns)))


def read_together(texts_by_name, **options):
    given = [raw.File(name, text.encode()) for name, text in texts_by_name.items()]
    options = ReadOptions(**options)
    found = files.bundles(given, LANGUAGES, options)
    return [files.read_bundle(bundle, LANGUAGES, options) for bundle in found]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def memory(*units):
    return f'<?xml version="1.0"?>\n<tmx version="1.4"><body>\n{"".join(units)}</body></tmx>'


def unit(**segments):
    variants = (
        f'<tuv xml:lang="{tag.replace("_", "-")}"><seg>{text}</seg></tuv>'
        for tag, text in segments.items()
    )
    return f"<tu>{''.join(variants)}</tu>\n"


@st.composite
def records(draw, min_size=0):
    return Record(
        *draw(pairs(min_size)),
        paragraph=draw(st.integers(1, 3)),
        reading=draw(texts),
        other_columns=draw(st.dictionaries(st.just("註"), phrases)),
        spacing=draw(st.tuples(*[st.sampled_from(Spacing)] * 2)),
        origin=Origin(draw(phrases), draw(texts), draw(texts), draw(st.booleans()), 1),
        is_draft=draw(st.booleans()),
    )


@given(st.lists(records(), min_size=1, max_size=3))
def test_everything_survives_json_lines(drawn):
    found = read(written("jsonl", drawn)).records
    assert [replace(record, line=0, written=(None, None)) for record in found] == drawn
    assert [record.texts() for record in found] == [record.texts() for record in drawn]


@settings(max_examples=25)
@given(records(min_size=1).filter(lambda record: record.links))
def test_pharaoh_keeps_one_token_a_phrase_under_its_links(record):
    again = read(written("pharaoh", [AWKWARD, record])).records[1]
    assert again.source == [plain(phrase) for phrase in record.source]
    assert again.target == [plain(phrase) for phrase in record.target]
    assert again.links == record.links


@pytest.mark.parametrize("name", ["tsv", "xlsx"])
def test_a_table_export_keeps_the_reading_the_document_and_other_columns(name):
    (again,) = read(written(name, [AWKWARD])).records
    assert (again.reading, again.origin.title, again.other_columns) == ("--ah", "+課", {"註": "@x"})


def test_text_like_a_formula_stays_text_in_a_spreadsheet():
    row = openpyxl.load_workbook(io.BytesIO(written("xlsx", [AWKWARD]))).active[2]
    assert (row[0].value, row[0].data_type) == ("=1+1 tsit·ê <r>x</r>", "s")
    cells = written("tsv", [AWKWARD]).decode().splitlines()[1].split("\t")
    assert [cells[0][:2], cells[3], cells[4], cells[6]] == ["'=", "'--ah", "'+課", "'@x"]


@pytest.mark.parametrize(
    ("write", "table_of"),
    [
        (spreadsheets.write_tsv, lambda data, is_header: grid.from_text(data.decode(), is_header)),
        (spreadsheets.write_xlsx, grid.from_workbook),
    ],
)
def test_any_cell_comes_back_from_a_written_table(write, table_of):
    cells = ["<r><t>x</t></r>", "'=2", '"=3', "-", "'a"]
    table = table_of(b"".join(write([["a"] * 5, cells])), lambda row: "a" in row)
    assert table.rows[0].cells == cells


def test_tmx_has_the_parts_that_its_standard_requires():
    root = ElementTree.fromstring(written("tmx", [replace(AWKWARD, reading="\uffff")]))
    assert (root.get("version"), [part.tag for part in root]) == ("1.4", ["header", "body"])
    required = "creationtool creationtoolversion segtype o-tmf adminlang srclang datatype"
    assert set(root[0].attrib) == set(required.split())
    assert [part.tag for part in root[1][0]] == ["prop"] * 8 + ["tuv"] * 2
    assert root[1][0][-1].findtext("seg") == '"(1)"<b>&</b>'


def test_another_tools_tmx_is_read_by_language_and_without_its_codes():
    text = memory(
        unit(zh_Hant_TW="我 <ph>&lt;br/&gt;</ph><hi>要去</hi> 。", nan_TW="我 欲去 。", en="I go"),
        unit(zh_min_nan="", zh_Hant_TW="孤單").replace("zh-min-nan", "nan-TW"),
        unit(nan_TW="伊 無閒", zh_Hant_TW="他 沒空"),
    )
    contents = read(text.replace("?>", ' encoding="UTF-16"?>').encode("utf-16"))
    assert rows(contents) == ROWS
    assert contents.records[0].other_columns == {"en": "I go"}
    assert "one side is empty: 1 (line 4)" in worded(contents.notes)


def test_a_line_break_in_tmx_parts_words_and_other_codes_do_not():
    text = 'Guá<ph type="lb"/>beh<ph>&lt;br/&gt;</ph>kh<bpt i="1">{</bpt>ì'
    assert rows(read(memory(unit(nan=text, cmn="我要去")))) == [("Guá beh khì", "我要去")]


def test_a_variants_own_notes_and_properties_stay_with_the_pair():
    inside = '<note>口語</note><prop type="x-by">阿明</prop><seg>'
    (record,) = read(memory(unit(nan="好", cmn="好").replace("<seg>", inside, 1))).records
    assert record.other_columns == {"note (nan)": "口語", "by (nan)": "阿明"}


def test_a_tmx_unit_inherits_no_document_and_no_paragraph():
    own = '<tu><prop type="x-document">甲</prop><prop type="x-paragraph">1</prop>'
    text = memory(unit(nan="一", cmn="一").replace("<tu>", own), *[unit(nan="二", cmn="二")] * 2)
    found = [(r.origin, r.paragraph) for r in read(text).records]
    assert found == [(Origin("甲"), 1), (None, 2), (None, 3)]


def test_the_units_of_a_tmx_file_on_one_line_are_not_one_paragraph():
    text = memory(*(unit(nan=nan, cmn=cmn) for nan, cmn in ROWS)).replace("\n", "")
    assert len({record.paragraph for record in read(text).records}) == 2


def test_tmx_never_reads_another_file(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    doctype = f'?><!DOCTYPE tmx [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    contents = read(memory(unit(nan="&x;", cmn="好")).replace("?>", doctype))
    assert not contents.records
    assert "line 3: Only XML's own entities" in worded(contents.problems)


def test_a_workbook_is_read_from_the_sheet_with_a_header_and_names_the_others():
    table = [["第一課"], [], ["id", "華語", "台語"], *([7.0, cmn, nan] for nan, cmn in ROWS)]
    contents = read(workbook(說明=[["請看", "下一頁"]], 例句=table))
    assert rows(contents) == ROWS
    assert (contents.records[0].line, contents.records[0].other_columns) == (4, {"id": "7"})
    assert "a file of its own: 說明" in worded(contents.notes)


@pytest.mark.parametrize(
    "names",
    [
        ("a.nan.txt", "a.cmn.txt"),
        ("news.nan-cmn.nan", "news.nan-cmn.cmn"),
        ("第一課臺語.txt", "第一課華語.txt"),
        ("x_Taiwanese.txt", "x_zh-TW.txt"),
    ],
)
def test_line_parallel_files_are_told_apart_by_their_names(names):
    (contents,) = read_together({names[1]: CMN + "\n\n", names[0]: NAN})
    assert rows(contents) == ROWS


@pytest.mark.parametrize(
    ("languages", "names"),
    [
        (("nan", "en"), ("nan-Latn", "en-US")),
        (("cmn", "nan"), ("zh_TW", "nan-Latn-TW")),
        (("nan-Latn", "en-US"), ("nan-Latn", "en")),
        (("nan", "nan-Latn"), ("nan", "nan-Latn")),
        (("zh-Hant", "zh-Hans"), ("zh-Hant", "zh-Hans")),
        (("hak", "zh-TW"), ("客語", "華語")),
    ],
)
@pytest.mark.parametrize("is_a_table", [True, False])
def test_a_corpus_knows_its_tags_with_a_script_or_a_region(languages, names, is_a_table):
    given = [raw.File(f"a.{names[1]}.txt", b"two"), raw.File(f"a.{names[0]}.txt", b"one")]
    if is_a_table:
        given = [raw.File("a.csv", f"{names[1]},{names[0]}\ntwo,one\n".encode())]
    (bundle,) = files.bundles(given, languages, ReadOptions())
    assert rows(files.read_bundle(bundle, languages, ReadOptions())) == [("one", "two")]


def test_each_set_of_parallel_files_gets_its_own_links():
    given = {"a.nan": NAN, "a.cmn": CMN, "b.align": "0-0 2-1\n\n", "b.nan": NAN, "b.cmn": CMN}
    first, second = read_together(given)
    assert [r.links for r in first.records + second.records] == [None, None, [(0, 0), (2, 1)], None]


def test_files_with_unhelpful_names_are_parallel_only_when_someone_says_so():
    given = {"one.txt": NAN, "two.txt": CMN}
    assert all(contents.problems for contents in read_together(given))
    (contents,) = read_together(given, line_parallel=True)
    assert rows(contents) == ROWS
    assert "corpus's order" in worded(contents.notes)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"a.cmn": CMN + "多\n"}, "they have 2 (a.nan), 3 (a.cmn)"),
        ({"a.links": "0-0\n"}, "they have 2 (a.nan), 2 (a.cmn), 1 (a.links)"),
        ({"a.links": "0-0\r\n"}, "they have 2 (a.nan), 2 (a.cmn), 1 (a.links)"),
        ({"a.links": "0-0\n0-0 1?1\n"}, "line 2: “1?1” marks a link as only possible"),
        ({"a.links": "0-0\n0-2\n"}, "line 2: The link 0-2 points past the end"),
    ],
)
def test_parallel_files_that_do_not_fit_are_refused(more, message):
    (contents,) = read_together({"a.nan": NAN, "a.cmn": CMN} | more)
    assert message in worded(contents.problems)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("甲,乙,丙\n1,{cmn},{nan}\n", {"columns": {"source": "丙", "target": "乙"}}),
        ("甲,乙\n{cmn},{nan}\n", {"columns": {"source": "2", "target": "1"}, "has_header": True}),
        ("left,right\n{cmn},{nan}\n", {"columns": {"source": "2", "target": "1"}}),
        ("1,{cmn},{nan}\n", {"columns": {"source": "3", "target": "2"}}),
        ("台語,Taiwanese,華語\n別,{nan},{cmn}\n", {"columns": {"source": "taiwanese"}}),
    ],
)
def test_columns_that_are_not_clear_are_asked_for_and_can_be_picked(text, options):
    text = text.format(nan=ROWS[0][0], cmn=ROWS[0][1])
    unpicked = read(text)
    assert unpicked.problems or "corpus's order" in worded(unpicked.notes)
    assert rows(read(text, **options)) == ROWS[:1]


def test_a_published_glossarys_headers_are_known():
    (record,) = read("KipUnicode,HanLoTaibunPoj,HanLoTaibunKip,HoaBun\nhó,hó͘,好,佳\n").records
    assert (record.source, record.target, record.reading) == (["好"], ["佳"], "hó")


def test_columns_group_rows_and_an_empty_cell_goes_with_the_one_above():
    found = read(
        "篇名,段落,nan,cmn\n甲,1,一,一\n,,二,二\n,１,兩,兩\n,2,三,三\n乙,2,四,四\n"
    ).records
    assert [(r.origin.title, r.paragraph) for r in found] == [
        ("甲", 1),
        ("甲", 1),
        ("甲", 1),
        ("甲", 2),
        ("乙", 3),
    ]


def test_a_row_that_is_a_paragraph_is_cut_along_with_its_reading():
    text = "nan\tcmn\treading\n伊 來， 我 去。\t他 來， 我 走。\tI lâi, guá khì.\n"
    contents = read(text, rows_are_paragraphs=True)
    cut_into_phrases(contents, (TAIWANESE, MANDARIN), None)
    assert [(r.source[0], r.reading) for r in contents.records] == [
        ("伊", "I lâi,"),
        ("我", "guá khì."),
    ]


def test_json_lines_in_the_other_direction_are_turned():
    line = (
        '{"source": ["他", "來"], "target": ["伊"], "links": [[2, 1]], "languages": ["cmn", "nan"]}'
    )
    (record,) = read(line).records
    assert (record.source, record.links) == (["伊"], [(0, 1)])


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        for name, data in members.items():
            made.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('{"source": ["我"], "target": ["我"]}\n{"source": [', "line 2: The line is not one whole"),
        ('{"source": "我", "target": ["我"]}', "line 1: “source” does not have the form"),
        ('{"source": [], "target": [], "links": [[1]]}', "“links” does not have the form"),
        ('{"source": [], "target": [], "languages": ["hak", "cmn"]}', "The pair is in hak/cmn"),
        ('[\n  {"source": ["我"]}\n]', "needs “source” and “target”"),
        ('{"text": "我"}', "not clear which columns"),
        (memory(unit(nan="<b>", cmn="好")), "line 3: The XML cannot be read"),
        (memory(unit(en="Good", fr="Bon")), "not clear which columns"),
        (memory(unit(nan="好", NAN="讚", cmn="好")), "More than one column could hold nan"),
        ("Guá lâi, lí khì.\nI bô îng.\nHó.\n", "line 1: Most rows do not have two columns"),
        ("nan,cmn\n" + "好," * 300, "line 2: The row is over the limit of 200 columns"),
        (zipped(notes="x"), "neither a release nor"),
        (zipped(**{"corpus.jsonl": "{}", "SHA256SUMS": ""}), "does not match its checksum"),
        (zipped(**{"[Content_Types].xml": "x"}), "not a workbook"),
        (zipped(notes="x")[:40], "damaged"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "zip",
)
def test_a_bad_file_of_any_format_names_its_cause(data, message):
    assert message in worded(read(data).problems)


def test_a_zip_that_unpacks_beyond_the_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(raw, "MAX_UNPACKED_MEGABYTES", 1)
    with pytest.raises(InputError, match="Unpacked"):
        archive.pairs_in(zipped(**{"corpus.jsonl": " " * 2**21}))


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        ("一流", "指 最上等、 最好的 那一類 。", True),
        ("it-liû", "指 最上等、 最好的 那一類 。", True),
        ("糜", "稀飯 。", False),
        ("Guá kin-á-ji̍t tsiânn huann-hí", "我 今天 很高興", False),
    ],
)
def test_a_definition_is_far_longer_than_what_it_explains(source, target, verdict):
    assert looks_like_definition(source.split(), target.split()) is verdict


def _release():
    archive.write(file := io.BytesIO(), [(archive.PAIRS, [written("jsonl", [AWKWARD])])])
    return file.getvalue()


SOUND_FILES = [*(written(name, [AWKWARD] * 2) for name in FORMATS), _release()]
DAMAGE = st.binary(max_size=3) | st.sampled_from(
    [bit.encode() for bit in ("\n", "\t", '"', "null", "[]", "{}", "-1", "1e999", "<", "\\ud800")]
)


@settings(max_examples=max(300, settings().max_examples))
@given(
    st.sampled_from(SOUND_FILES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), DAMAGE), min_size=1, max_size=3),
    st.booleans(),
)
def test_a_damaged_file_gives_pairs_or_a_reason(data, damages, rows_are_paragraphs):
    for place, length, bit in damages:
        start = int(place * len(data))
        # In a zip the length must stay, or nothing but its directory would ever be read.
        data = data[:start] + bit + data[start + (len(bit) if raw.is_zip(data) else length) :]
    contents = read(data, rows_are_paragraphs=rows_are_paragraphs)
    cut_into_phrases(
        contents,
        (TAIWANESE, MANDARIN),
        lambda *sides: [([a], [b]) for a, b, *_ in zip(*sides, strict=True)],
    )
    if contents.problems:
        lines = data.count(b"\n") + data.count(b"\r") + 3
        assert all(0 <= problem.line <= lines for problem in contents.problems)
        assert worded(contents.problems).encode().strip()
    else:
        # Whatever is accepted is sound: it can be exported, and reads back the same.
        again = read(written("jsonl", contents.records))
        assert again.problems == []
        assert [(r.source, r.target, r.links) for r in again.records] == [
            (r.source, r.target, r.links or []) for r in contents.records
        ]
