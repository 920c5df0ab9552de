import numpy as np
from django.core.management import call_command
from django_tasks_db.models import DBTaskResult

from alignment_app.proposals import aligners
from corpus_app.model_store import ModelStore
from corpus_app.retraining import resume_retraining
from tests.helpers import confirm, load

TEXT = "伊 欲來\t他 要來\n伊 無來\t他 沒來\n"


class Number:
    def __init__(self, value):
        self.value = value

    def to_arrays(self):
        return {"value": np.array(self.value)}


def number_store():
    return ModelStore("number-1", lambda arrays: Number(int(arrays["value"])))


def work_off_the_jobs():
    DBTaskResult.objects.update(run_after="2000-01-01T00:00Z")
    call_command("db_worker", batch=True, startup_delay=False, verbosity=0, skip_checks=True)


def test_another_process_switches_to_the_newest_model_and_old_files_go(corpus):
    trainer, server = number_store(), number_store()
    records = [
        trainer.update(corpus, value, lambda value=value: Number(value)) for value in range(3)
    ]
    assert server.load(server.newest(corpus)).value == 2
    assert [r.file.storage.exists(r.file.name) for r in records] == [False, True, True]


def test_the_same_data_is_not_trained_on_twice(corpus):
    store = number_store()
    first = store.update(corpus, ["data"], lambda: Number(1))
    assert store.update(corpus, ["data"], lambda: Number(2)) == first


def test_many_changes_make_one_job_which_learns_them_all(transactional_db, corpus, annotator):
    first, second = load(corpus, TEXT)
    confirm(annotator, first, "伊[1] 欲來[2]", "他(1) 要來(2)")
    assert DBTaskResult.objects.count() == 1
    work_off_the_jobs()
    assert aligners.newest(corpus).facts["reviewed"] == 1
    confirm(annotator, second, "伊[1] 無來[2]", "他(1) 沒來(2)")
    work_off_the_jobs()
    assert aligners.newest(corpus).facts["reviewed"] == 2
    assert {job.status for job in DBTaskResult.objects.all()} == {"SUCCESSFUL"}


def test_a_job_that_died_with_its_worker_is_made_up_for(transactional_db, corpus):
    load(corpus, TEXT)
    DBTaskResult.objects.get().claim("a worker that was killed")
    resume_retraining()
    work_off_the_jobs()
    assert aligners.newest(corpus).facts["unreviewed"] == 2
