"""One row of the paper's table, and the table as text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from translate_app.engine.results import Method

_HEADER = (
    *("Direction", "Method", "Test", "Sentences", "Valid", "Exact", "Alternate", "Unjudged"),
    *("Precision", "Recall", "F", "chrF", "BLEU"),
)
_TEXT_COLUMNS = 3


class Figures(NamedTuple):
    """An unjudged output counts as not right, so precision, recall and F are lower bounds."""

    side: int
    method: Method
    is_inside: bool
    sentences: int
    valid: int
    exact: int
    alternate: int
    unjudged: int
    chrf: float
    bleu: float

    @property
    def precision(self) -> float:
        return 100 * (self.exact + self.alternate) / (self.valid or 1)

    @property
    def recall(self) -> float:
        return 100 * (self.exact + self.alternate) / self.sentences

    @property
    def f(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def as_table(rows: Iterable[Figures], languages: tuple[str, str]) -> str:
    """In Markdown, padded so that it also reads well in a terminal."""
    cells = [_HEADER, *(_cells(row, languages) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [_line(row, widths) for row in cells]
    lines.insert(1, _line(["-" * width for width in widths], widths))
    return "\n".join(lines)


def _cells(row: Figures, languages: tuple[str, str]) -> tuple[str, ...]:
    counts = row.sentences, row.valid, row.exact, row.alternate, row.unjudged
    return (
        f"{languages[row.side]}→{languages[1 - row.side]}",
        row.method,
        "inside" if row.is_inside else "outside",
        *(f"{count:,}" for count in counts),
        *(f"{score:.2f}" for score in (row.precision, row.recall, row.f, row.chrf, row.bleu)),
    )


def _line(cells: Sequence[str], widths: Sequence[int]) -> str:
    padded = (
        cell.ljust(width) if column < _TEXT_COLUMNS else cell.rjust(width)
        for column, (cell, width) in enumerate(zip(cells, widths, strict=True))
    )
    return f"| {' | '.join(padded)} |"
