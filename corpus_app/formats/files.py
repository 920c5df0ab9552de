"""From uploaded files to records, whatever their encodings and formats."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from corpus_app.formats import (
    archive,
    columns,
    grid,
    jsonl,
    langgeh,
    one_language,
    parallel,
    prose,
    raw,
    table,
    tmx,
)
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.raw import File
from corpus_app.formats.records import Contents, Remark, Unreadable
from corpus_app.text.errors import InputError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def bundles(
    files: Sequence[File], languages: tuple[str, str], options: ReadOptions
) -> list[list[File]]:
    """The files in the groups that are read together: line-parallel ones, and the rest alone."""
    sets = parallel.sets_among(files, languages) if options.only_side is None else []
    if (options.line_parallel or options.prose) and not sets:
        return [sorted(files, key=parallel.holds_links)]
    found: list[list[File]] = []
    for file in files:
        together = next((members for members in sets if file in members), None)
        if together is None or together not in found:
            found.append(together or [file])
    return found


def read_bundle(files: list[File], languages: tuple[str, str], options: ReadOptions) -> Contents:
    try:
        for file in files:
            raw.check_size(len(file.data))
        if options.prose:
            for file in files:
                _refuse_other_office_files(file.data)
            contents = prose.read(files, languages)
        elif files[1:] or options.line_parallel:
            contents = _read_parallel(files, languages, options)
        else:
            contents = _read_one(files[0].data, languages, options)
    except Unreadable as error:
        return Contents(problems=[error.remark])
    except InputError as problem:
        return Contents(problems=[Remark(0, problem)])
    if not contents.records and not contents.problems:
        contents.problems.append(Remark(0, InputError("The file holds no sentence pairs.")))
    return contents


def declared_languages(data: bytes) -> list[str]:
    """The tags that a release or our JSON Lines gives, for a corpus that is made from it."""
    # Whatever is wrong with the file is reported when it is read.
    with contextlib.suppress(InputError):
        pairs = archive.pairs_in(data) if raw.is_zip(data) else data
        return jsonl.languages_of(raw.decode(pairs.lstrip().partition(b"\n")[0]))
    return []


def _read_one(data: bytes, languages: tuple[str, str], options: ReadOptions) -> Contents:
    def is_header(row: Sequence[str]) -> bool:
        return options.has_header is not False and columns.is_header(row, languages, options)

    _refuse_other_office_files(data)
    if options.only_side is not None:
        return one_language.read(raw.decode(data), options.only_side)
    if options.alternating:
        rows = prose.alternating(raw.decode(data))
        return table.read(rows, languages, replace(options, has_header=bool(options.has_header)))
    if raw.is_zip(data):
        if archive.is_workbook(data):
            return table.read(grid.from_workbook(data, is_header), languages, options)
        return jsonl.read(raw.decode(archive.pairs_in(data)), languages)
    if tmx.recognises(data):
        return table.read(tmx.as_grid(data), languages, options)
    text = raw.decode(data)
    if jsonl.recognises(text):
        return jsonl.read(text, languages)
    if langgeh.recognises(text):
        return langgeh.read(text)
    return table.read(grid.from_text(text, is_header), languages, options)


def _refuse_other_office_files(data: bytes) -> None:
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            "This is an old Excel or Word file (.xls, .doc), or is locked with a password. Save it"
            " as .xlsx with no password, or paste its text."
        )
    if raw.is_zip(data):
        with raw.open_zip(data) as zipped:
            names = zipped.namelist()
        if "word/document.xml" in names:
            raise InputError("A Word file (.docx) cannot be read. Paste its table or its text.")
        if "mimetype" in names and "content.xml" in names:
            raise InputError(
                "An OpenDocument file (.ods, .odt) cannot be read. Save it as .xlsx, or paste its"
                " text."
            )


def _read_parallel(files: list[File], languages: tuple[str, str], options: ReadOptions) -> Contents:
    if len(files) < 2:
        raise InputError("Line-parallel files come in twos: one for each language.")
    is_named = parallel.sets_among(files, languages) == [files]
    rows = parallel.as_grid(files, [*languages, "links"][: len(files)] if is_named else None)
    return table.read(rows, languages, replace(options, has_header=bool(options.has_header)))
