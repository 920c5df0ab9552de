import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_app.formats import files, langgeh, raw
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.records import Heading, Record
from tests.strategies import pairs, texts

LANGUAGES = "nan", "cmn"
ALIGNED = (
    ".da. 𪜶[1] beh tsia̍h[2] o͘-tāu[3]\n.ma. 他們(1) 要(2) 吃(2) 黑豆(3)\n<\\br>\n"
    ".da. 共[1] 阿母[2] 講[3]\n.ma. 告訴(1,3) 媽媽(2) 喔()\n<\\br>\n"
)
TABLE = "nan\tcmn\n我 欲去 。\t我 要去 。\n伊 無閒\t他 沒空\n"
ROWS = [("我 欲去 。", "我 要去 。"), ("伊 無閒", "他 沒空")]


def read(data, **options):
    file = raw.File("file", data if isinstance(data, bytes) else data.encode())
    return files.read_bundle([file], LANGUAGES, ReadOptions(**options))


def as_langgeh(records):
    return b"".join(langgeh.write(records, Heading(LANGUAGES))).decode()


def rows(contents):
    assert contents.problems == []
    return [(record.source[0], record.target[0]) for record in contents.records]


def worded(remarks):
    return "\n".join(remark.worded(str) for remark in remarks)


@pytest.mark.parametrize(
    "data",
    [
        ALIGNED,
        ALIGNED.replace("\n", "\r\n").encode("utf-8-sig"),
        ALIGNED.encode("utf-16"),
        unicodedata.normalize("NFD", ALIGNED),
        "\n" + ALIGNED.replace(".ma.", " .MA. ").replace("<\\br>", "\n<br/>\n"),
        ALIGNED.replace("\n<\\br>", " </br>"),
        ALIGNED.replace("(1,3)", "（１，３）").replace("[2]", "［２］").removesuffix("<\\br>\n"),
        "第一課\n" + ALIGNED,
        ALIGNED.replace(
            ".da. 共[1] 阿母[2] 講[3]\n.ma. 告訴(1,3) 媽媽(2) 喔()",
            ".ma. 告訴[1] 媽媽[2] 喔[3]\n.da. 共(1) 阿母(2) 講(1)",
        ),
    ],
)
def test_a_langgeh_file_as_people_save_it_reads_like_a_clean_one(data):
    contents = read(data)
    assert contents.problems == []
    assert as_langgeh(contents.records) == ALIGNED


@given(st.lists(st.tuples(pairs(), st.booleans()), min_size=1, max_size=5))
def test_text_links_and_paragraphs_survive_the_langgeh_format(drawn):
    records, paragraph = [], 0
    for pair, ends_paragraph in drawn:
        records.append(Record(*pair, paragraph))
        paragraph += ends_paragraph
    again = read(as_langgeh(records)).records
    assert [(r.source, r.target, r.links, r.paragraph) for r in again] == [
        (r.source, r.target, r.links, r.paragraph) for r in records
    ]


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        TABLE.encode("utf-16"),
        TABLE.replace("nan\tcmn", "台語\t華語")
        .replace("\t", ",")
        .replace("\n", "\r\n")
        .encode("cp950"),
        TABLE.replace("nan\tcmn", "NAN \t Cmn").replace("\t", ";"),
        TABLE.replace(" ", "\u3000"),
        TABLE.replace("\n", "\t\t\n"),
        TABLE.replace(" 。", "\u200e 。\u200f").replace("伊", "\u202a伊\u202c"),
        TABLE.replace("\t", " ||| "),
        '"id"\t"台語"\t"華語"\n0\t"我 欲去 。"\t"我 要去 。"\n1\t"伊 無閒"\t"他 沒空"\n',
        TABLE + TABLE.split("\n")[0],
        "第三課,\n,\n" + TABLE.replace("\t", ",").replace("\n", "\n,\n"),
        "編號,Mandarin,臺語\n0,我 要去 。,我 欲去 。\n1,他 沒空,伊 無閒\n",
        '"nan"\t"cmn"\n"我 欲去 。"\t"我 要去 。"\n"伊 無閒"\t"他 沒空"\n',
        'nan\tcmn\n"我\n欲去 。"\t我 要去 。\n伊 無閒\t他 沒空\n',
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(data):
    assert rows(read(data)) == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("我 欲去 。,我 要去 。\n伊 无闲,他 没空\n", "gbk"),
        ("台語,華語\n伊 無閒,他 沒空\n", "gbk"),
        ("nan,cmn\nguá,I\n", "cp1252"),
    ],
)
def test_a_file_in_another_encoding_is_refused(text, encoding):
    contents = read(text.encode(encoding))
    assert not contents.records
    assert "CSV UTF-8" in worded(contents.problems)


@pytest.mark.parametrize("header", ["nan\tcmn\n", ""])
def test_a_row_that_starts_like_a_tag_does_not_make_its_table_a_langgeh_file(header):
    assert rows(read(header + ".ma. 媽\t媽媽\n伊\t他\n")) == [(".ma. 媽", "媽媽"), ("伊", "他")]


def test_without_a_header_the_corpus_order_is_taken_and_reported():
    contents = read(TABLE.removeprefix("nan\tcmn\n"))
    assert rows(contents) == ROWS
    assert "corpus's order: nan, then cmn" in worded(contents.notes)


