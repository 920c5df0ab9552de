from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from alignment_app.queue import Order, Queue, skip
from corpus_app.models import SentencePair
from corpus_app.pairs import actions
from tests.helpers import load, write_by


@pytest.fixture
def pairs(corpus):
    return load(corpus, "".join(f"第 {n} 句\t第 {n} 句\n" for n in range(24)))


def in_threads(function, items):
    def call(item):
        try:
            return function(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(call, items))


def test_a_reload_gives_the_same_pair_and_a_teammate_another(corpus, pairs, annotator, member):
    queue = Queue(corpus, annotator)
    assert queue.next_pair(after=pairs[4]) == pairs[5]
    assert queue.next_pair() == pairs[5]
    assert Queue(corpus, member("teammate")).next_pair(after=pairs[4]) == pairs[0]


def test_a_run_of_twenty_is_reserved_but_gives_way_when_nothing_else_is_left(
    corpus, pairs, annotator, member
):
    assert Queue(corpus, annotator).next_pair() == pairs[0]
    teammate = Queue(corpus, member("teammate"), repeats_claims=False)
    taken = [teammate.next_pair() for _ in range(24)]
    # Each time the later half of what is reserved, in order.
    assert taken == [*pairs[20:], *pairs[10:20], *pairs[5:10], *pairs[3:5], *pairs[2:0:-1], None]


def test_an_assigned_document_goes_to_its_person_first_and_to_nobody_else(
    corpus, annotator, member, admin_client
):
    (common,), (assigned,) = load(corpus, "一 。\t一 。\n"), load(corpus, "二 。\t二 。\n")
    admin_client.post("/corpora/stories/assignments/", {assigned.document_id: annotator.pk})
    teammate = Queue(corpus, member("teammate"), repeats_claims=False)
    assert Queue(corpus, annotator).next_pair() == assigned
    SentencePair.objects.update(claimed_by=None, claimed_until=None)
    assert [teammate.next_pair(), teammate.next_pair()] == [common, None]
    corpus.memberships.filter(user=annotator).delete()
    assert teammate.next_pair() == assigned


def test_a_claim_lapses(corpus, pairs, annotator, member):
    Queue(corpus, annotator).next_pair()
    SentencePair.objects.exclude(claimed_until=None).update(
        claimed_until=timezone.now() - timedelta(seconds=1)
    )
    assert Queue(corpus, member("teammate")).next_pair() == pairs[0]


def test_after_the_last_pair_comes_the_first_that_was_left(corpus, pairs, annotator):
    assert Queue(corpus, annotator).next_pair(after=pairs[-1]) == pairs[0]


def test_skipped_pairs_come_round_last_and_only_for_the_one_who_skipped(corpus, annotator, member):
    first, second = load(corpus, "一 。\t一 。\n二 。\t二 。\n")
    queue = Queue(corpus, annotator)
    seen = []
    for _ in range(4):
        seen.append(queue.next_pair())
        skip(seen[-1].pk, annotator)
    assert seen == [first, second, first, second]
    assert Queue(corpus, member("teammate")).next_pair() == first


def test_the_queue_runs_by_confidence_or_within_a_document(corpus, pairs, annotator):
    (later,) = load(corpus, "別 篇\t別 篇\n")
    SentencePair.objects.filter(pk=pairs[7].pk).update(confidence=10)
    SentencePair.objects.filter(pk=pairs[9].pk).update(confidence=990)
    assert Queue(corpus, annotator, Order.DOUBTFUL).next_pair() == pairs[7]
    assert Queue(corpus, annotator, Order.SUREST).next_pair() == pairs[9]
    assert Queue(corpus, annotator, document_id=later.document_id).next_pair() == later


def test_people_who_ask_at_once_get_different_pairs(transactional_db, corpus, pairs, member):
    users = [member(f"student{n}") for n in range(8)]
    claimed = in_threads(lambda user: Queue(corpus, user).claim(3), users)
    assert sorted(pair.pk for run in claimed for pair in run) == [pair.pk for pair in pairs]


def test_two_who_ask_at_once_both_get_one_of_the_last_two(transactional_db, corpus, member):
    pairs = load(corpus, "一 。\t一 。\n二 。\t二 。\n")
    claimed = in_threads(lambda user: Queue(corpus, user).next_pair(), [member("a"), member("b")])
    assert set(claimed) == set(pairs)


def test_of_people_who_save_at_once_exactly_one_succeeds(transactional_db, pairs, member):
    def save(user):
        try:
            return actions.confirm(write_by(user, pairs[0]), pairs[0].work).version
        except actions.StaleVersion:
            return 0

    assert sorted(in_threads(save, [member(f"student{n}") for n in range(6)])) == [0] * 5 + [1]
