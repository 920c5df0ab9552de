"""The rules of working in a team: who may approve or settle, and which pairs go to two people."""

import zlib
from copy import copy

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef

from corpus_app.models import (
    Action,
    Comparison,
    Corpus,
    PairQuerySet,
    Revision,
    Role,
    SentencePair,
    State,
)
from corpus_app.models.comparisons import as_columns
from corpus_app.models.revisions import OPINIONS
from corpus_app.text.agreement import compare


def is_reviewer(corpus: Corpus, user: User) -> bool:
    return (
        user.is_superuser or corpus.memberships.filter(user=user, role__gte=Role.REVIEWER).exists()
    )


def to_approve(corpus: Corpus, user: User) -> PairQuerySet:
    """Never one's own."""
    submitted = (
        SentencePair.objects.of(corpus).filter(state=State.SUBMITTED).exclude(annotator=user)
    )
    if is_reviewer(corpus, user):
        return submitted
    return submitted.filter(annotator__in=_stands_in_for(corpus, user))


def to_settle(corpus: Corpus, user: User) -> PairQuerySet:
    """Pairs with two open opinions, even if flagged or excluded since.

    Where a corpus requires approval, neither of the two who disagree may settle it.
    """
    given = Revision.objects.filter(pair=OuterRef("pk"), action=Action.OPINION)
    # The first to give an opinion is the pair's annotator.
    by_another = given.exclude(author=OuterRef("annotator"))
    disputed = SentencePair.objects.of(corpus).filter(Exists(by_another), is_blind=True)
    if not corpus.requires_approval:
        return disputed if is_reviewer(corpus, user) else disputed.none()
    disputed = disputed.exclude(Exists(given.filter(author=user)))
    if is_reviewer(corpus, user):
        return disputed
    return disputed.filter(Exists(given.filter(author__in=_stands_in_for(corpus, user))))


def may_approve(pair: SentencePair, user: User) -> bool:
    return pair.state == State.SUBMITTED and to_approve(pair.corpus, user).contains(pair)


def may_settle(pair: SentencePair, user: User) -> bool:
    return pair.is_blind and to_settle(pair.corpus, user).contains(pair)


def goes_to_two(pair: SentencePair) -> bool:
    """Whether work on the pair is kept as an opinion, which the other annotator does not see."""
    share = pair.corpus.second_opinion_percent
    if pair.is_blind:
        return bool(share) or len(opinions(pair)) > 1
    is_fresh = pair.annotator_id is None and pair.state in (State.UNREVIEWED, State.FLAGGED)
    # By a hash, so that the choice needs no storing and follows no pattern.
    return is_fresh and zlib.crc32(str(pair.pk).encode()) % 100 < share


def opinions(pair: SentencePair) -> dict[int | None, Revision]:
    """Each person's latest finished opinion, by author."""
    given = pair.revisions.filter(action=Action.OPINION).select_related("author")
    return {revision.author_id: revision for revision in given.order_by("version")}


def as_seen_by(pair: SentencePair, user: User) -> SentencePair:
    """A copy to show, never to save: a blind pair holds the person's own opinion, or none."""
    if not pair.is_blind:
        return pair
    seen = copy(pair)
    if own := pair.revisions.filter(author=user, action__in=OPINIONS).order_by("version").last():
        seen.source, seen.target, seen.links = own.source, own.target, own.links
    if pair.state == State.HALF_DONE and pair.annotator_id != user.pk:
        seen.state = State.UNREVIEWED
    return seen


def record_comparison(pair: SentencePair, given: dict[int | None, Revision]) -> None:
    first, second = sorted(given.values(), key=lambda revision: revision.author_id or 0)
    if agreement := compare(first.work, second.work):
        people = {"corpus": pair.corpus, "first": first.author, "second": second.author}
        Comparison.objects.get_or_create(pair=pair, defaults={**people, **as_columns(agreement)})


def _stands_in_for(corpus: Corpus, user: User) -> list[int]:
    """A reviewer with no colleague has their own work judged by any annotator."""
    workers = corpus.memberships.filter(role__gte=Role.ANNOTATOR)
    reviewers = list(workers.filter(role__gte=Role.REVIEWER).values_list("user", flat=True))
    if len(reviewers) > 1 or not workers.filter(user=user).exists():
        return []
    return reviewers or list(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
