"""Pairs with the corpus's proposal where they have no links."""

from collections.abc import Sequence
from functools import partial

from corpus_app import registry
from corpus_app.models import Corpus
from corpus_app.text.pairs import Pair
from corpus_app.text.proposals import StoredPair, with_proposals


def linked(corpus: Corpus, pairs: Sequence[StoredPair]) -> list[Pair]:
    return with_proposals(pairs, partial(registry.proposers[0].proposed_links, corpus))
