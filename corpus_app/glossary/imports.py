"""Importing a glossary whole or not at all, changing its details, and withdrawing it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import IntegrityError
from django.utils.translation import gettext, ngettext

from corpus_app.db.bulk import batches, insert_rows, short_transaction
from corpus_app.db.digests import digest
from corpus_app.formats.files import read_bundle
from corpus_app.formats.options import ReadOptions
from corpus_app.formats.raw import File
from corpus_app.formats.records import Layout, Record, Remark, tidy_lines
from corpus_app.glossary.terms import search_keys
from corpus_app.imports.filling import Filler
from corpus_app.imports.read import worded
from corpus_app.models import Corpus, Glossary, GlossaryTerm
from corpus_app.text.errors import InputError, Message
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.phrases import tidy
from corpus_app.text.readings.matching import match
from corpus_app.text.readings.spelling import parse
from corpus_app.text.units import units
from corpus_app.training.schedule import retrain_soon

ROLES = "source", "target", "reading"
MAX_TERMS = 200_000
MAX_TERM_LENGTH = 100
_PROBLEMS_SHOWN = 20
_ROWS_SAMPLED = 50
_CODE_COLUMN = "主編碼"
_COLUMNS = [
    *("glossary", "source", "target", "reading", "code"),
    *("source_search", "target_search", "reading_search"),
]


class Term(NamedTuple):
    source: str
    target: str
    reading: str
    code: str = ""


class GlossaryFile(NamedTuple):
    """A file that has been read, and is ready to store unless it has problems."""

    terms: list[Term]
    problems: list[str]
    notes: list[str]


def read_glossary(corpus: Corpus, file: File, columns: Mapping[str, str]) -> GlossaryFile:
    """`columns` may pick any of `ROLES` by name or number, where the header does not."""
    # A glossary is not cut into documents or linked, whatever its columns are called.
    picks = {"links": "", "document": "", "paragraph": ""} | {k: v for k, v in columns.items() if v}
    options = ReadOptions(picks, may_be_word_list=True)
    contents = read_bundle([file], corpus.languages, options)
    if contents.layout and _has_readings_for_translations(corpus, contents.records):
        taken = {role: str(index + 1) for role, index in contents.layout.columns.items()}
        options.columns |= {"source": taken["source"], "target": "", "reading": taken["target"]}
        options.has_header = contents.layout.has_header
        contents = read_bundle([file], corpus.languages, options)
    rows = [(record.line, _term(record)) for record in contents.records]
    too_long = InputError(
        "A term is over the limit of %(limit)s characters.", limit=MAX_TERM_LENGTH
    )
    problems = contents.problems + [
        Remark(line, too_long) for line, t in rows if max(map(len, t[:2])) > MAX_TERM_LENGTH
    ]
    if len(rows) > MAX_TERMS:
        limit = InputError("The file is over the limit of %(limit)s terms.", limit=f"{MAX_TERMS:,}")
        problems = [Remark(0, limit)]

    terms = list(dict.fromkeys(term for _, term in rows))
    notes = contents.notes + _columns_taken(corpus, contents.layout)
    if repeats := len(rows) - len(terms):
        notes.append(Remark(0, Message("Repeated rows left out: %(count)s.", count=repeats)))
    return GlossaryFile(terms, worded(problems, _PROBLEMS_SHOWN), worded(notes))


def store_glossary(corpus: Corpus, glossary: Glossary, terms: list[Term]) -> str:
    """Store the terms under a glossary that is not saved yet, and say what was stored."""
    _tidy_details(glossary)
    glossary.corpus, glossary.size = corpus, len(terms)
    glossary.content_hash = digest([sorted(term[:3] for term in terms)])
    try:
        with GLOSSARIES.filling([glossary]):
            for batch in batches(terms, 2000):
                rows = [(glossary.pk, *t, *search_keys(t[:3], corpus.profiles)) for t in batch]
                with short_transaction():
                    insert_rows(GlossaryTerm, _COLUMNS, rows)
    except IntegrityError:
        return gettext("Nothing was imported: the corpus already has this glossary.")
    retrain_soon(corpus.pk)
    report = ngettext("Imported %(count)s term.", "Imported %(count)s terms.", len(terms))
    return report % {"count": f"{len(terms):,}"}


def save_details(glossary: Glossary, names: Sequence[str]) -> None:
    """Only the named fields, so that a save never shows a glossary withdrawn meanwhile."""
    _tidy_details(glossary)
    Glossary.objects.filter(pk=glossary.pk).update(**{n: getattr(glossary, n) for n in names})
    retrain_soon(glossary.corpus_id)


def withdraw_glossary(glossary: Glossary) -> None:
    """Members' models forget it at their next training. Visitors' stop answering at once."""
    Glossary.objects.filter(pk=glossary.pk).update(is_hidden=True)
    retrain_soon(glossary.corpus_id)
    _erase(glossary)


def _tidy_details(glossary: Glossary) -> None:
    glossary.title, glossary.licence = tidy(glossary.title), tidy(glossary.licence)
    glossary.credit = tidy_lines(glossary.credit)


def _erase(glossary: Glossary) -> None:
    for batch in batches(list(glossary.terms.values_list("pk", flat=True)), 5000):
        with short_transaction():
            GlossaryTerm.objects.filter(pk__in=batch).delete()
    Glossary.objects.filter(pk=glossary.pk).delete()


GLOSSARIES = Filler(Glossary.objects.hidden, _erase)


def _term(record: Record) -> Term:
    source, target = " ".join(record.source), " ".join(record.target)
    code = "" if target else (record.other_columns or {}).get(_CODE_COLUMN, "")
    return Term(source, target, record.reading, code)


def _has_readings_for_translations(corpus: Corpus, records: Sequence[Record]) -> bool:
    """As a list of words and readings has, when no header says what its two columns are."""
    if corpus.profiles[0] is not TAIWANESE or corpus.profiles[1] is TAIWANESE:
        return False
    sample = [_term(record) for record in records[:_ROWS_SAMPLED]]
    spelled = [t for t in sample if not t.reading and all(map(parse, units(t.target) or [""]))]
    return 2 * sum(match(t.source, t.target) is not None for t in spelled) > len(sample)


def _columns_taken(corpus: Corpus, layout: Layout | None) -> list[Remark]:
    if layout and layout.is_word_list:
        note = Message(
            "No column holds %(language)s, so this is a list of words and their readings.",
            language=corpus.target_name,
        )
        return [Remark(0, note)]
    if not (layout and layout.has_header and layout.has_both_sides):
        return []
    note = Message(
        "%(first)s came from the column “%(source)s”, and %(second)s from “%(target)s”.",
        first=corpus.source_name,
        second=corpus.target_name,
        source=layout.names[layout.columns["source"]],
        target=layout.names[layout.columns["target"]],
    )
    return [Remark(0, note)]