def test_quotation_marks_in_tsv_are_text():
    assert rows(read('nan\tcmn\n"Lâi,\t"來\nkhì."\t去"\n"Hó."\t好\n')) == [
        ('"Lâi,', '"來'),
        ('khì."', '去"'),
        ('"Hó."', "好"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"好, 我去"\t好\n"伊講""好"""\t"他\n說"\n', [("好, 我去", "好"), ('伊講"好"', "他 說")]),
        ('好, 我去\t他說"好"\n伊講\t"他\n說"\n', [("好, 我去", '他說"好"'), ("伊講", "他 說")]),
        ('"好, 去"\t好, 走\n', [('"好, 去"', "好, 走")]),
        (
            'nan,cmn\n"Guá lâi, lí khì,\ni kóng, guá thiann,\ntshiò",笑\n',
            [("Guá lâi, lí khì, i kóng, guá thiann, tshiò", "笑")],
        ),
        ("好 , 我 ||| 好 我\n好 , 伊 ||| 好 他\n", [("好 , 我", "好 我"), ("好 , 伊", "好 他")]),
        ("Hó, guá khì;我去\n", [("Hó, guá khì", "我去")]),
        ("Hó, guá khì | 我去\n", [("Hó, guá khì", "我去")]),
    ],
)
def test_a_programs_quotes_and_separators_are_told_from_punctuation(text, expected):
    assert rows(read(text)) == expected


def test_a_row_with_a_spreadsheets_error_is_left_out_and_named():
    contents = read(TABLE + "食飯\t#N/A\n")
    assert rows(contents) == ROWS
    assert "such as #N/A: 1 (line 4)" in worded(contents.notes)


def test_a_column_of_links_that_holds_none_is_named():
    assert "“links” does not hold links" in worded(read("nan,cmn,links\n我,我,1月1日\n").notes)


@pytest.mark.parametrize("encoding", ["utf-8", "cp950"])
def test_one_damaged_byte_is_named_by_its_line(encoding):
    data = (TABLE * 2).encode(encoding) + b"\xff" + TABLE.encode(encoding)
    assert "line 7: The file is damaged here" in worded(read(data).problems)


def test_rows_with_one_side_empty_are_counted():
    contents = read(TABLE + "孤單\t\n\t單獨\n")
    assert rows(contents) == ROWS
    assert "one side is empty: 2 (line 4, 5)" in worded(contents.notes)


def test_a_reading_and_other_columns_stay_with_the_pair():
    (record,) = read("編號,例句,例句標音,華語翻譯\n7,食飯,tsia̍h-pn̄g,吃飯\n").records
    assert (record.source, record.reading, record.other_columns) == (
        ["食飯"],
        "tsia̍h-pn̄g",
        {"編號": "7"},
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (ALIGNED.replace("(3)", "(3"), "line 2: The bracket in “黑豆(3” is not closed"),
        (ALIGNED.replace("講[3]", "講[2]"), "line 4: “講” repeats the number [2]"),
        (ALIGNED.replace("媽媽(2)", "媽媽(9)"), "line 5: “媽媽” cites phrase 9"),
        (ALIGNED.rsplit(".ma.", 1)[0], "line 4: This .da. line has no partner"),
        (ALIGNED + "漏掉\n", "line 7: The line does not start with"),
        (".d. 有\n.m.\n", "line 2: The paragraph is empty"),
        ("nan\tcmn\tlinks\n我\t我\t0-0,1\n你\t你\t0-0\n", "line 2: "),
        ("狗仔\t狗\n漢字\t中文\n雞仔\t雞\n", "line 2: This row looks like a header"),
        ("台語\t華語\n伊\t他\n華語\t台語\n他\t伊\n", "line 3: The header comes again"),
        ('nan,cmn\n"一,一\n二,二\n三",三\n', "line 2: The row cannot be read"),
        ("d. 有\nm. 有\n.d. 好\n.m. 好\n", "line 1: The line does not start with"),
        ("nan,cmn\n好, 真好,好\n", "line 2: The row has more cells"),
        ('nan,cmn\n好,好\n"好,好\n', "line 3: The row cannot be read"),
        ("甲\t乙\t丙\n", "line 1: It is not clear which columns"),
        ("客語\t華語\n𠊎\t我\n", "line 1: It is not clear which columns"),
        ("台語,Taiwanese,華語\n一,二,三\n", "line 1: More than one column"),
        ("孤一逝\n", "line 1: Most rows do not have two columns"),
        ("nan\tcmn\tlinks\n我 來\t我 來\t0-0 1p1\n", "line 2: “1p1” marks a link as only"),
        ("伊欲食飯。\n他要吃飯。\n\n我袂曉。\n我不會。\n", "alternate between the languages"),
        ("Hó, guá khì.\n好，我去。\nLâi, tsē.\n來，坐。\n", "alternate between the languages"),
        ("好,我去。\n好,我走。\n來,坐。\n請坐。\n", "alternate between the languages"),
        ("nan\tcmn\n", "no sentence pairs"),
        ("nan\tcmn\n\t他\n", "one side is empty: 1 (line 2)"),
        (" \n", "empty"),
        (b"\x89\xff\xff\xff\x00\xd8\x00", "not text"),
    ],
)
def test_a_bad_file_names_its_line_and_cause(data, message):
    assert message in worded(read(data).problems)


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(raw, "MAX_MEGABYTES", 0)
    assert "over the limit" in worded(read(TABLE).problems)


@settings(max_examples=300)
@given(st.lists(texts | st.sampled_from(["\n", "\t", "\n.ma. ", "\n.d. ", "\n.m. ", "nan\tcmn\n"])))
def test_any_text_gives_pairs_or_a_reason(bits):
    contents = read("".join(bits))
    assert contents.records or worded(contents.problems)
