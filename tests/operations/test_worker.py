import errno
import io
import os
from datetime import timedelta
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.core.files.storage import default_storage
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from alignment_app.proposals.links import aligners
from benchmarks.waiting import wait_for
from corpus_app import registry
from corpus_app.documents import deletion
from corpus_app.formats.raw import File
from corpus_app.imports import tasks
from corpus_app.imports.read import ImportOptions
from corpus_app.models import Corpus, Document, ImportJob, TrainedModel
from corpus_app.models.trained import OutdatedError
from corpus_app.training import schedule
from corpus_app.training.schedule import training_lock
from corpus_app.worker import housekeeping, queues
from corpus_app.worker.locks import is_held, lock
from corpus_app.worker.runner import Worker
from tests.helpers import load, work_off_the_jobs
from tests.training.test_schedule import Number, number_store

TEXT = "伊 欲來\t他 要來\n伊 無來\t他 沒來\n"


@pytest.fixture
def job(transactional_db, corpus, monkeypatch):
    # Without the translator, which is slow.
    monkeypatch.setattr(registry, "trainers", registry.trainers[:2])
    load(corpus, TEXT)
    return DBTaskResult.objects.get()


def start_a_worker(queue=queues.SMALL_TRAINING):
    DBTaskResult.objects.update(run_after="2000-01-01T00:00Z")
    Worker(queue).take_a_turn()


def status(job):
    job.refresh_from_db()
    return job.status


def test_a_job_is_left_to_a_live_worker_and_taken_from_a_dead_one(job, corpus):
    job.claim("worker-other")
    with lock("worker-other"):
        start_a_worker()
        assert status(job) == "RUNNING"
    start_a_worker()
    assert status(job) == "SUCCESSFUL"
    assert aligners.newest(corpus)


def test_a_job_that_keeps_killing_workers_fails_and_its_corpus_is_not_forgotten(job, corpus):
    for number in range(3):
        job.claim(f"worker-{number}")
    start_a_worker()
    start_a_worker()
    assert status(job) == "FAILED"
    assert aligners.newest(corpus)


def test_an_import_fails_only_once_its_worker_has_died(
    transactional_db, corpus, annotator, monkeypatch
):
    monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    files = [File("big.tsv", TEXT.encode())]
    job = tasks.start_import(corpus, annotator, files, ImportOptions(), preview=False)
    (task := DBTaskResult.objects.get()).claim("worker-other")
    ImportJob.objects.update(started_at=task.started_at)
    with lock("worker-other"), lock(f"job-import-{job.pk}"):
        start_a_worker(queues.FILES)
        assert ImportJob.objects.get().state == "storing"
    start_a_worker(queues.FILES)
    assert ImportJob.objects.get().state == "failed"


def test_a_corpus_that_another_worker_is_training_waits_its_turn(job, corpus):
    with training_lock(corpus.pk):
        start_a_worker()
    assert aligners.newest(corpus) is None
    assert DBTaskResult.objects.filter(status="READY").count() == 1


def test_a_deleted_document_is_erased_while_no_worker_can_be_training_on_it(
    job, corpus, monkeypatch
):
    held = []
    monkeypatch.setattr(deletion, "erase", lambda _: held.append(is_held(f"training-{corpus.pk}")))
    deletion.delete_for_good(corpus.documents.get())
    start_a_worker(queues.FILES)
    assert held == [True]


ENDLESS_TRAINING = """
import io, itertools, types
from corpus_app import registry
from corpus_app.models import TrainedModel
from corpus_app.training.schedule import retrain
from corpus_app.worker.runner import Worker

class Endless(io.BytesIO):
    def read(self, size):
        return super().read(size) or any(n < 0 for n in itertools.count())

def train(corpus):
    TrainedModel(corpus=corpus, kind="endless-1").save_with_file(".npz", Endless(b"text"))

registry.trainers[:] = [types.SimpleNamespace(retrain=train)]
retrain.enqueue(1)
Worker("default").run_for_ever()
"""
ERASE = """
from corpus_app.documents.deletion import delete_for_good, erase_discarded
from corpus_app.models import Document
delete_for_good(Document.objects.get(corpus__slug="{slug}"))
for _ in range(10):
    if Document.objects.filter(is_discarded=True):
        erase_discarded.call()
"""
# As when a virus scanner has the lock's file open, on Windows.
FALSE_ALARM = """
import time
from corpus_app.worker.locks import lock
with lock("erasing-1"):
    time.sleep(0.6)
"""


def test_an_erasure_stops_the_training_of_its_corpus_and_takes_the_half_written_model(
    other, tmp_path
):
    (file := tmp_path / "text.tsv").write_text(TEXT, "utf-8")
    for slug in "trained", "idle":
        other.run("import_corpus", file, "--corpus", slug)
    jobs = f"SELECT status FROM {DBTaskResult._meta.db_table} WHERE queue_name = 'default'"
    with other.start("shell", "-c", ENDLESS_TRAINING) as worker:
        try:
            [draft] = wait_for(lambda: list(other.folder.rglob("*.partial")), "training", 60)
            other.run("shell", "-c", ERASE.format(slug="idle"))
            other.run("shell", "-c", FALSE_ALARM)
            assert (other.sql(jobs), draft.exists()) == ([("RUNNING",)], True)
            other.run("shell", "-c", ERASE.format(slug="trained"))
            assert worker.wait(10) == 0
        finally:
            worker.kill()
    assert other.sql("SELECT * FROM corpus_app_sentencepair") == []
    assert (other.sql(jobs), draft.exists()) == ([], False)


