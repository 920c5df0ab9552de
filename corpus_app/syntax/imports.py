"""Importing the files that teach tags and trees, whichever kind they are."""

from collections.abc import Sequence

from corpus_app.formats.raw import File
from corpus_app.formats.records import tidy_lines
from corpus_app.models import Corpus
from corpus_app.syntax.treebanks import read_treebank, store_treebanks
from corpus_app.syntax.word_lists import read_word_list
from corpus_app.text.errors import InputError, Message
from corpus_app.text.phrases import tidy

_TABLES = ".csv", ".tsv", ".xlsx", ".xls", ".ods"


def import_files(
    corpus: Corpus,
    files: Sequence[File],
    side: int,
    credit: str = "",
    licence: str = "",
    resource: str = "",
) -> list[Message]:
    """All of them or none. Tables are word lists, and other files CoNLL-U. Gives a report."""
    if not files:
        raise InputError("Choose a file.")
    tables = [file for file in files if file.name.lower().endswith(_TABLES)]
    found = [read_treebank(file) for file in files if file not in tables]
    found += [read_word_list(tables)] if tables else []
    for treebank, _ in found:
        treebank.credit, treebank.licence = tidy_lines(credit), tidy(licence)[:200]
        treebank.resource = resource
    if corpus.pk is None:
        corpus.save()
    return store_treebanks(corpus, side, found)
