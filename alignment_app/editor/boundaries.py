"""Cutting and joining pairs as a person saw them, proposals included."""

from collections.abc import Sequence
from dataclasses import replace

from alignment_app.proposals.links import proposed_links
from corpus_app.models import SentencePair
from corpus_app.pairs.actions import Write
from corpus_app.pairs.boundaries import recut


def recut_as_seen(
    pairs: Sequence[SentencePair], writes: Sequence[Write], cut: tuple[int, int]
) -> SentencePair:
    """Gives the first of the new pairs."""
    proposals = proposed_links(pairs[0].corpus, [pair.work for pair in pairs])
    return recut([replace(w, proposal=p) for w, p in zip(writes, proposals, strict=True)], cut)