def test_a_model_whose_text_was_erased_while_it_was_written_is_not_kept(
    job, corpus, settings, tmp_path
):
    class Slow(Number):
        def to_arrays(self):
            deletion.delete_for_good(corpus.documents.get())
            deletion.erase_discarded.call()
            return super().to_arrays()

    settings.MEDIA_ROOT = tmp_path
    with pytest.raises(OutdatedError):
        number_store().update(corpus, [], lambda: Slow(1))
    assert not list(tmp_path.glob("models/*"))


def test_an_erasure_leaves_a_model_that_was_trained_since_the_deletion(job, corpus):
    deletion.delete_for_good(corpus.documents.get())
    corpus.refresh_from_db()
    number_store().update(corpus, [], lambda: Number(1))
    deletion.erase_discarded.call()
    assert number_store().current(corpus).model.value == 1


def test_an_erasure_waits_only_for_the_training_of_its_own_corpus(job, corpus, monkeypatch):
    monkeypatch.setattr(schedule, "_SECONDS_TO_STOP", 0)
    other = Corpus.objects.create(slug="other", name="Other")
    load(other, TEXT)
    for document in Document.objects.all():
        deletion.delete_for_good(document)
    with training_lock(corpus.pk):
        start_a_worker(queues.FILES)
        assert Document.objects.get().corpus == corpus
    work_off_the_jobs()
    assert not Document.objects.exists()


def test_training_stops_at_its_next_model_once_a_document_is_deleted(job, corpus, monkeypatch):
    trained = []

    def train(number):
        trained.append(number)
        deletion.delete_for_good(corpus.documents.get())
        return Number(number)

    def retrain(corpus):
        for number in 1, 2:
            number_store().update(corpus, [[number]], partial(train, number))

    monkeypatch.setattr(registry, "trainers", [SimpleNamespace(retrain=retrain)] * 2)
    start_a_worker()
    assert (trained, status(job)) == ([1], "SUCCESSFUL")
    assert not TrainedModel.with_outdated.exists()


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("".join(f"伊 {n}\t他 {n}\n" for n in range(2001)), {}),
        ("".join(f"伊 {n}\t他 {n}\n" for n in range(2001)), {"is_reference": True}),
        ("".join(f"{'伊欲來矣 ' * 399}{n}\t{'他要來了 ' * 399}{n}\n" for n in range(30)), {}),
        ("".join(f"{'伊欲來矣 ' * 90}{n}\t{'他要來了 ' * 90}{n}\n" for n in range(30)), {}),
    ],
    ids=["many pairs", "reference text", "long sentences", "costly to align"],
)
def test_a_small_corpus_is_trained_while_a_large_one_waits(job, corpus, text, options):
    large = Corpus.objects.create(slug="large", name="Large")
    load(large, text, **options)
    start_a_worker()
    assert aligners.newest(corpus)
    waiting = DBTaskResult.objects.get(status="READY", args_kwargs__args__0=large.pk)
    assert waiting.queue_name == queues.TRAINING


def test_a_corpus_that_grew_after_its_job_was_queued_changes_queue(job, corpus):
    load(corpus, "".join(f"伊 {n}\t他 {n}\n" for n in range(2001)))
    start_a_worker()
    assert (status(job), job.queue_name) == ("READY", queues.TRAINING)


def test_a_clock_set_back_delays_no_job_and_stretches_no_lockout(job, corpus):
    before = timezone.now() + timedelta(hours=8)
    DBTaskResult.objects.update(enqueued_at=before, run_after=before + timedelta(seconds=30))
    AccessAttempt.objects.create(username="ann", failures_since_start=5)
    AccessAttempt.objects.update(attempt_time=before)
    Worker(queues.SMALL_TRAINING).take_a_turn()
    assert status(job) == "SUCCESSFUL"
    assert AccessAttempt.objects.get().attempt_time <= timezone.now()


def test_a_job_that_is_not_yet_due_waits(job):
    DBTaskResult.objects.update(run_after=timezone.now() + timedelta(minutes=1))
    assert not Worker(queues.SMALL_TRAINING).take_a_turn()


def test_training_that_met_a_full_disk_leaves_no_file_and_is_queued_again(
    job, corpus, monkeypatch, settings, tmp_path
):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(os, "fsync", fail)
    start_a_worker()
    assert status(job) == "FAILED"
    assert not list(tmp_path.glob("models/*"))
    assert Corpus.objects.get().retraining_is_pending


def test_tidying_takes_old_jobs_and_stray_models_and_nothing_in_use(job, corpus):
    start_a_worker()
    DBTaskResult.objects.update(finished_at="2000-01-01T00:00Z")
    stray, release, new = (
        default_storage.save(name, io.BytesIO(b"x"))
        for name in ("models/a", "releases/b", "models/c")
    )
    names = [stray, release, aligners.newest(corpus).file.name, new]
    paths = [Path(default_storage.path(name)) for name in names]
    for path in paths[:3]:
        os.utime(path, (0, 0))
    housekeeping.tidy()
    assert [path.exists() for path in paths] == [False, True, True, True]
    assert not DBTaskResult.objects.exists()
