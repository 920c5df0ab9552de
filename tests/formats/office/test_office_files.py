"""xls, ods and Word files, subtitles, JSON tables, and the types of file that are refused."""

import io
import json

import docx
import pytest
import xlwt
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from corpus_app.formats.office import workbooks
from corpus_app.formats.prose import subtitles
from corpus_app.formats.prose.plain_text import text_of
from corpus_app.formats.spreadsheets import write_xlsx
from tests.formats.office.test_workbooks import rewritten
from tests.formats.tables.test_tables import ROWS, TABLE, read, rows, worded
from tests.formats.test_file_formats import zipped

HEADER = "台語", "華語"
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def ods(*tables):
    names = "office", "table", "text", "style"
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    hidden = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    )
    content = (
        f"<office:document-content {spaces}>{hidden}{''.join(tables)}</office:document-content>"
    )
    return zipped(
        **{"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def ods_sheet(*table, style=""):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell, r))}{rest}</table:table-row>" for r in table
    )
    body += f'<table:table-row table:number-rows-repeated="9000000">{rest}</table:table-row>'
    return f'<table:table table:style-name="{style}">{body}</table:table>'


def add_table(document, *table):
    made = document.add_table(len(table), len(table[0]))
    for row, texts in zip(made.rows, table, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return made


def test_an_xls_workbook_is_read_as_it_is_shown():
    book = xlwt.Workbook()
    sheet = book.add_sheet("課文")
    sheet.write(0, 0, "台語")
    sheet.write(0, 1, "華語")
    for row, (value, code) in enumerate([(0.5, "0%"), (7, "000"), (12.5 / 24, "h:mm")], 1):
        sheet.write(row, 0, "這")
        sheet.write(row, 1, value, xlwt.easyxf(num_format_str=code))
    sheet.write(4, 0, "彼")
    sheet.row(4).set_cell_error(1, "#N/A!")
    contents = read(saved(book))
    assert rows(contents) == [("這", "50%"), ("這", "007"), ("這", "12:30")]
    assert "such as #N/A: 1 (line 5)" in worded(contents.notes)


def test_an_ods_workbook_is_read_without_its_hidden_sheets_and_empty_cells():
    styled = "<text:span>伊</text:span><text:s/>無閒", "他 沒空"
    data = ods(ods_sheet(HEADER, ("藏", "藏"), style="h"), ods_sheet(HEADER, ROWS[0], styled))
    contents = read(data)
    assert (rows(contents), contents.notes) == (ROWS, [])
    assert [record.line for record in contents.records] == [2, 3]


def test_styled_cells_far_to_the_right_are_never_gone_through():
    far = '<row r="9"><c r="XFD9" s="0"/></row></sheetData>'
    data = rewritten(b"".join(write_xlsx([HEADER, *ROWS])), ("</sheetData>", far))
    assert {len(cells) for _, own in workbooks.xlsx_sheets(data) for _, cells in own} == {0, 2}
    assert rows(read(data)) == ROWS


def test_word_tables_of_one_width_are_one_table():
    document = docx.Document()
    document.add_paragraph("第一課")
    add_table(document, HEADER, ROWS[0])
    table = add_table(document, HEADER, ("標題", ""), ROWS[1])
    table.cell(1, 0).merge(table.cell(1, 1))
    contents = read(saved(document))
    assert rows(contents) == ROWS
    assert "outside the tables was left out: “第一課”" in worded(contents.notes)
    assert "one side is empty: 1 (line 4)" in worded(contents.notes)


def test_word_text_is_read_with_its_changes_accepted_and_without_ruby():
    document = docx.Document()
    paragraph = f"""<w:p {nsdecls("w")}><w:r><w:t>我</w:t></w:r>
        <w:del><w:r><w:delText>無</w:delText></w:r></w:del><w:ins><w:r><w:t>欲</w:t></w:r></w:ins>
        <w:r><w:ruby><w:rt><w:r><w:t>khì</w:t></w:r></w:rt>
        <w:rubyBase><w:r><w:t>去</w:t></w:r></w:rubyBase></w:ruby></w:r>
        <w:r><w:tab/><w:t>我要去</w:t></w:r></w:p>"""
    document.element.body.insert(0, parse_xml(paragraph))
    assert rows(read(saved(document))) == [("我欲去", "我要去")]


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,000 --> 00:00:02,500\n<i>落雨</i>\n矣\n\n"
        "2\n00:01:00,000 --> 00:01:01,000\n7 & 8\n",
        "WEBVTT\n\nNOTE 註\n\na\n00:01.000 --> 00:02.500 align:start\n"
        "<v 阿母>落雨\n矣\n\nNOTE 閣註\n\n"
        "b\n01:00.000 --> 01:01.000\n7 &amp; 8\n",
    ],
)
def test_subtitles_give_their_text_and_times(text):
    assert subtitles.cues(text) == [(["落雨", "矣"], 2.5), (["7 & 8"], 61)]
    assert text_of(text.replace("\n", "\r\n").encode("utf-16")) == "落雨\n矣\n\n7 & 8"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"華語": target, "台語": source} for source, target in ROWS], indent=2),
        json.dumps([HEADER, *ROWS]),
        "\n".join(json.dumps({"id": 1, "translation": {"nan": s, "cmn": t}}) for s, t in ROWS),
        json.dumps([{"source": [source], "target": [target]} for source, target in ROWS]),
    ],
)
def test_json_is_read_as_a_table(text):
    assert rows(read(text)) == ROWS


