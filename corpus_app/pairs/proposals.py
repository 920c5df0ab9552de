"""Pairs with the corpus's proposal where they have no links."""

from collections.abc import Sequence
from functools import partial

from corpus_app import registry
from corpus_app.learning.alignment.batches import aligning_cost
from corpus_app.models import Corpus, PairQuerySet, SentencePair
from corpus_app.text.pairs import Pair
from corpus_app.text.proposals import StoredPair, with_proposals

# As much as 1,000 pairs with 60 units a side.
_MOST_COST_A_REQUEST = 3_600_000


def linked(corpus: Corpus, pairs: Sequence[StoredPair]) -> list[Pair]:
    return with_proposals(pairs, partial(registry.proposers[0].proposed_links, corpus))


def first_pairs(pairs: PairQuerySet, most: int) -> tuple[list[SentencePair], bool]:
    """As many as one request can afford proposals for, and whether there may be more."""
    taken: list[SentencePair] = []
    cost = 0
    for pair in pairs[:most].iterator(100):
        taken.append(pair)
        cost += aligning_cost(pair.source, pair.target)
        if len(taken) == most or cost >= _MOST_COST_A_REQUEST:
            return taken, True
    return taken, False
