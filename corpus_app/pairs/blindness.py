"""Blind opinions: which pairs go to two people, and what each person may see of them.

An opinion is stored only in its revision, never in the pair's row, so code that reads pairs cannot
leak one. Code that shows a pair or its history to a person reads it through `SeenPair`.
"""

import zlib
from functools import cached_property

from django.contrib.auth.models import User

from corpus_app.models import Action, Revision, SentencePair, State
from corpus_app.models.revisions import OPINIONS
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.proposals import StoredPair
from corpus_app.text.readings.editing import carry_reading
from corpus_app.text.syntax.given import carry_tags, merged_tags


def goes_to_two(pair: SentencePair) -> bool:
    """Whether the corpus's settings ask for two opinions of the pair."""
    share = pair.corpus.second_opinion_percent
    if pair.is_blind:
        return bool(share)
    is_fresh = pair.annotator_id is None and pair.state in (State.UNREVIEWED, State.FLAGGED)
    # By a hash, so that the choice needs no storing and follows no pattern.
    is_chosen = zlib.crc32(str(pair.pk).encode()) % 100 < share
    return is_fresh and is_chosen and bool(pair.source and pair.target)


def keeps_work_hidden(pair: SentencePair) -> bool:
    """Whether work saved on the pair becomes an opinion, which other people do not see."""
    return pair.is_blind or goes_to_two(pair)


def opinions(pair: SentencePair) -> dict[int | None, Revision]:
    """Each person's latest finished opinion, by author. For rules, and never for showing."""
    given = pair.revisions.filter(action=Action.OPINION).select_related("author")
    return {revision.author_id: revision for revision in given.order_by("version")}


def reading_in(revision: Revision, pair: SentencePair) -> str:
    """A revision from before readings were kept takes the pair's, carried over to its text."""
    return _carried(pair, revision.source) if revision.reading is None else revision.reading


def shared_readings(
    pair: SentencePair, first: tuple[Phrases, str], second: tuple[Phrases, str]
) -> list[str]:
    """The readings of two opinions, each given with its source. A lone correction goes into both.

    Someone who left the reading alone may never have seen it, and so overrules nobody.
    """
    both = first, second
    corrections = [(source, own) for source, own in both if own != _carried(pair, source)]
    if len(corrections) != 1:
        return [reading for _, reading in both]
    return [carry_reading(*corrections[0], source, pair.corpus.profiles[0]) for source, _ in both]


def shared_tags(pair: SentencePair, other: Revision, own: str, work: Pair) -> str:
    """One opinion's tags, on its work, with those that only the other opinion has changed."""
    return merged_tags(pair.tags, other.tags or "", own, work)


def _carried(pair: SentencePair, source: Phrases) -> str:
    return carry_reading(pair.source, pair.reading, source, pair.corpus.profiles[0])


class SeenPair:
    """A pair as one person may see it: with their own opinion, and with nobody else's."""

    def __init__(self, pair: SentencePair, user: User) -> None:
        self.pair, self.user = pair, user

    @cached_property
    def _opinion(self) -> Revision | None:
        if not self.pair.is_blind:
            return None
        own = self.pair.revisions.filter(author=self.user, action__in=OPINIONS)
        return own.order_by("version").last()

    @cached_property
    def stored(self) -> StoredPair:
        own = self._opinion
        return StoredPair(own.source, own.target, own.links) if own else self.pair.stored

    @property
    def reading(self) -> str:
        return reading_in(self._opinion, self.pair) if self._opinion else self.pair.reading

    def reading_for(self, source: Phrases, sent: str | None = None) -> str:
        """The reading that was sent with these phrases, or else the stored one, carried over."""
        if sent is not None:
            return sent
        return carry_reading(self.stored.source, self.reading, source, self.pair.corpus.profiles[0])

    @property
    def tags(self) -> str:
        return (self._opinion or self.pair).tags or ""

    def tags_for(self, work: Pair, sent: str | None = None) -> str:
        """The tags that were sent with this work, or else the stored ones, on its text."""
        return carry_tags(self.tags if sent is None else sent, work)

    @property
    def work(self) -> Pair:
        return Pair(self.stored.source, self.stored.target, self.stored.links or ())

    @property
    def state(self) -> State:
        """The second annotator is not told that there was a first."""
        is_second = self.pair.state == State.HALF_DONE and self.pair.annotator_id != self.user.pk
        return State.UNREVIEWED if is_second else State(self.pair.state)

    @cached_property
    def revisions(self) -> list[Revision]:
        """Oldest first. Others' opinions stay hidden until the pair is next confirmed."""
        visible: list[Revision] = []
        is_open = False
        for revision in self.pair.revisions.select_related("author").order_by("-version"):
            is_open = is_open or revision.state in (State.SUBMITTED, State.REVIEWED)
            # A cut that was undone may hold its author's opinion.
            is_secret = revision.action in OPINIONS or (
                self.pair.is_blind and revision.action == Action.RECUT
            )
            if is_open or not is_secret or revision.author_id == self.user.pk:
                visible.append(revision)
        return visible[::-1]
