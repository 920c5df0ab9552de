"""Reading and checking uploaded files. Nothing here writes to the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext

from corpus_app.db.bulk import batches
from corpus_app.db.digests import digest
from corpus_app.formats.files import bundles, encoding_is_in_doubt, read_bundle
from corpus_app.formats.options import HasExamples, MayAlternate, MayBeProse, ReadOptions
from corpus_app.formats.phrasing import cut_into_phrases
from corpus_app.formats.raw import File
from corpus_app.formats.records import Layout, Origin, Record, Remark, tidy_lines
from corpus_app.formats.sentences.definitions import looks_like_definition
from corpus_app.formats.sentences.spaces import Spaces
from corpus_app.imports.updates.plan import Update, plan_update
from corpus_app.imports.updates.target import earlier_version, is_certain
from corpus_app.models import Corpus, Document
from corpus_app.text.errors import InputError
from corpus_app.text.pairing.pairer import Pairing
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.phrases import tidy
from corpus_app.training import spacer, vectors
from corpus_app.words.pairing import pair_in

MAX_DOCUMENTS = 5000
_REMARKS_SHOWN = 1000
_OFFERS = {"prose": MayBeProse, "alternating": MayAlternate, "split_examples": HasExamples}


@dataclass
class ImportOptions(ReadOptions):
    """Plain values, so that a job can keep them as JSON."""

    # A value of `Spaces`, or "" to tell from the text.
    spaces: str = ""
    as_reviewed: bool = False
    exclude_definitions: bool = False
    # It only teaches the models.
    is_reference: bool = False
    # The id of the document that the file corrects, 0 for none, or None to tell from the file.
    updates: int | None = None
    # In an update, the file also wins over people's work.
    overwrite: bool = False
    # For a file that does not give its own. The title is otherwise the file's name.
    title: str = ""
    credit: str = ""
    licence: str = ""
    is_publishable: bool = True


class NewDocument(NamedTuple):
    document: Document
    records: Sequence[Record]


@dataclass
class Upload:
    """Files that have been read, and are ready to store unless they have problems."""

    options: ImportOptions
    documents: list[NewDocument] = field(default_factory=list)
    # Each with the document that its file would have made, had it been new.
    updates: list[tuple[Update, Document]] = field(default_factory=list)
    # The document that a single file looks like a version of, be it updated or not.
    look_alike: Document | None = None
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Set if the upload is a single table.
    layout: Layout | None = None
    # Whether any of it is a table.
    has_rows: bool = False
    # The options that are on, or that may get past a problem or a doubt.
    offers: list[str] = field(default_factory=list)

    @property
    def records(self) -> list[Record]:
        return [record for new in self.documents for record in new.records]


def read_upload(corpus: Corpus, files: Sequence[File], options: ImportOptions) -> Upload:
    """Stores nothing, so the corpus need not be saved yet."""
    upload = Upload(options)
    found = bundles(files, corpus.languages, options)
    for bundle in found:
        name = " + ".join(file.name for file in bundle)
        contents = read_bundle(bundle, corpus.languages, options)
        # Made before spacing, which changes as the corpus learns and would change the hashes.
        documents = _documents(
            contents.records, (len(found) == 1 and options.title) or name, options
        )
        if len(documents) > MAX_DOCUMENTS:
            problem = InputError(
                "The file is over the limit of %(limit)s documents.", limit=MAX_DOCUMENTS
            )
            contents.problems.append(Remark(0, problem))
        cut_into_phrases(
            contents,
            corpus.profiles,
            lambda *texts: spacer.spacer_for(corpus).space_both(*texts),
            Spaces(options.spaces) if options.spaces else None,
            partial(_pair, corpus),
        )
        upload.problems += [f"{name}: {line}" for line in worded(contents.problems)]
        upload.notes += [f"{name}: {line}" for line in worded(contents.notes)]
        upload.layout = contents.layout if len(found) == 1 else None
        remarks = contents.problems + contents.notes
        upload.offers += [
            option
            for option, kind in _OFFERS.items()
            if getattr(options, option) or any(isinstance(m, kind) for _, m in remarks)
        ]
        upload.offers += ["encoding"] * any(map(encoding_is_in_doubt, bundle))
        upload.has_rows |= contents.layout is not None
        for origin, records in _by_origin(contents.records).items():
            upload.documents.append(NewDocument(documents[origin], records))
    if not upload.problems and not options.is_reference and (corpus.pk or options.updates):
        _find_updates(corpus, upload)
    if not upload.problems:
        drop_repeats(corpus, upload)
    return upload


def _pair(
    corpus: Corpus, source: Prose, target: Prose, pins: Iterable[tuple[int, int]]
) -> list[Pairing]:
    source, target = (
        text._replace(vectors=vectors.sentence_vectors(corpus, side, text.sentences))
        for side, text in enumerate((source, target))
    )
    return pair_in(corpus, source, target, pins)


def _find_updates(corpus: Corpus, upload: Upload) -> None:
    """Take the corrected versions of the corpus's documents out of the new ones."""
    options, is_single = upload.options, len(upload.documents) == 1
    chosen = Document.objects.shown().filter(corpus_id=corpus.pk, pk=options.updates or 0).first()
    if options.updates and not (chosen and is_single):
        upload.problems.append(
            gettext("An update needs one file, and one of the corpus's documents.")
        )
        return
    fresh = []
    for new, records in upload.documents:
        if chosen:
            update: Update | None = plan_update(chosen, records, overwrite=options.overwrite)
        else:
            update = earlier_version(corpus, new, records, overwrite=options.overwrite)
        if not update or any(update.document == other.document for other, _ in upload.updates):
            fresh.append(NewDocument(new, records))
            continue
        upload.look_alike = update.document if is_single else None
        if options.updates == 0 or not (chosen or is_certain(update, new)):
            fresh.append(NewDocument(new, records))
            note = gettext(
                "%(name)s: It shares most of its rows with “%(title)s”, and could update it."
            )
            upload.notes.append(note % {"name": new, "title": update.document})
        elif update.differences:
            upload.updates.append((update, new))
        else:
            _note_repeat(upload, new, update.document.title)
    upload.documents = fresh


