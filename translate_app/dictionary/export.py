"""The dictionary as a table with one row a translation, and the files that hold it."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from corpus_app.bulk import batches
from corpus_app.models import Corpus
from corpus_app.text.pairs import entry_label
from translate_app.dictionary.counting import catch_up
from translate_app.models import Entry

HEADER = "source", "target", "count", "class", "probability"

Row = tuple[str, str, int, str, float]


def rows(corpus: Corpus, side: int) -> Iterator[Row]:
    """Commonest entries first. The probability is that of the translation, given the entry."""
    catch_up(corpus)
    entries = Entry.objects.filter(corpus=corpus, side=side)
    found = entries.values_list("count", "key", "entry_class", "translations")
    # Sorted here, because databases disagree about the order of text.
    for total, key, entry_class, translations in sorted(found, key=lambda e: (-e[0], e[1])):
        for target, count in translations:
            yield entry_label(key), entry_label(target), count, entry_class, round(count / total, 4)


def plain_tsv(table: Iterable[Row]) -> Iterator[str]:
    """For programs: the text exactly as it is, which never holds a tab or a line break."""
    yield "\t".join(HEADER) + "\n"
    for batch in batches(table):
        yield "".join("\t".join(map(str, row)) + "\n" for row in batch)


def _spreadsheet_tsv(table: Iterable[Row]) -> bytes:
    """With the byte order mark that Excel needs, and an apostrophe before what it would run."""
    file = io.StringIO()
    writer = csv.writer(file, csv.excel_tab)
    writer.writerow(HEADER)
    for source, target, *figures in table:
        texts = ["'" + text if text[0] in "=+-@" else text for text in (source, target)]
        writer.writerow([*texts, *figures])
    return file.getvalue().encode("utf-8-sig")


def _xlsx(table: Iterable[Row]) -> bytes:
    # Imported here, because it would slow the start of every command.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("dictionary")
    sheet.append(HEADER)
    for source, target, *figures in table:
        cells = [WriteOnlyCell(sheet, text) for text in (source, target)]
        for cell in cells:
            # Left to itself, the library stores `=1+1` as a formula.
            cell.data_type = "s"
        sheet.append([*cells, *figures])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _json(table: Iterable[Row]) -> bytes:
    records = [dict(zip(HEADER, row, strict=True)) for row in table]
    return json.dumps(records, ensure_ascii=False).encode()


class Download(NamedTuple):
    write: Callable[[Iterable[Row]], bytes]
    content_type: str


DOWNLOADS = {
    "xlsx": Download(_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "tsv": Download(_spreadsheet_tsv, "text/tab-separated-values; charset=utf-8"),
    "json": Download(_json, "application/json"),
}
