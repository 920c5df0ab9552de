"""Giving documents to people."""

import heapq
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from alignment_app.models import Assignment
from alignment_app.queue.claims import release
from alignment_app.queue.tasks import ASSIGNED_TASKS, assignments_in
from corpus_app.db.bulk import batches, insert_rows
from corpus_app.models import Corpus, Document, PairQuerySet, SentencePair
from corpus_app.pairs.states import STATES
from corpus_app.pairs.team import workers


class Share(NamedTuple):
    person: User
    documents: int
    pairs_left: int


@transaction.atomic
def assign(corpus: Corpus, people_of: Mapping[int, Collection[int]]) -> None:
    """Replace the people of these documents, all by id, and end the claims that are in the way."""
    _take_turn(corpus)
    standing = Assignment.objects.filter(document__corpus=corpus)
    rows = standing.values_list("document", "user", "pk")
    before = {(document, user): pk for document, user, pk in rows if document in people_of}
    after = {(document, user) for document, users in people_of.items() for user in users}
    for batch in batches(before[each] for each in before.keys() - after):
        Assignment.objects.filter(pk__in=batch).delete()
    new = sorted(after - before.keys())
    insert_rows(Assignment, ["document", "user"], new)

    is_own = Exists(standing.filter(document=OuterRef("document"), user=OuterRef("claimed_by")))
    claims = SentencePair.objects.filter(corpus=corpus, claimed_by__isnull=False).exclude(is_own)
    # Someone who gets a document leaves other pairs for it, and others leave that document.
    is_in_the_way = Q(claimed_by__in={user for _, user in new}) | Q(
        document__in=standing.values("document")
    )
    release(claims.filter(is_in_the_way))


@transaction.atomic
def share_out(corpus: Corpus, people: Collection[int], people_each: int = 1) -> int:
    """Deal the open documents, so that people have about as many pairs left. Gives their number.

    The longest goes first, to those who have the least, counting what they already hold.
    """
    _take_turn(corpus)
    left = _pairs_left(corpus)
    held = {share.person.pk: share.pairs_left for share in shares(corpus)}
    loads = {person: held.get(person, 0) for person in people}
    people_of = {}
    for document in sorted(
        open_documents(corpus).values_list("pk", flat=True), key=lambda pk: -left[pk]
    ):
        people_of[document] = heapq.nsmallest(people_each, loads, key=loads.__getitem__)
        for person in people_of[document]:
            loads[person] += left[document]
    assign(corpus, people_of)
    return len(people_of)


def take_all_back(corpus: Corpus) -> None:
    Assignment.objects.filter(document__corpus=corpus).delete()


def shares(corpus: Corpus) -> list[Share]:
    """Of everyone who may annotate, by name."""
    left = _pairs_left(corpus)
    documents, pairs = Counter[int](), Counter[int]()
    shown = Assignment.objects.filter(document__in=corpus.documents.shown())
    for document, user in shown.values_list("document", "user"):
        documents[user] += 1
        pairs[user] += left[document]
    members = workers(corpus).select_related("user").order_by("user__username")
    return [Share(m.user, documents[m.user_id], pairs[m.user_id]) for m in members]


def open_documents(corpus: Corpus) -> QuerySet[Document]:
    """Those that have work left and are nobody's."""
    assigned = assignments_in(corpus).values("document")
    return corpus.documents.shown().filter(has_pairs_left()).exclude(pk__in=assigned)


def documents_of(corpus: Corpus, user: User) -> QuerySet[Document]:
    """The person's own, with the unfinished ones first."""
    own = corpus.documents.shown().filter(assignments__user=user)
    return own.order_by(has_pairs_left().desc(), "pk")


def has_pairs_left(document: str = "pk") -> Exists:
    """Whether the document in that field has pairs to align or to translate."""
    return Exists(_left().filter(document=OuterRef(document)))


def _left() -> PairQuerySet:
    states = [state for state, place in STATES.items() if place.task in ASSIGNED_TASKS]
    return SentencePair.objects.filter(state__in=states)


def _pairs_left(corpus: Corpus) -> Counter[int]:
    rows = _left().filter(corpus=corpus).values_list("document").annotate(Count("pk"))
    return Counter(dict(rows))


def _take_turn(corpus: Corpus) -> None:
    """A double click must not deal the same documents twice."""
    Corpus.objects.lock(pk=corpus.pk)
