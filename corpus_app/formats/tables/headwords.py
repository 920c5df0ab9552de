"""The Ministry of Education's table of headwords, which its other tables cite by number."""

from collections.abc import Sequence

from corpus_app.formats.raw import File
from corpus_app.formats.tables import grid
from corpus_app.text.errors import InputError

_NUMBER, _HEADWORD = "主編碼", "詞目"


def read_headwords(file: File) -> dict[str, str]:
    """By `grid.number_key`."""

    def is_header(cells: Sequence[str]) -> bool:
        return _NUMBER in cells and _HEADWORD in cells

    table = grid.from_file(file.data, is_header)
    if not table.header:
        raise InputError("%(name)s needs the columns 主編碼 and 詞目.", name=file.name)
    number, word = map(table.header.cells.index, (_NUMBER, _HEADWORD))
    rows = (cells for _, cells in table.rows if len(cells) > max(number, word))
    return {grid.number_key(cells[number]): cells[word] for cells in rows}
