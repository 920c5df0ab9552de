"""Saving trained models whole, and switching every process to the newest without a restart."""

import hashlib
import json
import re
import tempfile
import threading
from collections.abc import Callable, Mapping
from typing import Generic, Protocol, TypeVar
from uuid import uuid4

import numpy as np
from django.core.files import File

from corpus_app.models import Corpus, TrainedModel
from corpus_app.text.arrays import Arrays

# The one before the newest stays, because another process may be about to open it.
_VERSIONS_KEPT = 2


class Storable(Protocol):
    def to_arrays(self) -> Arrays: ...


Model = TypeVar("Model", bound=Storable)


class ModelStore(Generic[Model]):
    """One kind of model. Give `kind` a new number when its arrays change their meaning."""

    def __init__(self, kind: str, from_arrays: Callable[[Arrays], Model]) -> None:
        self._kind = kind
        self._any_number = "^" + re.sub(r"\d+", "[0-9]+", kind, count=1) + "$"
        self._from_arrays = from_arrays
        self._loaded: dict[int, tuple[str | None, Model]] = {}
        self._loading = threading.Lock()

    def newest(self, corpus: Corpus) -> TrainedModel | None:
        """None too if its file is gone, so that pages still work until training makes it again."""
        record = TrainedModel.objects.filter(corpus=corpus, kind=self._kind).order_by("pk").last()
        return record if record and record.file.storage.exists(record.file.name or "") else None

    def load(self, record: TrainedModel) -> Model:
        with self._loading:
            name, model = self._loaded.get(record.corpus_id, (None, None))
            if model is None or name != record.file.name:
                with record.file.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                    model = self._from_arrays(dict(arrays))
                self._loaded[record.corpus_id] = record.file.name, model
            return model

    def unload(self, corpus: Corpus) -> None:
        self._loaded.pop(corpus.pk, None)

    def update(
        self,
        corpus: Corpus,
        data: object,
        train: Callable[[], Model],
        facts: Mapping[str, object] | None = None,
    ) -> TrainedModel:
        """Train and store a model, unless the newest one came from the same `data`.

        `data` is everything that training depends on, in a form that JSON can hold.
        """
        data_hash = hashlib.sha256(json.dumps(data, ensure_ascii=False).encode()).hexdigest()
        record = self.newest(corpus)
        if record and record.data_hash == data_hash:
            return record
        model = train()
        record = TrainedModel(
            corpus=corpus, kind=self._kind, data_hash=data_hash, facts=dict(facts or {})
        )
        with tempfile.TemporaryFile() as file:
            np.savez(file, allow_pickle=False, **model.to_arrays())
            # The row is saved after the file, so nobody is pointed at half a model.
            record.file.save(f"{self._kind}-{uuid4().hex}.npz", File(file))
        self._prune(corpus)
        return record

    def add_facts(self, record: TrainedModel, **facts: object) -> None:
        record.facts |= facts
        TrainedModel.objects.filter(pk=record.pk).update(facts=record.facts)

    def _prune(self, corpus: Corpus) -> None:
        records = TrainedModel.objects.filter(corpus=corpus)
        superseded = records.filter(kind__regex=self._any_number).exclude(kind=self._kind)
        old = records.filter(kind=self._kind).order_by("-pk")[_VERSIONS_KEPT:]
        for record in [*superseded, *old]:
            record.delete()
            record.file.delete(save=False)
