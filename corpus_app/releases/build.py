"""Making a release. The page, the API and the command all come here."""

import contextlib
import hashlib
import tempfile
from collections.abc import Collection, Iterator, Sequence
from typing import IO, NamedTuple
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django_tasks import task

from corpus_app import registry
from corpus_app.exports import FORMATS, chunks
from corpus_app.formats import archive
from corpus_app.formats.records import Heading, Record
from corpus_app.formats.tables import writers
from corpus_app.models import Corpus, Release, ReleaseState, SentencePair
from corpus_app.releases import card
from corpus_app.releases.selection import (
    Selection,
    changes_since_last,
    column_names,
    select,
)
from corpus_app.releases.splits import split
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy
from corpus_app.worker import queues
from corpus_app.worker.locks import is_held, lock

# A release of up to this many pairs is quick, so it is made at once, without the worker.
SMALL_PAIRS = 2000
_MOST_AUTHORS, _LONGEST_NAME = 100, 200


class Part(NamedTuple):
    """What another app adds to a release."""

    files: list[archive.Member]
    sections: list[card.Section]


def make_release(
    corpus: Corpus,
    name: str,
    document_ids: Collection[int] | None = None,
    *,
    credits_people: bool = False,
    other_columns: Collection[str] = (),
    authors: Sequence[str] = (),
    wait: bool = False,
) -> Release:
    """Of every publishable document by default. Without `wait`, a large one is still building."""
    release = _planned(corpus, name, document_ids, credits_people, other_columns, authors)
    pairs = SentencePair.objects.of(corpus).reviewed().filter(document__in=release.document_ids)
    if not (count := pairs.count()):
        raise InputError("There is nothing to release: no chosen document has a reviewed pair.")
    is_for_worker = count > SMALL_PAIRS and not wait
    try:
        with transaction.atomic():
            corpus.releases.filter(name=name, state=ReleaseState.FAILED).delete()
            release.save()
            if is_for_worker:
                freeze.enqueue(release.pk)
    except IntegrityError as error:
        raise InputError(
            "There is a release named %(name)s already, and it never changes. Choose another name.",
            name=name,
        ) from error
    if not is_for_worker:
        freeze.call(release.pk)
    return corpus.releases.get(pk=release.pk)


def same_release(
    corpus: Corpus,
    name: str,
    document_ids: Collection[int] | None,
    *,
    credits_people: bool,
    other_columns: Collection[str],
    authors: Sequence[str],
) -> Release | None:
    """The frozen release of this name, if making it again would give the very same bytes."""
    frozen = corpus.releases.filter(name=name, state=ReleaseState.FROZEN).first()
    if frozen is None:
        return None
    again = _planned(corpus, name, document_ids, credits_people, other_columns, authors)
    again.corpus_name = frozen.corpus_name
    with _built(again):
        return frozen if again.sha256 == frozen.sha256 else None


@task(queue_name=queues.FILES)
def freeze(release_id: int) -> None:
    building = Release.objects.filter(pk=release_id, state=ReleaseState.BUILDING)
    with lock(_lock_name(release_id)):
        release = building.first()
        if release is None or not building.update(started_at=timezone.now()):
            return
        try:
            with _built(release) as file:
                path = default_storage.save(f"releases/{uuid4().hex}.zip", File(file))
            built = ["sha256", "size", "facts", "document_ids", "other_columns"]
            built += ["pair_digests", "sentence_splits"]
            values = {name: getattr(release, name) for name in built}
            # It may have been withdrawn meanwhile, along with one of its documents.
            if not building.update(state=ReleaseState.FROZEN, file=path, **values):
                default_storage.delete(path)
        except BaseException:
            building.update(state=ReleaseState.FAILED)
            raise


def fail_interrupted() -> None:
    """Whichever process builds a release holds its lock, so a free lock means that it stopped."""
    started = Release.objects.filter(state=ReleaseState.BUILDING, started_at__isnull=False)
    for pk in started.values_list("pk", flat=True):
        if not is_held(_lock_name(pk)):
            started.filter(pk=pk).update(state=ReleaseState.FAILED)


