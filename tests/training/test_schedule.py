import numpy as np
from django_tasks_db.models import DBTaskResult

from alignment_app.proposals.links import aligners
from corpus_app.training import schedule
from corpus_app.training.store import ModelStore
from tests.helpers import confirm, load, work_off_the_jobs

TEXT = "伊 欲來\t他 要來\n伊 無來\t他 沒來\n"


class Number:
    def __init__(self, value):
        self.value = value

    def to_arrays(self):
        return {"value": np.array(self.value)}


def number_store():
    return ModelStore("number-1", lambda arrays: Number(int(arrays["value"])))


def test_another_process_switches_to_the_newest_model_and_old_files_go(corpus):
    trainer, server = number_store(), number_store()
    records = [
        trainer.update(corpus, [[value]], lambda value=value: Number(value)) for value in range(3)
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
    assert schedule.waiting(schedule.retrain, corpus.pk).count() == 1
    work_off_the_jobs()
    assert aligners.newest(corpus).facts["reviewed"] == 1
    confirm(annotator, second, "伊[1] 無來[2]", "他(1) 沒來(2)")
    work_off_the_jobs()
    assert aligners.newest(corpus).facts["reviewed"] == 2
    assert {job.status for job in DBTaskResult.objects.all()} == {"SUCCESSFUL"}


def test_a_model_whose_file_is_gone_is_not_served_and_is_trained_again(corpus):
    store = number_store()
    store.update(corpus, ["data"], lambda: Number(1)).file.delete(save=False)
    assert store.current(corpus) is None
    assert store.load(store.update(corpus, ["data"], lambda: Number(2))).value == 2


def test_models_in_an_earlier_release_s_form_are_pruned(corpus):
    for kind in "number-1-0", "number-1-1", "number-2-0":
        ModelStore(kind, Number).update(corpus, [], lambda: Number(1))
    assert {model.kind for model in corpus.trained_models.all()} == {"number-1-1", "number-2-0"}
