"""Plain text in one language, a paragraph a line, to be translated sentence by sentence."""

from corpus_app.formats.records import Contents, Record
from corpus_app.text.phrases import tidy


def read(text: str, side: int) -> Contents:
    contents = Contents()
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        if line:
            source, target = ("", line) if side else (line, "")
            record = Record([source], [target], None, number, number)
            record.is_raw = record.is_uncut = record.is_untranslated = True
            contents.records.append(record)
    return contents
