from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from alignment_app.models import Assignment
from alignment_app.queue import Order, Queue, Task, shared_progress, skip, waiting_for
from corpus_app.models import Role, SentencePair
from corpus_app.pairs import actions
from corpus_app.pairs.boundaries import recut
from tests.helpers import load, write_by


@pytest.fixture
def pairs(corpus):
    return load(corpus, "".join(f"第 {n} 句。\t第 {n} 句。\n" for n in range(24)))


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
    admin_client.post(
        f"/corpora/stories/assignments/{assigned.document_id}/", {"people": annotator.pk}
    )
    teammate = Queue(corpus, member("teammate"), repeats_claims=False)
    assert Queue(corpus, annotator).next_pair() == assigned
    SentencePair.objects.update(claimed_by=None, claimed_until=None)
    assert [teammate.next_pair(), teammate.next_pair()] == [common, None]
    corpus.memberships.filter(user=annotator).delete()
    assert teammate.next_pair() == assigned


def test_a_run_reserved_before_the_assignments_gives_way_to_them(
    corpus, pairs, annotator, member, admin_client
):
    classmate, (own,) = member("classmate"), load(corpus, "別 篇\t別 篇\n")
    assert Queue(corpus, annotator).next_pair() == pairs[0]
    for pair, person in (pairs[0], classmate), (own, annotator):
        admin_client.post(
            f"/corpora/stories/assignments/{pair.document_id}/", {"people": person.pk}
        )
    assert Queue(corpus, annotator).next_pair() == own
    hers = Queue(corpus, classmate, repeats_claims=False)
    assert [hers.next_pair() for _ in pairs] == pairs


def test_a_second_opinion_stays_among_the_documents_people_or_goes_to_a_reviewer(
    corpus, pairs, annotator, member
):
    classmate, teacher = member("classmate"), member("teacher", Role.ADMIN)
    corpus.second_opinion_percent = 100
    corpus.save()
    Assignment.objects.create(document=pairs[0].document, user=annotator)
    actions.confirm(write_by(annotator, pairs[0]), pairs[0].work)
    assert Queue(corpus, classmate).next_pair() is None
    assert list(waiting_for(corpus, teacher, Task.OPINION)) == [pairs[0]]
    Assignment.objects.create(document=pairs[0].document, user=classmate)
    assert not waiting_for(corpus, teacher, Task.OPINION)
    assert Queue(corpus, classmate).next_pair() == pairs[0]


def test_looking_at_a_pair_does_not_claim_it(corpus, pairs, annotator, admin_client):
    admin_client.get(pairs[0].get_absolute_url())
    assert Queue(corpus, annotator).next_pair() == pairs[0]


@pytest.mark.parametrize("order", Order)
def test_the_second_half_of_a_cut_comes_next(corpus, pairs, annotator, order):
    queue = Queue(corpus, annotator, order)
    first = recut([write_by(annotator, queue.next_pair())], (1, 1))
    actions.confirm(write_by(annotator, first), first.work)
    assert queue.next_pair(after=first) == SentencePair.objects.after(first)


def test_the_second_half_of_a_cut_is_not_given_to_be_translated(corpus, pairs, annotator):
    first = recut([write_by(annotator, pairs[0])], (1, 0))
    first = actions.back_to_drafts(write_by(annotator, first))
    assert Queue(corpus, annotator, task=Task.TRANSLATE).next_pair(after=first) == first


def test_document_order_holds_after_a_visit_to_the_sheet(corpus, pairs, annotator):
    SentencePair.objects.filter(pk__in=[pairs[n].pk for n in (3, 9, 22)]).update(confidence=990)
    queue, pair, seen = Queue(corpus, annotator), None, []
    for _ in pairs:
        Queue(corpus, annotator, Order.SUREST).claim(3)
        seen.append(pair := queue.next_pair(after=pair))
        assert queue.next_pair() == pair
        actions.confirm(write_by(annotator, pair), pair.work)
    assert seen == pairs


def test_a_doubtful_pairing_or_an_empty_side_is_never_sure(corpus, pairs, annotator, member_client):
    doubtful = [pairs[5], pairs[11]]
    SentencePair.objects.filter(pk=pairs[5].pk).update(confidence=990, pairing_is_doubtful=True)
    SentencePair.objects.filter(pk=pairs[11].pk).update(confidence=990, target=[])
    for order, end in (Order.DOUBTFUL, slice(2)), (Order.SUREST, slice(-2, None)):
        SentencePair.objects.update(claimed_by=None, claimed_until=None)
        queue = Queue(corpus, annotator, order, repeats_claims=False)
        assert [queue.next_pair() for _ in pairs][end] == doubtful
    payload = member_client.get(pairs[5].get_absolute_url()).context["payload"]
    assert (payload["isDoubtful"], payload["work"]["proposal"]["confidence"]) == (True, 0)
    assert '/pairing/">2<' in member_client.get("/corpora/stories/").text
    listed = member_client.get("/corpora/stories/pairs/?state=doubtful")
    assert list(listed.context["page"]) == doubtful
    assert listed.text.count("/pairing/?at=") == 2


def test_the_progress_figures_count_cuts_and_other_peoples_work(pairs, member, member_client):
    teammate = member("teammate")
    recut([write_by(teammate, pairs[0])], (1, 1))
    actions.confirm(write_by(teammate, pairs[1]), pairs[1].work)
    assert "<b>1</b> of 25 pairs done" in member_client.get("/corpora/stories/progress/").text


def test_a_class_shares_one_count_of_a_large_corpus(pairs, annotator, member_client, monkeypatch):
    def done_at(second):
        monkeypatch.setattr(shared_progress, "monotonic", lambda: second)
        return member_client.get("/corpora/stories/progress/").context["progress"].done

    monkeypatch.setattr(shared_progress, "_FEWEST_PAIRS", len(pairs))
    assert done_at(0) == 0
    for pair in pairs:
        actions.confirm(write_by(annotator, pair), pair.work)
    assert done_at(1) == 0
    assert "See the dictionary" in member_client.get("/corpora/stories/align/").text
    assert done_at(2) == len(pairs)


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
