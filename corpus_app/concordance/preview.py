"""What a correction would do to each pair that a search found. Nothing here writes."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Max

from corpus_app.models import Corpus, PairQuerySet, SentencePair, State
from corpus_app.models.corrections import CorrectionOutcome
from corpus_app.pairs.blindness import keeps_work_hidden
from corpus_app.pairs.proposals import first_pairs, linked
from corpus_app.pairs.revisions import same_work
from corpus_app.text.corrections import Correction, Kind, Obstacle
from corpus_app.text.edits import keeps_links_true
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.proposals import StoredPair
from corpus_app.text.search import fold

# More than a person will look through, and as many as a page can hold.
MAX_PREVIEWED = 1000


class Seen(NamedTuple):
    """What a preview showed of one pair. The pair is written only if all of it still holds."""

    pair_id: int
    version: int
    # Of the result, because automatic spacing changes without a new version.
    checksum: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Unseen(NamedTuple):
    """The pairs that a search found beyond those of its preview."""

    after_position: int
    # The newest of each at the time of the preview. A pair added or revised later is left alone.
    last_pair_id: int
    last_revision_id: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class PairCorrection(NamedTuple):
    pair: SentencePair
    before: Pair
    after: Pair
    # Why the pair is left out, if it is.
    hindrance: CorrectionOutcome | None

    @property
    def is_needless(self) -> bool:
        return not self.hindrance and same_work(self.before, self.after)

    @property
    def seen(self) -> Seen:
        # Not proposed links, which change as the aligner learns, even from this correction.
        result = self.after[:2] if self.pair.links is None else self.after
        return Seen(self.pair.pk, self.pair.version, zlib.crc32(json.dumps(result).encode()))

    @property
    def needs_confirming(self) -> bool:
        """Whether merely saving the change would cost the pair its review."""
        return self.pair.state == State.REVIEWED and not keeps_links_true(self.before, self.after)


@dataclass
class Preview:
    changes: list[PairCorrection]
    left_out: list[PairCorrection]
    # How many pairs are already as the correction would make them.
    unchanged: int
    unseen: Unseen | None = None
    unseen_count: int = 0

    @property
    def needs_confirming(self) -> bool:
        return bool(self.unseen) or any(change.needs_confirming for change in self.changes)


def preview(
    corpus: Corpus, correction: Correction, pairs: PairQuerySet, *, are_ticked: bool
) -> Preview:
    """Ticked pairs are all shown, since `Unseen` stands for whatever else the search finds."""
    last_revision_id = corpus.revisions.aggregate(last=Max("pk"))["last"] or 0
    first, is_cut_short = (list(pairs), False) if are_ticked else first_pairs(pairs, MAX_PREVIEWED)
    shown = corrected(corpus, correction, first)
    found = Preview(
        changes=[change for change in shown if not change.hindrance and not change.is_needless],
        left_out=[change for change in shown if change.hindrance],
        unchanged=sum(change.is_needless for change in shown),
    )
    if is_cut_short:
        position = shown[-1].pair.position
        rest = pairs.filter(position__gt=position).aggregate(count=Count("pk"), last=Max("pk"))
        if rest["count"]:
            found.unseen = Unseen(position, rest["last"], last_revision_id)
            found.unseen_count = rest["count"]
    return found


def corrected(
    corpus: Corpus, correction: Correction, pairs: Sequence[SentencePair]
) -> list[PairCorrection]:
    """Each pair before and after. One without links gets a proposal, as it does in the editor."""
    for pair in pairs:
        pair.corpus = corpus
    before = linked(corpus, [pair.stored for pair in pairs])
    after = [correction.made_in(work, corpus.profiles) for work in before]
    if correction.kind != Kind.LINK:
        # A proposal is made afresh for the corrected text.
        edited = [
            StoredPair(new.source, new.target, None if pair.links is None else new.links)
            for pair, new in zip(pairs, after, strict=True)
        ]
        after = linked(corpus, edited)
    return [
        PairCorrection(pair, old, new, _hindrance(correction, pair, old, new))
        for pair, old, new in zip(pairs, before, after, strict=True)
    ]


def _hindrance(
    correction: Correction, pair: SentencePair, before: Pair, after: Pair
) -> CorrectionOutcome | None:
    if same_work(before, after):
        obstacle = correction.obstacle_in(before, pair.corpus.profiles)
        if obstacle == Obstacle.READING and not _is_in_reading(correction, pair):
            # It was found as a variant, or in another script.
            return CorrectionOutcome.SPELLING
        return CorrectionOutcome(obstacle) if obstacle else None
    if keeps_work_hidden(pair):
        return CorrectionOutcome.BLIND
    if pair.state == State.UNTRANSLATED:
        return CorrectionOutcome.UNTRANSLATED
    try:
        check_pair(after)
    except InputError:
        return CorrectionOutcome.UNFIT
    return None if after.source and after.target else CorrectionOutcome.UNFIT


def _is_in_reading(correction: Correction, pair: SentencePair) -> bool:
    profile = pair.corpus.profiles[0]
    return not correction.side and fold(correction.query, profile) in fold(pair.reading, profile)