def test_examples_are_split_only_on_request():
    table = (
        "nan\tcmn\treading\n食飯/食麵\t吃飯／吃麵\ttsia̍h-pn̄g/tsia̍h-mī\n1/2 斤\t1/2 斤\n甲/乙\t甲\n"
    )
    assert "you can have split: 1 (line 2)" in worded(read(table).notes)
    assert len(rows(read(table))) == 3
    contents = read(table, split_examples=True)
    assert rows(contents) == [
        ("食飯", "吃飯"),
        ("食麵", "吃麵"),
        ("1/2 斤", "1/2 斤"),
        ("甲/乙", "甲"),
    ]
    assert [record.reading for record in contents.records[:2]] == ["tsia̍h-pn̄g", "tsia̍h-mī"]


def test_an_encoding_can_be_chosen_where_it_is_in_doubt():
    assert "read as Big5" in worded(read(TABLE.encode("cp950")).notes)
    assert rows(read(TABLE.encode("gb18030"), encoding="gb18030")) == ROWS
    assert rows(read(TABLE.encode(), encoding="gb18030")) == ROWS
    assert "line 2: The text is not in Big5" in worded(
        read(b"a\tb\n\xff\t\xff", encoding="cp950").problems
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7\n", "A PDF"),
        (b"{\\rtf1\\ansi a, b}", "RTF"),
        (b"\x89PNG\r\n", "a picture"),
        (OLD_OFFICE + "WordDocument".encode("utf-16-le"), "Word 97–2003 (.doc)"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        (OLD_OFFICE, "not a workbook or a Word file"),
        (zipped(mimetype="application/vnd.oasis.opendocument.text"), "OpenDocument (.odt"),
        (zipped(mimetype="application/epub+zip"), "EPUB"),
        (
            zipped(**{"[Content_Types].xml": "", "word/document.xml": ""}),
            "not a workbook or a Word",
        ),
        (b'<usfx>\n<v id="1"/>a, b<ve/>\n</usfx>\n', "XML of the kind <usfx>"),
        ('<?xml version="1.0"?><TEI>'.encode("utf-16"), "XML of the kind <tei>"),
        (b"<!DOCTYPE html>\n<html><table>", "A web page"),
        (b'[\n{"nan": "a"},\n{"nan": ]', "line 3: The JSON array is damaged"),
        (b'[{"nan": "a", "cmn": "b"}, 3]', "line 2: The item is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named(data, message):
    assert message in worded(read(data).problems)


def test_a_table_that_begins_with_a_tag_is_not_xml():
    assert rows(read("<b>我</b>\t<b>我</b>\n")) == [("<b>我</b>", "<b>我</b>")]


def test_two_word_files_are_running_prose(corpus, run, tmp_path):
    texts = {"台語": ["阿母去菜市仔。伊買三尾魚。"], "華語": ["媽媽去菜市場。", "", "她買三條魚。"]}
    for name, paragraphs in texts.items():
        document = docx.Document()
        for text in paragraphs:
            document.add_paragraph(text)
        document.save(tmp_path / f"故事{name}.docx")
    run("import_corpus", *tmp_path.iterdir(), "--corpus", "stories")
    assert [("".join(pair.source), "".join(pair.target)) for pair in corpus.pairs.all()] == [
        ("阿母去菜市仔。", "媽媽去菜市場。"),
        ("伊買三尾魚。", "她買三條魚。"),
    ]


def test_two_files_of_subtitles_are_paired_by_their_times(corpus, run, tmp_path):
    def srt(*cues):
        return "\n".join(
            f"{n}\n00:00:{end - 2:02},000 --> 00:00:{end:02},000\n{text}\n"
            for n, (text, end) in enumerate(cues, 1)
        )

    first = ("來", 2), ("坐", 6), ("好", 10)
    nan, cmn = tmp_path / "a.nan.srt", tmp_path / "a.cmn.srt"
    nan.write_text(srt(*first, ("緊來", 14), ("閃啦", 20), ("恬去", 30)), "utf-8")
    cmn.write_text(srt(*first, ("快點", 14), ("閉嘴", 30), ("走吧", 50)), "utf-8")
    run("import_corpus", cmn, nan, "--corpus", "stories")
    pairs = [("".join(pair.source), "".join(pair.target)) for pair in corpus.pairs.all()]
    assert {("緊來", "快點"), ("恬去", "閉嘴")} <= set(pairs)
