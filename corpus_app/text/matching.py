"""Working out which phrases of a retyped sentence come from which of the old ones."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from corpus_app.text.languages import PLAIN
from corpus_app.text.phrases import Phrases
from corpus_app.text.search import folded_units
from corpus_app.text.units import units

# The score at which two phrases are taken for one that was corrected. Sharing half their text
# earns it, and so does having the same number or, in a renumbered line, the same place.
_ENOUGH = 0.5


class PhraseMatch(NamedTuple):
    """Positions of neighbouring old phrases, and of the new phrases that they became."""

    old: range
    new: range


def match_phrases(
    old: Phrases, new: Phrases, numbers: Sequence[int] | None = None
) -> list[PhraseMatch]:
    """An old phrase that is in no match was deleted, and a new one was added.

    `numbers` are those that the new phrases were typed with. Unless they simply count up from 1,
    they are taken for the phrases' old numbers.
    """
    counting = list(range(1, len(new) + 1))
    kept = list(numbers) if numbers and list(numbers) != counting else None
    if not kept and is_respacing(old, new):
        return list(_respaced(old, new, PhraseMatch(range(len(old)), range(len(new)))))
    ways = [_diff(list(enumerate(old, 1)), list(zip(kept or counting, new, strict=True)))]
    if not kept:
        ways.append(_diff(old, new))
    matches, changed = max(ways, key=lambda way: len(way[0]))

    rewritten = []
    for stretch in changed:
        if is_respacing(phrases_at(old, stretch.old), phrases_at(new, stretch.new)):
            matches += _respaced(old, new, stretch)
        else:
            rewritten.append(stretch)
    return matches + _moved_or_corrected(old, new, kept, rewritten)


def phrases_at(phrases: Phrases, positions: range) -> Phrases:
    return phrases[positions.start : positions.stop]


def is_respacing(old: Phrases, new: Phrases) -> bool:
    """Whether the same text is cut into phrases differently."""
    old_letters, new_letters = _letters(old), _letters(new)
    return old_letters != new_letters and "".join(old_letters) == "".join(new_letters)


def letter_spans(phrases: Phrases) -> list[tuple[int, int]]:
    """Where each phrase starts and ends, in a count that respacing does not change."""
    return list(pairwise(accumulate(map(len, _letters(phrases)), initial=0)))


def _letters(phrases: Phrases) -> list[str]:
    """Without the spaces and hyphens that a cut may drop."""
    return ["".join(units(phrase)) for phrase in phrases]


def _diff(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> tuple[list[PhraseMatch], list[PhraseMatch]]:
    """The items that stayed as they were and in order, and the changed stretches between them."""
    same: list[PhraseMatch] = []
    changed = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            same += map(_one_to_one, range(a, b), range(c, d))
        else:
            changed.append(PhraseMatch(range(a, b), range(c, d)))
    return same, changed


def _one_to_one(old: int, new: int) -> PhraseMatch:
    return PhraseMatch(range(old, old + 1), range(new, new + 1))


def _respaced(old: Phrases, new: Phrases, stretch: PhraseMatch) -> Iterator[PhraseMatch]:
    """Divide a respaced stretch at the boundaries that both spacings have."""
    old_ends, new_ends = (
        {end: n for n, (_, end) in enumerate(letter_spans(phrases_at(phrases, at)), at.start + 1)}
        for phrases, at in ((old, stretch.old), (new, stretch.new))
    )
    shared = [(old_ends[end], new_ends[end]) for end in old_ends if end in new_ends]
    for (a, c), (b, d) in pairwise([(stretch.old.start, stretch.new.start), *shared]):
        yield PhraseMatch(range(a, b), range(c, d))


def _moved_or_corrected(
    old: Phrases, new: Phrases, numbers: list[int] | None, stretches: list[PhraseMatch]
) -> list[PhraseMatch]:
    """Match the phrases of the changed stretches, the likeliest first."""
    # Each position that is still unmatched, with the stretch that it is in.
    free_old = {i: stretch for stretch in stretches for i in stretch.old}
    free_new = {j: stretch for stretch in stretches for j in stretch.new}

    def score(i: int, j: int) -> float:
        is_expected = numbers[j] == i + 1 if numbers else free_old[i] is free_new[j]
        return (old[i] == new[j]) + _likeness(old[i], new[j]) + _ENOUGH * is_expected

    matches = []
    for cost, i, j in sorted((-score(i, j), i, j) for i, j in product(free_old, free_new)):
        if -cost >= _ENOUGH and i in free_old and j in free_new:
            matches.append(_one_to_one(i, j))
            del free_old[i], free_new[j]

    def likeness(match: PhraseMatch) -> float:
        return _likeness(" ".join(phrases_at(old, match.old)), " ".join(phrases_at(new, match.new)))

    def widened(match: PhraseMatch) -> PhraseMatch:
        """A phrase that was merged or split as well as corrected takes in its other part."""
        wider = [match._replace(old=run) for run in _longer(match.old, free_old)]
        wider += [match._replace(new=run) for run in _longer(match.new, free_new)]
        best = max([match, *wider], key=likeness)
        for free, run in (free_old, best.old), (free_new, best.new):
            for position in run:
                free.pop(position, None)
        return match if best is match else widened(best)

    return list(map(widened, matches))


def _longer(run: range, free: dict[int, PhraseMatch]) -> Iterator[range]:
    if run.start - 1 in free:
        yield range(run.start - 1, run.stop)
    if run.stop in free:
        yield range(run.start, run.stop + 1)


def _likeness(one: str, other: str) -> float:
    """Dice's coefficient, from 0 to 1, over Han characters and trigrams of letters."""
    first, second = _grams(one), _grams(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


@lru_cache(maxsize=1024)
def _grams(text: str) -> frozenset[str]:
    keys = folded_units(text, PLAIN)
    return frozenset(key[n : n + 3] for key in keys for n in range(max(1, len(key) - 2)))
