"""The chance that a pair needs no change, in its pairing, its spacing or its links."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from alignment_app.aligner.model import Proposal
from alignment_app.proposals.gaps import gaps_of
from alignment_app.proposals.links import propose
from corpus_app.db.bulk import batches
from corpus_app.formats.records import Spacing
from corpus_app.models import Corpus, SentencePair
from corpus_app.pairs.blindness import SeenPair
from corpus_app.text.pairs import Pair
from corpus_app.text.spacing.examples import Example
from corpus_app.text.spacing.probabilities import GapProbabilities
from corpus_app.training.spacer import example_of, gap_probabilities


class Assessment(NamedTuple):
    proposal: Proposal  # with the confidence in the whole pair
    gaps: GapProbabilities | None  # None if people spaced both sides


def combined(spacing: float, links: float, *, pairing_is_doubtful: bool = False) -> float:
    """From the spacer's confidence and the aligner's, which takes the spacing to be right."""
    return 0.0 if pairing_is_doubtful else spacing * links


def assess(
    corpus: Corpus,
    examples: Sequence[Example],
    doubtful: Sequence[bool] = (),
    upcoming: Iterable[Example] = (),
) -> list[Assessment]:
    """`doubtful` says of each example whether its pairing is in doubt. By default none is."""
    automatic = [n for n, example in enumerate(examples) if not all(example[2:4])]
    found = gaps_of(corpus, [examples[n] for n in automatic], upcoming) if automatic else []
    gaps = dict(zip(automatic, found, strict=True))
    assessments = []
    for n, proposal in enumerate(propose(corpus, [Pair(*example[:2]) for example in examples])):
        spacing = gaps[n].confidence if n in gaps else 1.0
        is_doubtful = bool(doubtful) and doubtful[n]
        confidence = combined(spacing, proposal.confidence, pairing_is_doubtful=is_doubtful)
        assessments.append(Assessment(proposal._replace(confidence=confidence), gaps.get(n)))
    return assessments


def assess_seen(corpus: Corpus, seen: Sequence[SeenPair]) -> list[Assessment]:
    examples = [Example(*each.work[:2], *example_of(each.pair)[2:4], each.reading) for each in seen]
    return assess(corpus, examples, [each.pair.is_doubtful for each in seen], _reserved_after(seen))


def _reserved_after(seen: Sequence[SeenPair]) -> Iterator[Example]:
    """The rest of the run that the person is reading."""
    last = seen[-1]
    if last.pair.claimed_by_id == last.user.pk:
        run = SentencePair.objects.filter(claimed_by=last.user, corpus=last.pair.corpus_id)
        later = run.filter(position__gt=last.pair.position, is_in_run=True)
        yield from map(example_of, later)


def spacing_confidences(corpus: Corpus, respaced: dict[int, float]) -> dict[int, float]:
    """By id, for the queue's automatically spaced pairs. Those just `respaced` are known."""
    queued = SentencePair.objects.of(corpus).unreviewed()
    automatic = queued.filter(source_spacing=Spacing.AUTOMATIC) | queued.filter(
        target_spacing=Spacing.AUTOMATIC
    )
    confidences = dict(respaced)
    for ids in batches([pk for pk in automatic.values_list("pk", flat=True) if pk not in respaced]):
        pairs = SentencePair.objects.in_bulk(ids)
        found = gap_probabilities(corpus, list(map(example_of, pairs.values())))
        confidences |= {pk: gaps.confidence for pk, gaps in zip(pairs, found, strict=True)}
    return confidences
