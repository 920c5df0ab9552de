"""Deciding which of a table's columns holds what. Where that is not clear, it asks."""

from itertools import islice

from corpus_app.formats import pharaoh
from corpus_app.formats.options import MayAlternate, ReadOptions
from corpus_app.formats.records import Contents, Layout, Remark, Unreadable
from corpus_app.formats.tables import columns
from corpus_app.formats.tables.columns import SIDES
from corpus_app.formats.tables.grid import Grid, Row, title_note
from corpus_app.text.errors import InputError, Message

_ROWS_SHOWN = 5


def with_header(grid: Grid, options: ReadOptions) -> Grid:
    """The table, with its first full row as the header if that is one with unknown names."""
    if grid.header:
        return grid
    full = [index for index, row in enumerate(grid.rows) if _filled(row) > 1]
    # Plain text has a comma here and there, and must not pass for a table with gaps.
    if not full or 2 * sum(len(row.cells) > 1 for row in grid.rows) <= len(grid.rows):
        problem = MayAlternate(
            "Most rows do not have two columns. Separate the languages with a tab or a comma,"
            " start the lines with .d. and .m., or give one file for each language. If the lines"
            " alternate between the languages, say so (--alternating)."
        )
        raise Unreadable(next((r.line for r in grid.rows if _filled(r) < 2), 0), problem)
    first, below = grid.rows[full[0]], grid.rows[full[0] + 1 :]
    has_header = options.has_header
    if has_header is None:
        has_header = columns.names_a_language(first.cells) or _is_in_english(first, below)
    if not has_header:
        return grid
    titles = [title_note(line, "".join(cells)) for line, cells in grid.rows[: full[0]]]
    return Grid(first, below, grid.notes + titles)


def lay_out(grid: Grid, languages: tuple[str, str], options: ReadOptions) -> Contents:
    """Contents with a layout, and with a problem if someone must choose the columns."""
    names = grid.header.cells if grid.header else [""] * max(len(r.cells) for r in grid.rows)
    first_rows = [(row.cells + [""] * len(names))[: len(names)] for row in grid.rows[:_ROWS_SHOWN]]
    is_header_fixed = grid.header is not None and grid.header.line == 0
    layout = Layout(names, first_rows, {}, grid.header is not None, is_header_fixed)
    contents = Contents(notes=list(grid.notes), layout=layout)
    try:
        _choose(layout, grid, languages, options)
        if not grid.header and not any(options.columns.get(role) for role in SIDES):
            contents.notes += _take_in_order(layout, grid, languages)
        contents.notes += _links_not_taken(layout, languages, options)
        if not (layout.has_both_sides or (options.may_be_word_list and layout.is_word_list)):
            raise InputError(
                "It is not clear which columns hold the two languages. Choose them, or put a"
                " header on them: %(first)s and %(second)s.",
                first=languages[0],
                second=languages[1],
            )
    except InputError as problem:
        widest = grid.header or next((r for r in grid.rows if _filled(r) > 2), grid.rows[0])
        contents.problems.append(Remark(widest.line, problem))
    return contents


def _choose(layout: Layout, grid: Grid, languages: tuple[str, str], options: ReadOptions) -> None:
    picked = {role: columns.picked_columns(layout.names, p) for role, p in options.columns.items()}
    taken = [index for found in picked.values() for index in found]
    if len(set(taken)) < len(taken):
        raise InputError("One column was chosen for two things.")
    recognised = columns.candidates(layout.names, languages)
    recognised["links"] = [index for index in recognised["links"] if _holds_links(grid, index)]
    found = {
        role: [i for i in fits if i not in taken] for role, fits in recognised.items()
    } | picked
    is_ambiguous = {role: len(found[role]) > 1 for role in SIDES}
    for role, fits in found.items():
        if fits and not is_ambiguous.get(role) and fits[0] not in layout.columns.values():
            layout.columns[role] = fits[0]
    for role, tag in zip(SIDES, languages, strict=True):
        if is_ambiguous[role]:
            raise InputError(
                "More than one column could hold %(language)s: %(names)s. Choose one.",
                language=tag,
                names=", ".join(layout.names[index] for index in found[role]),
            )


def _take_in_order(layout: Layout, grid: Grid, languages: tuple[str, str]) -> list[Remark]:
    used = {index for row in grid.rows for index, cell in enumerate(row.cells) if cell}
    free = sorted(used - set(layout.columns.values()))
    if len(free) == 3 and _holds_links(grid, free[2]):
        layout.columns["links"] = free.pop()
    if len(free) != 2:
        return []
    layout.columns.update(zip(SIDES, free, strict=True))
    note = Message(
        "There is no header, so the columns were taken in the corpus's order:"
        " %(first)s, then %(second)s.",
        first=languages[0],
        second=languages[1],
    )
    return [Remark(0, note)]


def _links_not_taken(
    layout: Layout, languages: tuple[str, str], options: ReadOptions
) -> list[Remark]:
    if "links" in layout.columns or "links" in options.columns:
        return []
    names = [layout.names[i] for i in columns.candidates(layout.names, languages)["links"]]
    if not any(row[layout.names.index(name)] for name in names for row in layout.first_rows):
        return []
    note = Message(
        "The column “%(name)s” does not hold links such as 0-1, so it is kept as text.",
        name=names[0],
    )
    return [Remark(0, note)]


def _holds_links(grid: Grid, index: int) -> bool:
    cells = (cell for row in grid.rows for cell in row.cells[index : index + 1] if cell)
    # Several are tried, so that a slip in the first is reported instead of hiding the column.
    return any(map(pharaoh.is_links, islice(cells, _ROWS_SHOWN)))


def _is_in_english(first: Row, below: list[Row]) -> bool:
    """Different words in plain letters, above rows that are not: `left,right` or `A,B`."""
    names = [cell.casefold() for cell in first.cells if cell]
    return (
        len(set(names)) == len(names)
        and all(name.isascii() and name[0].isalpha() for name in names)
        and not all("".join(row.cells).isascii() for row in below[:_ROWS_SHOWN])
    )


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))