def _lock_name(release_id: int) -> str:
    return f"job-release-{release_id}"


def _planned(
    corpus: Corpus,
    name: str,
    document_ids: Collection[int] | None,
    credits_people: bool,
    other_columns: Collection[str],
    authors: Sequence[str],
) -> Release:
    try:
        Release._meta.get_field("name").clean(name, None)
    except ValidationError as error:
        raise InputError(
            "A release's name has up to 50 letters, digits, dots and hyphens."
        ) from error
    ids = list(corpus.documents.publishable().values_list("pk", flat=True))
    if document_ids is not None:
        if not set(document_ids) <= set(ids):
            raise InputError("A chosen document is not in the corpus, or not for publication.")
        ids = sorted(set(document_ids))
    if unknown := set(other_columns) - set(column_names(corpus)):
        raise InputError(
            "No document that may be published has a column named “%(name)s”.", name=min(unknown)
        )
    authors = list(filter(None, map(tidy, authors)))
    if len(authors) > _MOST_AUTHORS or any(len(name) > _LONGEST_NAME for name in authors):
        raise InputError(
            "A release has up to %(count)s authors, with names of up to %(length)s characters.",
            count=_MOST_AUTHORS,
            length=_LONGEST_NAME,
        )
    return Release(
        corpus=corpus,
        corpus_name=corpus.name,
        name=name,
        document_ids=ids,
        credits_people=credits_people,
        authors=authors,
        other_columns=sorted(set(other_columns)),
    )


@contextlib.contextmanager
def _built(release: Release) -> Iterator[IO[bytes]]:
    """Fill in an unsaved or unfinished release, and give its zip."""
    selection = select(release.corpus, release.document_ids, with_people=release.credits_people)
    release.other_columns = selection.keep_columns(release.other_columns)
    # Splits carry over even from a withdrawn release, since people may have trained on it.
    last = Release.objects.filter(corpus=release.corpus).exclude(sha256="").first()
    splits, release.sentence_splits = split(
        selection.records.values(), last.sentence_splits if last else {}
    )
    release.pair_digests = selection.digests()
    release.document_ids = [document.pk for document, _ in selection.documents]
    changes = changes_since_last(release.corpus, release.pair_digests)
    with translation.override("en"):
        parts = _parts(release.corpus, selection)
        sections = card.sections(release, selection, splits, [s for p in parts for s in p.sections])
        card_files = card.files(release, sections)
    release.facts = {
        "description": release.corpus.description,
        "pairs": len(selection.records),
        "imported_as_reviewed": selection.imported_as_reviewed,
        "splits": [(name, len(records)) for name, records in splits.items()],
        "documents": [(d.title, count, d.credit, d.licence) for d, count in selection.documents],
        "changes": changes and changes._asdict(),
        # The page has a table of the documents already.
        "card": [section for section in sections if section.title != card.SOURCES],
    }
    members = [
        *card_files,
        *_pair_files(release, selection.records.values(), splits),
        *(member for part in parts for member in part.files),
    ]
    with tempfile.TemporaryFile() as file:
        archive.write(file, members)
        release.size = file.tell()
        file.seek(0)
        release.sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        yield file


def _parts(corpus: Corpus, selection: Selection) -> list[Part]:
    pairs = [Pair(r.source, r.target, r.links or ()) for r in selection.records.values()]
    return [app.release_part(corpus, pairs) for app in registry.release_contributors]


def _pair_files(
    release: Release, records: Collection[Record], splits: dict[str, list[Record]]
) -> Iterator[archive.Member]:
    heading = Heading(release.corpus.languages, release.other_columns)
    for form in FORMATS.values():
        yield f"corpus.{form.extension}", chunks(form.write(records, heading))
    for name, own in splits.items():
        yield f"splits/{name}.tsv", writers.write_tsv(own, heading)
