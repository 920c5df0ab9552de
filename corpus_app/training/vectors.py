"""The vectors that a corpus's encoder has given its sentences.

Workers and commands make them. Pages only read them, so they never wait for the encoder, and
load it only to parse. They are kept in an SQLite file of their own, which is a trained model
like the others: no backup holds it, and it goes when a document is deleted.
"""

import contextlib
import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.core.files.base import ContentFile

from corpus_app.db.bulk import batches
from corpus_app.db.digests import digest
from corpus_app.learning.arrays import Floats
from corpus_app.learning.encoder import Encoder, Vectors
from corpus_app.models import Audience, Corpus, SentencePair, TrainedModel
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import units
from corpus_app.training.schedule import retrain_soon
from corpus_app.words.layer import in_han

_KIND = "vectors-1"
# These bound the file: a short pair's vectors take about 20 kB.
_MOST_REVIEWED, _MOST_AHEAD = 5_000, 45_000
# In sentences. With more, those that the queue has left behind are deleted.
_MOST_KEPT = 120_000
# An empty file is a sound database without our table, which gives the last of these.
_DAMAGE = "SQLITE_CANTOPEN", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"
_PAIRS_AT_A_TIME = 256
# After this, the other models and the other corpora get their turn.
_SECONDS_A_JOB = 30

logger = logging.getLogger(__name__)
_load = lru_cache(maxsize=1)(Encoder)


def choose_encoder(corpus: Corpus, name: str) -> None:
    """An empty name is none. One that cannot be loaded is refused, and changes nothing."""
    if name:
        _load(name)
    # The worker may start in another folder.
    corpus.encoder = str(Path(name).resolve()) if name and Path(name).is_dir() else name
    corpus.save(update_fields=["encoder"])


def stored_vectors(corpus: Corpus, sentences: Sequence[Phrases]) -> list[Vectors | None]:
    """None for a sentence that the encoder has not reached. Its spacing plays no part."""
    found: list[Vectors | None] = [None] * len(sentences)
    if record := _record(corpus):
        with _remade_if_damaged(record), _opened(record) as file:
            for number, (key, count) in enumerate(map(_key, sentences)):
                query = "SELECT vectors FROM sentence WHERE key = ?"
                if row := file.execute(query, [key]).fetchone():
                    found[number] = np.frombuffer(row[0], np.int8).reshape(count, -1)
    return found


def encode(corpus: Corpus, side: int, sentences: Sequence[Phrases]) -> None:
    """Make and store the vectors that are missing, if the encoder is at work. Not for pages."""
    if not (record := _record(corpus)) or "problem" in record.facts:
        return
    keyed = {key: own for own in sentences for key, count in [_key(own)] if count}
    with _remade_if_damaged(record), _opened(record) as file:
        query = "SELECT 1 FROM sentence WHERE key = ?"
        new = [key for key in keyed if not file.execute(query, [key]).fetchone()]
        for keys in batches(new, _PAIRS_AT_A_TIME):
            made = _load(corpus.encoder).encode(_as_read(corpus, side, [keyed[k] for k in keys]))
            with file:
                rows = zip(keys, (vectors.tobytes() for vectors in made), strict=True)
                file.executemany("INSERT OR IGNORE INTO sentence VALUES (?, ?)", rows)


def vectors_of(
    corpus: Corpus, side: int, sentences: Sequence[Phrases], *, keep: bool = False
) -> list[Vectors]:
    """For the parser: those that are stored, and the rest from the encoder."""
    if keep and _prepared(corpus):
        encode(corpus, side, sentences)
    found = stored_vectors(corpus, sentences)
    missing = [own for own, vectors in zip(sentences, found, strict=True) if vectors is None]
    made = iter(_load(corpus.encoder).encode(_as_read(corpus, side, missing)) if missing else ())
    return [next(made) if vectors is None else vectors for vectors in found]


def sentence_vectors(corpus: Corpus, side: int, sentences: Sequence[Phrases]) -> Floats | None:
    """For pairing: (sentences, dimensions), or None without a working encoder. Not for pages."""
    if not corpus.encoder or "problem" in progress(corpus):
        return None
    return _load(corpus.encoder).summarize(_as_read(corpus, side, sentences))


