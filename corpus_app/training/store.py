"""Keeping trained models as files, and switching every process to the newest without a restart.

A trained model is a cache: one that is missing, damaged or from an older release is made again.
"""

import io
import logging
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from django.core.files import File
from django.db.models import QuerySet

from corpus_app.db.bulk import batches
from corpus_app.db.compiled import compiled
from corpus_app.db.digests import digest
from corpus_app.glossary.terms import glossaries_of
from corpus_app.learning.storage import Arrays, Storable, read_arrays, write_arrays
from corpus_app.models import Audience, Corpus, TrainedModel
from corpus_app.models.trained import check_nothing_was_deleted
from corpus_app.training import loaded
from corpus_app.training.schedule import retrain_soon

# The one before the newest stays, because another process may be about to open it.
_VERSIONS_KEPT = 2
# What reading raises for a file that is gone, cut short or overwritten.
_DAMAGE = (
    FileNotFoundError,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)

logger = logging.getLogger(__name__)

Model = TypeVar("Model", bound=Storable)


class Trained(NamedTuple, Generic[Model]):
    model: Model
    record: TrainedModel


class ModelStore(Generic[Model]):
    """One kind of model. Give `kind` a new number when its arrays change their meaning."""

    def __init__(self, kind: str, from_arrays: Callable[[Arrays], Model]) -> None:
        self._kind = kind
        self._any_number = "^" + re.sub(r"\d+", "[0-9]+", kind, count=1) + "$"
        self._from_arrays = from_arrays

    def newest(self, corpus: Corpus) -> TrainedModel | None:
        return next(iter(_newest(corpus=corpus.pk, kind=self._kind)), None)

    def current(self, corpus: Corpus) -> Trained[Model] | None:
        """None until one is trained. If the newest cannot be read, training is asked for."""
        if not (record := self.newest(corpus)):
            self.unload(corpus)
            return None
        try:
            return Trained(self.load(record), record)
        except _DAMAGE:
            logger.warning("The model %s cannot be read, and will be trained again.", record)
            self.clear(corpus)
            retrain_soon(corpus.pk)
            return None

    def visible_to(self, corpus: Corpus, audience: Audience) -> Model | None:
        """The current model, unless it learned from text that the audience may not see."""
        trained = self.current(corpus) if corpus.pk else None
        if trained and (audience is Audience.MEMBERS or is_publishable(corpus, trained.record)):
            return trained.model
        return None

    def load(self, record: TrainedModel) -> Model:
        def read() -> tuple[Model, int]:
            with record.file.open("rb") as file:
                arrays = read_arrays(file)
            return self._from_arrays(arrays), sum(array.nbytes for array in arrays.values())

        return loaded.get(record.corpus_id, self._kind, str(record.file.name), read)

    def unload(self, corpus: Corpus) -> None:
        loaded.drop(corpus.pk, self._kind)

    def update(
        self,
        corpus: Corpus,
        data: Iterable[Iterable[object]],
        train: Callable[[], Model],
        facts: Mapping[str, object] | None = None,
    ) -> TrainedModel:
        """Train and store a model, unless the newest is sound and came from the same `data`.

        `data` is every list that training depends on, with items that JSON can hold.
        """
        data_hash = digest((n, batch) for n, items in enumerate(data) for batch in batches(items))
        record = self.newest(corpus)
        if record and record.data_hash == data_hash and _is_sound(record):
            return record
        check_nothing_was_deleted(corpus)
        model = train()
        record = TrainedModel(
            corpus=corpus, kind=self._kind, data_hash=data_hash, facts=dict(facts or {})
        )
        with io.BytesIO() as file:
            write_arrays(file, model.to_arrays())
            record.save_with_file(".npz", File(file))
        self.clear(corpus, keep=_VERSIONS_KEPT)
        return record

    def add_facts(self, record: TrainedModel, **facts: object) -> None:
        record.facts |= facts
        TrainedModel.objects.filter(pk=record.pk).update(facts=record.facts)

    def clear(self, corpus: Corpus, keep: int = 0) -> None:
        """Delete all but the newest `keep`, and those of earlier releases."""
        records = TrainedModel.objects.filter(corpus=corpus, kind__regex=self._any_number)
        old = records.filter(kind=self._kind).order_by("-pk")[keep:]
        for record in [*records.exclude(kind=self._kind), *old]:
            record.delete()
            record.file.delete(save=False)


@compiled
def _newest(*, corpus: int, kind: str) -> QuerySet[TrainedModel]:
    return TrainedModel.objects.filter(corpus=corpus, kind=kind).order_by("-pk")[:1]


def is_publishable(corpus: Corpus, record: TrainedModel) -> bool:
    """Whether all the `documents` and `glossaries` in a model's facts may be published now."""
    sources = {
        "documents": corpus.documents.with_reference().filter(is_publishable=True),
        "glossaries": glossaries_of(corpus, Audience.VISITORS),
    }
    return all(
        set(record.facts[kind]) <= set(rows.values_list("pk", flat=True))
        for kind, rows in sources.items()
    )


def _is_sound(record: TrainedModel) -> bool:
    try:
        with record.file.open("rb") as file, zipfile.ZipFile(file) as archive:
            return archive.testzip() is None
    except _DAMAGE:
        return False
