"""A release's data card. It is in English whoever makes it, and holds no date, so that the same
data gives the same bytes."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corpus_app.formats.records import Record
from corpus_app.formats.spreadsheets import Cell
from corpus_app.models import Release
from corpus_app.releases.selection import Selection

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#]")
_AGREEMENT = {
    "pairs": "Pairs",
    "spacing_f1": "Spacing F1",
    "spacing_kappa": "Spacing kappa",
    "link_f1": "Link F1",
    "link_kappa": "Link kappa",
}
_FILES = [
    ("corpus.jsonl", "A pair a line, with every detail. Its links count phrases from 1."),
    ("corpus.txt", "The LangGeh format, in bracket notation."),
    ("corpus.tsv, .xlsx, .tmx, .pharaoh.txt", "One token a phrase. Pharaoh links count from 0."),
    ("splits/", "Train, dev and test, in the columns of corpus.tsv."),
    ("dictionary.*.tsv", "The phrase dictionary in each direction, a translation a row."),
    ("synonyms.*.tsv", "Sets of phrases that share a translation."),
    ("card.json", "The tables of this page."),
    ("SHA256SUMS", "The checksum of every other file."),
]


class Section(NamedTuple):
    title: str
    text: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def sections(
    release: Release,
    selection: Selection,
    splits: Mapping[str, list[Record]],
    extra: Sequence[Section],
) -> list[Section]:
    found = [
        _counts(release, selection),
        _sources(selection),
        _splits(selection, splits),
        *extra,
        _agreement(selection),
    ]
    if release.credits_people:
        found.append(Section("People", "", ["Name"], [[name] for name in selection.people]))
    text = "In the TSV files an apostrophe stands before any text that a spreadsheet would run."
    return [*found, Section("Files", text, ["File", "Holds"], _FILES)]


def as_markdown(release: Release, card: Sequence[Section]) -> bytes:
    corpus = release.corpus
    lines = [
        f"# {_escaped(corpus.name)}, version {_escaped(release.name)}",
        f"A phrase-aligned corpus of {' and '.join(corpus.languages)}, made in LangGeh Studio."
        f" {_escaped(corpus.description)}".strip(),
    ]
    for title, text, header, rows in card:
        table = [map(_escaped, header), ["---"] * len(header), *(map(_escaped, r) for r in rows)]
        printed = "\n".join(f"| {' | '.join(cells)} |" for cells in table)
        lines += [f"## {title}", text, printed if rows else ""]
    return ("\n\n".join(filter(None, lines)) + "\n").encode()


def as_json(release: Release, card: Sequence[Section]) -> bytes:
    corpus = release.corpus
    tables = {s.title: [dict(zip(s.header, row, strict=True)) for row in s.rows] for s in card}
    facts = {"name": corpus.name, "version": release.name, "languages": corpus.languages}
    return (json.dumps({**facts, "tables": tables}, ensure_ascii=False, indent=2) + "\n").encode()


def _counts(release: Release, selection: Selection) -> Section:
    records = selection.records.values()
    first, second = release.corpus.languages
    rows: list[tuple[str, int]] = [
        ("Sentence pairs", len(records)),
        ("Pairs worked on in LangGeh Studio", len(records) - selection.imported_as_reviewed),
        ("Pairs imported as reviewed", selection.imported_as_reviewed),
        ("Paragraphs", len({record.paragraph for record in records})),
        ("Documents", len(selection.documents)),
        (f"Phrases in {first}", sum(len(record.source) for record in records)),
        (f"Phrases in {second}", sum(len(record.target) for record in records)),
        ("Links", sum(len(record.links or ()) for record in records)),
    ]
    text = "A pair imported as reviewed has the links of its source, which nobody checked here."
    return Section("Counts", text, ["What", "Count"], rows)


def _sources(selection: Selection) -> Section:
    rows: list[list[Cell]] = [
        [document.title, count, document.credit or "Not stated", document.licence or "Not stated"]
        for document, count in selection.documents
    ]
    return Section("Sources and licences", "", ["Document", "Pairs", "Credit", "Licence"], rows)


def _splits(selection: Selection, splits: Mapping[str, list[Record]]) -> Section:
    rows = [(name, len(records)) for name, records in splits.items()]
    rows.append(("none", len(selection.records) - sum(count for _, count in rows)))
    text = (
        "No sentence of either language is in two splits, and none moves from one release to the"
        " next. A pair whose two sentences are in different splits is in none. The dictionaries"
        " count all the pairs, so do not use them in a system that you test on these splits."
    )
    return Section("Splits", text, ["Split", "Pairs"], rows)


def _agreement(selection: Selection) -> Section:
    rows = [[round(row[key], 3) for key in _AGREEMENT] for row in selection.agreement]
    text = (
        "A row for each two annotators, over all the pairs of the project that both did blind."
        if rows
        else "Not measured: no pair went to two annotators."
    )
    return Section("Agreement", text, list(_AGREEMENT.values()), rows)


def _escaped(cell: Cell) -> str:
    if isinstance(cell, str):
        return _MARKUP.sub(r"\\\g<0>", " ".join(cell.split()))
    return f"{cell:,}"
