"""A release's data card. It is in English whoever makes it, and holds no date, so that the same
data gives the same bytes."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corpus_app.corpora.languages import language_name
from corpus_app.formats.archive import Member
from corpus_app.formats.records import Record
from corpus_app.formats.spreadsheets import Cell
from corpus_app.models import Release
from corpus_app.releases.selection import Selection

# An underscore inside a word is no markup, and people read this file as plain text too.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~#]|(?<![^\W_])_|_(?![^\W_])")
_AGREEMENT = {
    "pairs": "Pairs",
    "spacing_f1": "Spacing F1",
    "spacing_kappa": "Spacing kappa",
    "link_f1": "Link F1",
    "link_kappa": "Link kappa",
}
SOURCES = "Sources and licences"
_FILES = [
    ("corpus.jsonl", "A pair a line, with every detail. Its links count phrases from 1."),
    (
        "corpus.txt",
        "The LangGeh format: one side numbers its phrases [1], and the other cites (1).",
    ),
    (
        "corpus.tsv, .xlsx, .tmx, .pharaoh.txt",
        "Spaces separate phrases, and · joins romanized words inside one. All but the last also"
        " have each sentence as it was written, and an id to cite it by. The link 0-1 joins the"
        " first phrase of the first language to the second phrase of the other.",
    ),
    ("splits/", "Train, dev and test, in the columns of corpus.tsv."),
    ("dictionary.*.tsv", "The phrase dictionaries, a translation a row. ~ marks a gap."),
    ("synonyms.*.tsv", "Sets of phrases that share a translation."),
    ("card.json", "The tables of this card."),
    ("SHA256SUMS", "The checksum of every other file."),
]
_HOW_TO = [
    ("Check the files", "sha256sum -c SHA256SUMS"),
    ("Load it in pandas", 'pandas.read_json("corpus.jsonl", lines=True)'),
    ("Load a TSV file", 'pandas.read_table("splits/train.tsv", keep_default_na=False)'),
    ("Open it in Excel", "Use corpus.xlsx. Open a TSV file with Data → From Text/CSV, as UTF-8."),
    ("Cite it", "Give its name, its version, and the address and SHA-256 on its web page."),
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
    if release.authors:
        found.insert(0, Section("Authors", "", ["Name"], [[name] for name in release.authors]))
    if release.credits_people:
        found.append(Section("People", "", ["Name"], [[name] for name in selection.people]))
    text = "In the TSV files an apostrophe stands before any text that a spreadsheet would run."
    found.append(Section("Files", text, ["File", "Holds"], _FILES))
    return [*found, Section("Using it", "", ["To", "Do"], _HOW_TO)]


def files(release: Release, card: Sequence[Section]) -> list[Member]:
    return [("README.md", [_as_markdown(release, card)]), ("card.json", [_as_json(release, card)])]


def _as_markdown(release: Release, card: Sequence[Section]) -> bytes:
    corpus = release.corpus
    languages = " and ".join(f"{language_name(tag)} ({tag})" for tag in corpus.languages)
    lines = [
        f"# {_escaped(release.corpus_name)}, version {_escaped(release.name)}",
        f"A phrase-aligned corpus of {languages}, made in LangGeh Studio."
        f" {_escaped(corpus.description)}".strip(),
    ]
    for title, text, header, rows in card:
        table = [map(_escaped, header), ["---"] * len(header), *(map(_escaped, r) for r in rows)]
        printed = "\n".join(f"| {' | '.join(cells)} |" for cells in table)
        lines += [f"## {title}", text, printed if rows else ""]
    return ("\n\n".join(filter(None, lines)) + "\n").encode()


def _as_json(release: Release, card: Sequence[Section]) -> bytes:
    corpus = release.corpus
    tables = {s.title: [dict(zip(s.header, row, strict=True)) for row in s.rows] for s in card}
    facts = {"name": release.corpus_name, "version": release.name, "languages": corpus.languages}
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
    return Section(SOURCES, "", ["Document", "Pairs", "Credit", "Licence"], rows)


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
