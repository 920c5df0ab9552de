"""Storing a resource's files as what they are, through the ordinary importers."""

import csv
import io
from collections.abc import Sequence

from django.utils.translation import gettext

from corpus_app.formats.raw import File
from corpus_app.formats.sentences.spaces import Spaces
from corpus_app.formats.tables import parallel
from corpus_app.glossary.imports import Term, read_glossary, store_glossary
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.imports.store import store_upload
from corpus_app.models import Corpus, Glossary
from corpus_app.resources.catalogue import Resource, ResourceKind
from corpus_app.resources.senses import read_senses
from corpus_app.syntax.imports import import_files
from corpus_app.text.errors import InputError
from corpus_app.text.languages import MANDARIN
from corpus_app.variants.imports import read_variants, store_variants

_PROBLEMS_SHOWN = 5


def loaded_keys(corpus: Corpus) -> set[str]:
    """Variants keep no record of their source. Loading them again adds only those missing."""
    documents = corpus.documents.reference().values_list("resource", flat=True)
    glossaries = Glossary.objects.shown().filter(corpus=corpus).values_list("resource", flat=True)
    return {*documents, *glossaries, *corpus.treebanks.values_list("resource", flat=True)}


def store_resource(corpus: Corpus, resource: Resource, files: Sequence[File]) -> list[str]:
    """Stores all of it or, with an `InputError`, nothing. Gives a report, and then any notes."""
    match resource.kind:
        case ResourceKind.REFERENCE:
            return _store_reference(corpus, resource, files)
        case ResourceKind.GLOSSARY:
            words = read_glossary(corpus, files[0], {})
            _refuse(words.problems)
            return [_store_glossary(corpus, resource, words.terms), *words.notes]
        case ResourceKind.SENSES:
            return [_store_glossary(corpus, resource, read_senses(*files))]
        case ResourceKind.VARIANTS:
            return [store_variants(corpus, read_variants(*files), gettext)]
        case ResourceKind.TREEBANK | ResourceKind.WORD_TAGS:
            side = corpus.profiles.index(MANDARIN) * (resource.kind is ResourceKind.TREEBANK)
            credit = resource.credit, resource.licence.name
            report = import_files(corpus, files, side, *credit, resource.key)
            return [" ".join(line.worded(gettext) for line in report)]


def _store_reference(corpus: Corpus, resource: Resource, files: Sequence[File]) -> list[str]:
    options = ImportOptions(
        is_reference=True,
        exclude_definitions=True,
        # Other people's habits of spacing would outweigh the team's own.
        spaces=Spaces.WORDS.value,
        title=resource.title,
        credit=resource.credit,
        licence=resource.licence.name,
        is_publishable=resource.licence.is_publishable,
    )
    upload = read_upload(corpus, [_as_table(corpus, files) if files[1:] else files[0]], options)
    _refuse(upload.problems)
    for new in upload.documents:
        new.document.resource = resource.key
    return [store_upload(corpus, upload), *upload.notes]


def _as_table(corpus: Corpus, files: Sequence[File]) -> File:
    """The import takes a third line-parallel file for links, but a table may have readings."""
    text = io.StringIO()
    rows = [cells for _, cells in parallel.as_grid(files, None).rows]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([[*corpus.languages, "reading"], *rows])
    return File(files[0].name, text.getvalue().encode())


def _store_glossary(corpus: Corpus, resource: Resource, terms: list[Term]) -> str:
    glossary = Glossary(
        title=resource.title,
        credit=resource.credit,
        licence=resource.licence.name,
        is_publishable=resource.licence.is_publishable,
        resource=resource.key,
    )
    return store_glossary(corpus, glossary, terms)


def _refuse(problems: list[str]) -> None:
    if problems:
        raise InputError("%(text)s", text=" ".join(problems[:_PROBLEMS_SHOWN]))
