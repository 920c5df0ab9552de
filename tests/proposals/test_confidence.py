import pytest

from alignment_app.api.serializers import all_shown
from alignment_app.editor.payloads import pair_payloads
from alignment_app.proposals.links import propose
from alignment_app.proposals.training import retrain
from alignment_app.queue import Queue
from corpus_app.models import SentencePair
from corpus_app.training import spacer
from tests.helpers import load

RAW = "阿公透早就去田裡巡水。\t爺爺一大早就去田裡巡視水源。\n伊欲去學校讀冊。\t他要去學校讀書。\n"


@pytest.fixture
def pairs(corpus):
    load(corpus, RAW)
    load(corpus, "我 欲去 學校\t我 要去 學校\n", name="spaced.txt")
    return SentencePair.objects.of(corpus)


@pytest.mark.parametrize("was_opened", [False, True])
def test_the_queue_the_editor_and_the_api_agree_and_count_automatic_spacing(
    corpus, pairs, annotator, was_opened
):
    pairs.update(was_opened=was_opened)
    retrain(corpus)
    queue = [pair.confidence / 1000 for pair in pairs]
    editor = [p["work"]["proposal"]["confidence"] for p in pair_payloads(corpus, pairs, annotator)]
    api = [row["confidence"] for row in all_shown(corpus, pairs, annotator)]
    assert editor == api == pytest.approx(queue, abs=0.002)
    of_links = [proposal.confidence for proposal in propose(corpus, [p.work for p in pairs])]
    assert queue[0] < 0.9 * of_links[0]
    assert queue[2] == pytest.approx(of_links[2], abs=0.001)


def test_training_reuses_what_respacing_found(corpus, pairs, monkeypatch):
    monkeypatch.delattr(spacer.Spacer, "gap_probabilities")
    retrain(corpus)
    assert 500 not in pairs.values_list("confidence", flat=True)


def test_a_run_is_worked_out_at_once_and_again_after_training(
    corpus, pairs, annotator, monkeypatch
):
    retrain(corpus)
    queue = Queue(corpus, annotator)
    first = queue.next_pair()
    pair_payloads(corpus, [first], annotator)
    second = queue.next_pair(after=first)
    with monkeypatch.context() as patch:
        patch.delattr(spacer.Spacer, "gap_probabilities")
        (before,) = pair_payloads(corpus, [second], annotator)
    load(corpus, "伊欲 去學校讀冊 。\t他要 去學校讀書 。\n" * 5, name="more.txt")
    retrain(corpus)
    (after,) = pair_payloads(corpus, [second], annotator)
    assert after["work"]["gaps"] != before["work"]["gaps"]
