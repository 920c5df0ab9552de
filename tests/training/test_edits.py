import pytest
from django_tasks_db.models import DBTaskResult

from alignment_app.proposals.links import aligners
from corpus_app.models import State
from corpus_app.pairs import actions
from corpus_app.training import edits, schedule
from tests.helpers import aligned, confirm, load, work_off_the_jobs, write_by
from tests.translated_pairs import errands
from translate_app.models import WordLink

pytestmark = pytest.mark.django_db(transaction=True)
LINES = errands()[:12]


@pytest.fixture
def unreviewed(corpus):
    found = load(corpus, aligned(*LINES))
    work_off_the_jobs()
    return found


def follow(corpus):
    """Runs the one light job that the edits have left."""
    job = schedule.waiting(edits.follow_edits, corpus.pk).get()
    job.delete()
    edits.follow_edits.call(*job.args_kwargs["args"])


def is_due(corpus):
    return schedule.waiting(schedule.retrain, corpus.pk).exists()


def test_a_few_edits_give_their_words_but_put_training_off(corpus, unreviewed, annotator):
    starts = []
    for pair, lines in zip(unreviewed[:2], LINES, strict=False):
        confirm(annotator, pair, *lines)
        follow(corpus)
        assert WordLink.objects.filter(pair=pair).exists()
        starts.append(schedule.waiting(schedule.retrain_when_idle, corpus.pk).get().run_after)
    assert not is_due(corpus)
    assert starts[0] < starts[1]
    work_off_the_jobs()
    assert aligners.newest(corpus).facts["reviewed"] == 2


def test_enough_edits_start_a_training_and_then_count_from_nothing(corpus, unreviewed, annotator):
    due = []
    for pair, lines in zip(unreviewed, LINES, strict=True):
        confirm(annotator, pair, *lines)
        follow(corpus)
        due.append(is_due(corpus))
        if due[-1]:
            DBTaskResult.objects.filter(task_path=schedule.retrain.module_path).delete()
            schedule.retrain.call(corpus.pk)
    assert due == [False] * 9 + [True, False, False]


@pytest.mark.parametrize("is_public", [False, True])
def test_a_retraction_starts_a_training_if_visitors_wait(corpus, unreviewed, annotator, is_public):
    corpus.refresh_from_db()
    corpus.is_public = is_public
    corpus.save()
    pair = confirm(annotator, unreviewed[0], *LINES[0])
    actions.set_aside(write_by(annotator, pair), State.BAD_TRANSLATION, "")
    follow(corpus)
    assert is_due(corpus) == is_public
