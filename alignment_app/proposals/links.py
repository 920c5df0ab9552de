"""Proposals, computed when they are asked for and never stored as links."""

from collections.abc import Sequence
from functools import cache, lru_cache

from alignment_app.aligner.model import Aligner, Proposal
from alignment_app.proposals.preparing import prepared
from corpus_app.models import Corpus, Document, Revision, State
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import Phrases
from corpus_app.training.store import ModelStore

aligners = ModelStore("aligner-5", Aligner.from_arrays)

_RECENT_CORRECTIONS = 200
# Until an aligner is trained, as after a deletion, the whole history counts as recent.
_REVISIONS_READ = 2000


def propose(corpus: Corpus, pairs: Sequence[Pair]) -> list[Proposal]:
    aligner, record = aligners.current(corpus) or (_untrained_aligner(corpus.languages), None)
    last_seen = record.facts["last_revision"] if record else 0
    recent = [
        _prepared_once(corpus, last_seen, tuple(source), tuple(target), tuple(links))
        for source, target, links in _corrections_since(corpus, last_seen)
    ]
    return aligner.propose(prepared(corpus, pairs), recent)


def proposed_links(corpus: Corpus, pairs: Sequence[Pair]) -> list[list[Link]]:
    return [proposal.links for proposal in propose(corpus, pairs)]


def _corrections_since(corpus: Corpus, revision_id: int) -> list[Pair]:
    """What people corrected after the aligner was trained, and that still stands. Oldest first."""
    later = Revision.objects.filter(corpus=corpus, pk__gt=revision_id).order_by("-pk")
    corrections = Revision.objects.filter(
        pk__in=later.values("pk")[:_REVISIONS_READ],
        state=State.REVIEWED,
        pair__state=State.REVIEWED,
    ).exclude(kept_proposal=True)
    corrections = corrections.exclude(pair__document__in=Document.objects.hidden())
    rows = corrections.order_by("-pk").values_list(
        "pair", "pair__source", "pair__target", "pair__links"
    )
    newest = {pk: Pair(s, t, links or ()) for pk, s, t, links in rows[:_RECENT_CORRECTIONS]}
    return list(newest.values())[::-1]


@lru_cache(maxsize=10 * _RECENT_CORRECTIONS)
def _prepared_once(
    corpus: Corpus, _last_seen: int, source: Phrases, target: Phrases, links: Sequence[Link]
) -> Pair:
    """Each proposal needs the same corrections again, until the next training."""
    return prepared(corpus, [Pair(source, target, links)])[0]


@cache
def _untrained_aligner(languages: tuple[str, str]) -> Aligner:
    return Aligner.train(languages, [], [])
