"""From uploaded files to records, whatever their encodings and formats."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from corpus_app.formats import archive, jsonl, langgeh, raw, tmx
from corpus_app.formats.file_types import FileType, type_of
from corpus_app.formats.office import docx
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.prose import one_language, passages
from corpus_app.formats.prose.plain_text import is_laid_out, text_of
from corpus_app.formats.raw import File
from corpus_app.formats.records import Contents, Remark, Unreadable
from corpus_app.formats.tables import columns, grid, json_tables, parallel, table
from corpus_app.formats.tables.examples import split_examples
from corpus_app.text.errors import InputError, Message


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
        files = [_in_utf8(file, options.encoding) for file in files]
        # Unlike a text file's lines, the paragraphs of Word files and subtitles match by chance.
        is_pair = len(files) == 2 and not options.line_parallel
        if options.prose or (is_pair and any(is_laid_out(file.data) for file in files)):
            contents = passages.read(files, languages)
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
    split_examples(contents, is_wanted=options.split_examples)
    if contents.records and any(map(encoding_is_in_doubt, files)):
        note = Message("The text was read as Big5. If it looks wrong, choose another encoding.")
        contents.notes.append(Remark(0, note))
    return contents


def encoding_is_in_doubt(file: File) -> bool:
    """Other types of file than text say for themselves how they are encoded."""
    with contextlib.suppress(InputError):
        return type_of(file.data) is FileType.TEXT and not raw.is_unicode(file.data)
    return False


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

    if options.only_side is not None:
        return one_language.read(text_of(data), options.only_side)
    if options.alternating:
        rows = passages.alternating(text_of(data))
        return table.read(rows, languages, replace(options, has_header=bool(options.has_header)))
    if (file_type := type_of(data)) is FileType.RELEASE:
        return jsonl.read(raw.decode(archive.pairs_in(data)), languages)
    if file_type is FileType.TMX:
        return table.read(tmx.as_grid(data), languages, options)
    if file_type is FileType.DOCX and (notes := docx.notes_if_a_table(data)) is not None:
        rows = grid.from_workbook(data, is_header)
        return table.read(rows._replace(notes=rows.notes + notes), languages, options)
    if file_type not in (FileType.TEXT, FileType.DOCX):
        return table.read(grid.from_workbook(data, is_header), languages, options)
    text = text_of(data)
    if jsonl.recognises(text):
        if flat := json_tables.as_grid(text, is_header):
            return table.read(flat, languages, options)
        return jsonl.read(text, languages)
    if langgeh.recognises(text):
        return langgeh.read(text)
    return table.read(grid.from_text(text, is_header), languages, options)


def _in_utf8(file: File, encoding: str) -> File:
    if encoding and encoding_is_in_doubt(file):
        return File(file.name, raw.decode(file.data, encoding).encode())
    return file


def _read_parallel(files: list[File], languages: tuple[str, str], options: ReadOptions) -> Contents:
    if len(files) < 2:
        raise InputError("Line-parallel files come in twos: one for each language.")
    is_named = parallel.sets_among(files, languages) == [files]
    rows = parallel.as_grid(files, [*languages, "links"][: len(files)] if is_named else None)
    return table.read(rows, languages, replace(options, has_header=bool(options.has_header)))
