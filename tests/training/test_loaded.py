import gc
import threading
import weakref
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

import pytest

from corpus_app.models import Corpus
from corpus_app.training import loaded
from tests.training.test_schedule import Number, number_store


@pytest.fixture(autouse=True)
def _nothing_loaded(monkeypatch):
    monkeypatch.setattr(loaded, "_slots", OrderedDict())


@pytest.fixture
def use(db):
    """Uses a corpus's model, and says whether it had to be read. Gives a model's size too."""
    store, seen = number_store(), {}
    corpora = [Corpus.objects.create(slug=f"c{number}") for number in range(4)]
    for corpus in corpora:
        store.update(corpus, [], lambda: Number(1))

    def use(number):
        before, seen[number] = seen.get(number), store.current(corpora[number]).model
        return seen[number] is not before

    use.size = Number(1).to_arrays()["value"].nbytes
    return use


def test_the_corpus_that_was_used_longest_ago_gives_way(use, monkeypatch):
    monkeypatch.setattr(loaded, "MAX_BYTES", 3 * use.size)
    assert [n for n in (0, 1, 2, 0, 3, 0, 2, 3, 1) if use(n)] == [0, 1, 2, 3, 1]


def test_two_corpora_stay_loaded_however_large(use, monkeypatch):
    monkeypatch.setattr(loaded, "MAX_BYTES", 0)
    assert [n for n in (0, 1, 0, 1, 2, 0) if use(n)] == [0, 1, 2, 0]


def test_reading_one_model_holds_up_no_other_and_is_done_once():
    has_begun, may_end = threading.Event(), threading.Event()

    def read_slowly():
        has_begun.set()
        assert may_end.wait(60)
        return object(), 1

    with ThreadPoolExecutor() as pool:
        slow = [pool.submit(loaded.get, 1, "kind", "large", read_slowly) for _ in range(2)]
        has_begun.wait()
        assert loaded.get(2, "kind", "small", lambda: ("small", 1)) == "small"
        may_end.set()
        assert slow[0].result() is slow[1].result()


@pytest.mark.parametrize("others", [[1], [2, 3]], ids=["replaced", "crowded out"])
def test_a_model_is_freed_though_a_finished_request_left_it_in_a_cycle(others, request):
    request.addfinalizer(gc.enable)
    gc.disable()
    context = [loaded.get(1, "kind", "old", lambda: (Number(1), loaded.MAX_BYTES))]
    context.append(context)
    old = weakref.ref(context[0])
    del context
    for corpus_id in others:
        loaded.get(corpus_id, "kind", "new", lambda: (Number(2), loaded.MAX_BYTES))
    assert old() is None