def worded(remarks: Sequence[Remark], limit: int = _REMARKS_SHOWN) -> list[str]:
    """In the order of the file's lines, and in the reader's language."""
    in_order = sorted(remarks, key=lambda remark: remark.line)
    lines = [remark.worded(gettext) for remark in in_order[:limit]]
    if more := len(remarks) - len(lines):
        lines.append(gettext("… and %(count)s more.") % {"count": more})
    return lines


def definitions_in(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if may_be_definition(record)]


def may_be_definition(record: Record) -> bool:
    return record.links is None and looks_like_definition(record.source, record.target)


def _by_origin(records: Sequence[Record]) -> dict[Origin | None, list[Record]]:
    grouped: dict[Origin | None, list[Record]] = {}
    for record in records:
        grouped.setdefault(record.origin, []).append(record)
    return grouped


def _documents(
    records: Sequence[Record], name: str, options: ImportOptions
) -> dict[Origin | None, Document]:
    documents = {}
    for origin, own in _by_origin(records).items():
        given = origin or Origin("")
        documents[origin] = Document(
            title=tidy(given.title or name)[:300],
            credit=given.credit or tidy_lines(options.credit),
            licence=tidy(given.licence or options.licence)[:200],
            is_publishable=given.is_publishable and options.is_publishable,
            is_reference=options.is_reference,
            content_hash=_content_hash(origin, own, is_reference=options.is_reference),
        )
    return documents


def _content_hash(origin: Origin | None, records: Sequence[Record], *, is_reference: bool) -> str:
    # Two documents of one file may well have the same text.
    texts = ([(r.source, r.target, r.links) for r in batch] for batch in batches(records))
    # The same file may be both reference text and a document to work on.
    kind = ["reference"] if is_reference else []
    return digest(chain(kind, [origin and (origin.title, origin.number)], texts))


def drop_repeats(corpus: Corpus, upload: Upload) -> None:
    """Take the documents that the corpus already has out of the upload, with a note on each."""
    stored = Document.objects.with_reference().filter(corpus_id=corpus.pk or 0)
    titles = dict(stored.values_list("content_hash", "title"))
    fresh = []
    for new in upload.documents:
        if (content := new.document.content_hash) in titles:
            _note_repeat(upload, new.document, titles[content])
        else:
            titles[content] = new.document.title
            fresh.append(new)
    upload.documents = fresh


def _note_repeat(upload: Upload, new: Document, title: str) -> None:
    note = gettext("%(name)s: The corpus already has these pairs, as “%(title)s”.")
    upload.notes.append(note % {"name": new, "title": title})
    if upload.options.as_reviewed or not upload.options.is_publishable:
        upload.notes.append(
            gettext(
                "That document was left as it is. To import it in another way, withdraw it first."
            )
        )
