"""A trained model is a cache: a damaged one is made again, and pages work meanwhile."""

from itertools import cycle
from pathlib import Path

import pytest

from corpus_app.models import TrainedModel
from corpus_app.training.schedule import retrain
from tests.helpers import load

DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:100]),
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"?" * 500),
    "gone": Path.unlink,
}


@pytest.fixture
def damaged(corpus, pairs):
    load(corpus, "nan\tcmn\n伊欲來\t他要來\n")
    retrain.call(corpus.pk)
    for record, damage in zip(TrainedModel.objects.all(), cycle(DAMAGE.values())):
        # Under a new name, which no process has in memory.
        path = Path(record.file.path)
        damage(path.rename(path.with_suffix(".old")))
        TrainedModel.objects.filter(pk=record.pk).update(file=f"models/{path.stem}.old")


def test_pages_work_and_ask_for_training(
    corpus, damaged, member_client, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for page in "align/", "translate/?text=貓仔", "dictionary/new-terms/":
            assert member_client.get(f"/corpora/stories/{page}").status_code == 200
    corpus.refresh_from_db()
    assert corpus.retraining_is_pending
    retrain.call(corpus.pk)
    assert "不好意思" in member_client.get("/corpora/stories/translate/?text=歹勢").text


def test_propose_makes_its_models_again(damaged, run):
    run("propose", "--corpus", "stories")
    for kind in "spacer", "aligner":
        assert (
            TrainedModel.objects.filter(kind__startswith=kind)
            .latest("pk")
            .file.name.endswith(".npz")
        )
