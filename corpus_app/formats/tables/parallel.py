"""Line-parallel files: one for each language, and perhaps one of Pharaoh links."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import PurePath

from corpus_app.formats import pharaoh
from corpus_app.formats.options import MayBeProse
from corpus_app.formats.prose.plain_text import text_of
from corpus_app.formats.raw import File
from corpus_app.formats.tables.columns import side_in_name
from corpus_app.formats.tables.grid import Grid, Row, tidy_row
from corpus_app.text.errors import InputError

_NEVER_PLAIN_TEXT = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".tmx", ".json", ".jsonl", ".zip"}


def sets_among(files: Sequence[File], languages: tuple[str, str]) -> list[list[File]]:
    """The files whose names differ only in their language: source, target, then any links."""
    sides: defaultdict[str, dict[int, File]] = defaultdict(dict)
    link_files = [file for file in files if holds_links(file)]
    for file in files:
        is_plain = PurePath(file.name).suffix.lower() not in _NEVER_PLAIN_TEXT
        if is_plain and file not in link_files and (found := side_in_name(file.name, languages)):
            sides[found[1]][found[0]] = file
    sets = [[both[0], both[1]] for both in sides.values() if len(both) == 2]
    for file in link_files:
        fitting = [s for s in sets if len(sets) == 1 or _first_word(s[0]) == _first_word(file)]
        if len(fitting) == 1 and len(fitting[0]) == 2:
            fitting[0].append(file)
    return sets


def holds_links(file: File) -> bool:
    start = file.data[:2000].replace(b"\0", b"").decode("ascii", "ignore").split()
    tokens = start[:-1] or start
    return bool(tokens) and file.data[3:2000].isascii() and pharaoh.is_links(" ".join(tokens[:3]))


def as_grid(files: Sequence[File], names: Sequence[str] | None) -> Grid:
    """A column for each file, under `names` if their roles are known."""
    # A line break at the very end closes the last line, and starts no other.
    columns = [text_of(file.data).removesuffix("\n").split("\n") for file in files]
    # Empty lines at the end may be an editor's, or may belong to pairs with no links.
    filled = [len("\n".join(lines).rstrip().split("\n")) for lines in columns]
    if min(map(len, columns)) < max(filled) or filled[0] != filled[1]:
        counts = ", ".join(f"{n:,} ({file.name})" for n, file in zip(filled, files, strict=True))
        if len(files) == 2:
            raise MayBeProse(
                "The files must have the same number of lines, but they have %(counts)s. If their"
                " lines need not match, import them as running prose (--prose).",
                counts=counts,
            )
        raise InputError(
            "The files must have the same number of lines, but they have %(counts)s.", counts=counts
        )
    rows = (tidy_row(n, cells) for n, cells in enumerate(zip_longest(*columns, fillvalue=""), 1))
    return Grid(Row(0, list(names)) if names else None, [row for row in rows if row], [])


def _first_word(file: File) -> str:
    return file.name.split(".")[0]