def encode_pairs(corpus: Corpus) -> Iterator[tuple[int, int]]:
    """Reviewed pairs first, then the queue. As it goes, gives how many are done of how many."""
    if not (record := _prepared(corpus)):
        return
    pairs = SentencePair.objects.of(corpus)
    parts = pairs.reviewed().reverse()[:_MOST_REVIEWED], pairs.unreviewed()[:_MOST_AHEAD]
    rows = [row for part in parts for row in part.values_list("source", "target")]
    if stamp(corpus)[1] > _MOST_KEPT:
        _keep_only(record, {_key(sentence)[0] for row in rows for sentence in row})
    done = 0
    if "problem" in record.facts:
        _note(record)
    for batch in batches(rows, _PAIRS_AT_A_TIME):
        for side in 0, 1:
            encode(corpus, side, [row[side] for row in batch])
        done += len(batch)
        if done > record.facts.get("done", 0) or done == len(rows):
            _note(record, done=done, wanted=len(rows))
        yield done, len(rows)


def retrain(corpus: Corpus) -> None:
    """The background job's step. A corpus whose encoder fails goes on with ordinary proposals."""
    _load.cache_clear()
    deadline = time.monotonic() + _SECONDS_A_JOB
    try:
        for done, wanted in encode_pairs(corpus):
            if done < wanted and time.monotonic() > deadline:
                retrain_soon(corpus.pk)
                return
    except InputError as error:
        logger.warning("%s", error)
        _note(_record(corpus), problem=str(error))


def progress(corpus: Corpus) -> dict[str, object]:
    """How many pairs are `done` of those `wanted`, or the `problem` that stopped the encoder."""
    return dict(record.facts) if (record := _record(corpus)) else {}


def stamp(corpus: Corpus) -> tuple[str, int]:
    """Changes when the vectors do, so it belongs in the data of a model that uses them."""
    if record := _record(corpus):
        with _remade_if_damaged(record), _opened(record) as file:
            return corpus.encoder, file.execute("SELECT count(*) FROM sentence").fetchone()[0]
    return "", 0


def _as_read(corpus: Corpus, side: int, sentences: Sequence[Phrases]) -> list[list[str]]:
    """Encoders know Han far better than romanized Taiwanese."""
    return [units(" ".join(own)) for own in in_han(corpus, side, sentences, Audience.MEMBERS)]


def _key(phrases: Phrases) -> tuple[bytes, int]:
    """With the number of units."""
    own = units(" ".join(phrases))
    return bytes.fromhex(digest([own]))[:16], len(own)


def _record(corpus: Corpus) -> TrainedModel | None:
    if not corpus.encoder:
        return None
    # A command that read its sentences before a deletion must not add them to the next file.
    records = corpus.trained_models.filter(kind=_KIND, deletion_count=corpus.deletion_count)
    return records.filter(data_hash=digest([corpus.encoder])).order_by("pk").first()


def _prepared(corpus: Corpus) -> TrainedModel | None:
    """The record of the corpus's encoder, made if need be. Other encoders' vectors are deleted."""
    # Reading a damaged file has it deleted.
    stamp(corpus)
    record = _record(corpus)
    if corpus.encoder and not record:
        record = TrainedModel(corpus=corpus, kind=_KIND, data_hash=digest([corpus.encoder]))
        with contextlib.closing(sqlite3.connect(":memory:")) as empty:
            empty.execute("CREATE TABLE sentence (key BLOB PRIMARY KEY, vectors BLOB)")
            record.save_with_file(".sqlite3", ContentFile(empty.serialize()))
    for other in TrainedModel.objects.filter(corpus=corpus, kind=_KIND):
        if other != record:
            _delete(other)
    return record


def _keep_only(record: TrainedModel, wanted: set[bytes]) -> None:
    with _remade_if_damaged(record), _opened(record) as file:
        rows = file.execute("SELECT key FROM sentence").fetchall()
        for batch in batches(row for row in rows if row[0] not in wanted):
            with file:
                file.executemany("DELETE FROM sentence WHERE key = ?", batch)


def _opened(record: TrainedModel) -> contextlib.closing[sqlite3.Connection]:
    address = f"{Path(record.file.path).as_uri()}?mode=rw"
    return contextlib.closing(sqlite3.connect(address, uri=True, timeout=30))


@contextlib.contextmanager
def _remade_if_damaged(record: TrainedModel) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname not in _DAMAGE:
            raise
        logger.warning("The encoder's vectors cannot be read, and will be made again.")
        _delete(record)
        retrain_soon(record.corpus_id)


def _note(record: TrainedModel | None, **facts: object) -> None:
    TrainedModel.objects.filter(pk=record.pk if record else 0).update(facts=facts)


def _delete(record: TrainedModel) -> None:
    record.delete()
    record.file.delete(save=False)
