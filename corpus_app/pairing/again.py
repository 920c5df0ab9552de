"""Having the pairer pair the rest of a document again, around whatever people have settled.

The pairer runs outside any transaction. Then only the stretches that differ are written.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, pairwise

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from corpus_app.models import Action, Revision, SentencePair, State
from corpus_app.models.revisions import AUTOMATIC
from corpus_app.pairing.by_hand import lock_free, sentences_in
from corpus_app.pairing.steps import StepResult, change_id, in_turns, is_free, new_step
from corpus_app.pairs.boundaries import cut_at
from corpus_app.pairs.revisions import StaleVersion, Write
from corpus_app.pairs.undo import last_changes
from corpus_app.text.errors import InputError
from corpus_app.text.pairing.prose import Prose
from corpus_app.text.phrases import length_of
from corpus_app.words.pairing import pair_in

# A long book. The person waits for the answer.
MOST_PAIRS = 10_000
_PAIRS_A_CHANGE = 25

# How many characters of each side come before a boundary. Respacing leaves that as it is.
Point = tuple[int, int]


def pair_again(after: SentencePair, user: User) -> StepResult:
    """Pair again what follows a pair in its document, which itself stays as it is."""
    rest = SentencePair.objects.filter(document_id=after.document_id, position__gt=after.position)
    pairs = list(rest.standing().order_by("position")[:MOST_PAIRS])
    for pair in pairs:
        pair.corpus = after.corpus
    is_open = _open_to_the_pairer(pairs, user)
    loose = [pair for pair, own in zip(pairs, is_open, strict=True) if own]
    if not loose:
        return StepResult("", after.pk, 0)
    # The pairs that stay are left out, with a pin in their place.
    counts = accumulate(map(int, is_open))
    gaps = {before for before, own in zip(counts, is_open, strict=True) if not own}
    doubts = _proposed_ends(loose, gaps)
    rewriter = _Rewriter(user, doubts)
    in_turns(rewriter.changes(loose))
    step = rewriter.step if rewriter.changed else ""
    return StepResult(step, after.pk, rewriter.changed, rewriter.left)


def _open_to_the_pairer(pairs: list[SentencePair], user: User) -> list[bool]:
    """Whether each pair may be paired again: it is free, not pinned and not mended by hand.

    The first may be even if it was cut by hand, since that cut pushed its leftovers into it.
    """
    if not pairs:
        return []
    last = last_changes(Revision.objects.filter(pair__document=pairs[0].document_id))
    by_hand = {pk for pk, head in last.items() if head.action not in (*AUTOMATIC, Action.PIN)}
    if pairs[0].pk in by_hand and last[pairs[0].pk].action == Action.RECUT:
        by_hand.remove(pairs[0].pk)
    return [is_free(p, user) and not p.is_pinned and p.pk not in by_hand for p in pairs]


def _proposed_ends(pairs: list[SentencePair], gaps: set[int]) -> dict[Point, bool]:
    """In order, where each new pair ends and whether it is doubtful. `gaps` count pairs."""
    texts, places = [], []
    for side in 0, 1:
        by_pair = [sentences_in(pair, side) for pair in pairs]
        starts = [0, *accumulate(map(len, by_pair))]
        breaks = {
            starts[number]
            for number, (one, other) in enumerate(pairwise(pairs), 1)
            if one.paragraph_id != other.paragraph_id
        }
        texts.append(Prose([sentence for own in by_pair for sentence in own], breaks=breaks))
        places.append(starts)
    pins = [(places[0][gap], places[1][gap]) for gap in gaps]
    # Learning from these very pairs would teach the pairer their mistakes.
    span = Q(position__range=(pairs[0].position, pairs[-1].position))
    unsettled = span & Q(state=State.UNREVIEWED, is_pinned=False)
    found = pair_in(pairs[0].corpus, texts[0], texts[1], pins, unsettled)
    source, target = ([0, *accumulate(map(length_of, text.sentences))] for text in texts)
    return {(source[p.source.stop], target[p.target.stop]): p.is_doubtful for p in found}


class _Rewriter:
    """Turns the old pairs into the proposed ones, a few at a time."""

    def __init__(self, user: User, doubts: dict[Point, bool]) -> None:
        self.step, self.changed, self.left = new_step(), 0, 0
        self._user, self._doubts, self._ends = user, doubts, list(doubts)
        self._numbers = count()

    def changes(self, pairs: list[SentencePair]) -> Iterator[None]:
        """A stretch runs from one boundary that both pairings have to the next."""
        start, first = (0, 0), 0
        for number, end in enumerate(_ends_of(pairs, start), 1):
            if end in self._doubts:
                if number - first > 1 or self._between(start, end) != [end]:
                    yield from self._rewrite(pairs[first:number], start)
                start, first = end, number

    def _rewrite(self, waiting: list[SentencePair], start: Point) -> Iterator[None]:
        """Rewrite a stretch in batches, each of which hands its leftover text on to the next.

        One missing line can shift every later pair, so a stretch may be a whole book.
        """
        carried: list[SentencePair] = []
        while waiting:
            size = max(_PAIRS_A_CHANGE, len(carried))
            pairs, waiting = carried + waiting[:size], waiting[size:]
            old_ends = _ends_of(pairs, start)
            ends = self._between(start, old_ends[-1])
            if not ends:
                carried = pairs
                continue
            i, j = reached = ends[-1]
            left_over = sorted({(max(i, k), max(j, m)) for k, m in old_ends} - {reached})
            try:
                made = self._cut(pairs, start, ends + left_over)
            except (StaleVersion, InputError):
                self.left += len(pairs) + len(waiting)
                return
            self.changed += len(pairs) - len(carried)
            carried, start = made[len(ends) :], reached
            yield

    def _between(self, start: Point, end: Point) -> list[Point]:
        """The proposed ends after `start` that lie within `end` on both sides."""
        first = bisect_left(self._ends, (start[0], start[1] + 1))
        last = bisect_left(self._ends, True, first, key=lambda p: p[0] > end[0] or p[1] > end[1])
        return self._ends[first:last]

    @transaction.atomic
    def _cut(self, seen: list[SentencePair], start: Point, ends: list[Point]) -> list[SentencePair]:
        writes = [Write(self._user, pair.pk, pair.version) for pair in seen]
        # Read again, since they may have been respaced meanwhile.
        pairs = lock_free(writes)
        source, target = (_phrases_before(pairs, side, start[side]) for side in (0, 1))
        if not all(i in source and j in target for i, j in ends):
            raise StaleVersion(pairs[0], pairs[0].version)
        cuts = [(source[i], target[j]) for i, j in ends[:-1]]
        doubts = [self._doubts.get(end, True) for end in ends]
        change = change_id(self.step, next(self._numbers))
        return cut_at(pairs, writes, cuts, change, Action.PAIR_AGAIN, doubts)


def _ends_of(pairs: Sequence[SentencePair], start: Point) -> list[Point]:
    source = accumulate((length_of(pair.source) for pair in pairs), initial=start[0])
    target = accumulate((length_of(pair.target) for pair in pairs), initial=start[1])
    return list(zip(source, target, strict=True))[1:]


def _phrases_before(pairs: Iterable[SentencePair], side: int, start: int) -> dict[int, int]:
    """For each phrase boundary, from the characters before it to the phrases before it."""
    lengths = (length_of([phrase]) for pair in pairs for phrase in pair.work[:2][side])
    return {length: number for number, length in enumerate(accumulate(lengths, initial=start))}
