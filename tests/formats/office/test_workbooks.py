"""Cells as their sheet shows them."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.formats.office.number_formats import shown
from corpus_app.formats.spreadsheets import write_xlsx
from tests.formats.tables.test_tables import ROWS, read, rows
from tests.formats.test_file_formats import workbook, zipped

MOMENT = datetime.datetime(2024, 3, 5, 14, 7, 9)


def rewritten(data, *replacements):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        members = {name: text.replace(old, new) for name, text in members.items()}
    return zipped(**members)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.5, "0%", "50%"),
        (0.125, "0.0%", "12.5%"),
        (7, "000", "007"),
        (2.5, "0", "3"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "-1,234.50"),
        (1200, '"NT$"#,##0', "NT$1,200"),
        (912345678, "0000\\-000\\-000", "0912-345-678"),
        (3, 'General"歲"', "3歲"),
        (0.1 + 0.2, "General", "0.3"),
        (1.5, "# ?/?", "1.5"),
        (True, "General", "TRUE"),
        (datetime.time(12, 30), "h:mm", "12:30"),
        (datetime.timedelta(hours=25, minutes=5), "[h]:mm", "25:05"),
        (MOMENT, 'm"月"d"日"', "3月5日"),
        (MOMENT, "yyyy/mm/dd hh:mm:ss;@", "2024/03/05 14:07:09"),
        (MOMENT, "[$-404]上午/下午h:mm", "下午2:07"),
        (MOMENT, "d-mmm", "5-Mar"),
        (datetime.datetime(2024, 3, 5), "mm-dd-yy", "2024-03-05"),
    ],
)
def test_a_number_is_read_as_its_sheet_shows_it(value, code, text):
    book = openpyxl.Workbook()
    book.active.append(["台語", "華語"])
    book.active.append(["這", value])
    book.active["B2"].number_format = code
    book.save(file := io.BytesIO())
    assert rows(read(file.getvalue())) == [("這", text)]


@settings(derandomize=True)
@given(
    st.floats() | st.integers() | st.datetimes() | st.times(),
    st.text('0#,.%"\\_*[]$;ymdhs?/E 月', max_size=10),
)
def test_any_format_code_gives_text(value, code):
    assert isinstance(shown(value, code), str)


def test_a_workbooks_escapes_are_undone_and_text_that_looks_like_one_stays():
    data = b"".join(write_xlsx([["nan", "cmn"], ["伊\v來", "_x000B_"]]))
    assert rows(read(data)) == [("伊 來", "_x000B_")]


def test_a_strict_workbook_reads_like_any_other():
    usual, strict = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
    parts = "spreadsheetml", "officeDocument"
    data = workbook(例句=[["nan", "cmn"], *ROWS])
    data = rewritten(data, *((f"{usual}{part}/2006/", f"{strict}{part}/") for part in parts))
    assert rows(read(data)) == ROWS
