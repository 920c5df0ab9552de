"""The rules of working in a team: who may approve or settle, and which pairs go to two people."""

import zlib

from django.contrib.auth.models import User
from django.db.models import Max, QuerySet

from corpus_app.models import Action, Comparison, Corpus, Revision, Role, SentencePair, State
from corpus_app.models.comparisons import as_columns
from corpus_app.text.agreement import compare


def is_reviewer(corpus: Corpus, user: User) -> bool:
    return (
        user.is_superuser or corpus.memberships.filter(user=user, role__gte=Role.REVIEWER).exists()
    )


def may_approve(pair: SentencePair, user: User) -> bool:
    """A reviewer may, unless they have submitted the pair themselves since it was last reviewed."""
    if pair.state != State.SUBMITTED or not is_reviewer(pair.corpus, user):
        return False
    since = _since(pair, pair.revisions.filter(state=State.REVIEWED))
    return (
        pair.annotator_id != user.pk
        and not since.filter(action=Action.CONFIRM, author=user).exists()
    )


def may_settle(pair: SentencePair, user: User) -> bool:
    """Where a corpus requires approval, neither of the two who disagree may."""
    if not pair.is_blind or len(given := opinions(pair)) < 2:
        return False
    return is_reviewer(pair.corpus, user) and not (
        pair.corpus.requires_approval and user.pk in given
    )


def goes_to_two(pair: SentencePair) -> bool:
    """Whether work on the pair is kept as an opinion, which the other annotator does not see."""
    share = pair.corpus.second_opinion_percent
    if pair.is_blind:
        return bool(share) or pair.state == State.DISPUTED
    is_fresh = pair.annotator_id is None and pair.state in (State.UNREVIEWED, State.FLAGGED)
    # By a hash, so that the choice needs no storing and follows no pattern.
    return is_fresh and zlib.crc32(str(pair.pk).encode()) % 100 < share


def opinions(pair: SentencePair) -> dict[int | None, Revision]:
    """Each person's latest finished opinion, by author. Moving a boundary voids earlier ones."""
    given = _since_recut(pair).filter(action=Action.OPINION).select_related("author")
    return {revision.author_id: revision for revision in given.order_by("version")}


def own_opinion(pair: SentencePair, user: User) -> Revision | None:
    """Finished or not."""
    own = _since_recut(pair).filter(author=user, action__in=[Action.OPINION, Action.DRAFT_OPINION])
    return own.order_by("version").last()


def record_comparison(pair: SentencePair, given: dict[int | None, Revision]) -> None:
    first, second = sorted(given.values(), key=lambda revision: revision.author_id or 0)
    if agreement := compare(first.work, second.work):
        people = {"corpus": pair.corpus, "first": first.author, "second": second.author}
        Comparison.objects.get_or_create(pair=pair, defaults={**people, **as_columns(agreement)})


def _since_recut(pair: SentencePair) -> QuerySet[Revision]:
    return _since(pair, pair.revisions.filter(action=Action.RECUT))


def _since(pair: SentencePair, landmarks: QuerySet[Revision]) -> QuerySet[Revision]:
    return pair.revisions.filter(
        version__gt=landmarks.aggregate(last=Max("version", default=0))["last"]
    )
