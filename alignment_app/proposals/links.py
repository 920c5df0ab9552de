"""Proposals, computed when they are asked for and never stored as links."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from django.db.models import QuerySet

from alignment_app.aligner.model import Aligner, Proposal
from alignment_app.proposals.preparing import prepared
from corpus_app.db.compiled import compiled_rows
from corpus_app.models import Corpus, Document, Revision, State
from corpus_app.models.fields import parse_links, parse_phrases
from corpus_app.text.pairs import Link, Pair
from corpus_app.training.store import ModelStore

aligners = ModelStore("aligner-5", Aligner.from_arrays)

_RECENT_CORRECTIONS = 200
# Until an aligner is trained, as after a deletion, the whole history counts as recent.
_REVISIONS_READ = 2000
_CORPORA_KEPT = 10


def propose(corpus: Corpus, pairs: Sequence[Pair]) -> list[Proposal]:
    aligner, record = aligners.current(corpus) or (_untrained_aligner(corpus.languages), None)
    last_seen = record.facts["last_revision"] if record else 0
    return aligner.propose(prepared(corpus, pairs), _recent(corpus, last_seen))


def proposed_links(corpus: Corpus, pairs: Sequence[Pair]) -> list[list[Link]]:
    return [proposal.links for proposal in propose(corpus, pairs)]


def _recent(corpus: Corpus, last_seen: int) -> list[Pair]:
    """The corrections as the aligner sees them, oldest first."""
    newest_first = _corrections_since(_REVISIONS_READ, corpus=corpus.pk, revision=last_seen)
    prepare = _preparer(corpus, last_seen)
    return [prepare(*row[1:]) for row in reversed(dict.fromkeys(newest_first))]


@compiled_rows
def _corrections_since(most_read: int, *, corpus: int, revision: int) -> QuerySet[Revision, Any]:
    """What people corrected after the aligner was trained, as it stands now."""
    later = Revision.objects.filter(corpus=corpus, pk__gt=revision).order_by("-pk")
    corrections = Revision.objects.filter(
        pk__in=later.values("pk")[:most_read],
        state=State.REVIEWED,
        pair__state=State.REVIEWED,
    ).exclude(kept_proposal=True)
    corrections = corrections.exclude(pair__document__in=Document.objects.hidden())
    rows = corrections.values_list("pair", "pair__source", "pair__target", "pair__links")
    return rows.order_by("-pk")[:_RECENT_CORRECTIONS]


@lru_cache(maxsize=_CORPORA_KEPT)
def _preparer(corpus: Corpus, _last_seen: int) -> Callable[[str, str, str], Pair]:
    """Each proposal needs the same corrections again, until the next training."""

    @lru_cache(maxsize=2 * _RECENT_CORRECTIONS)
    def prepare(source: str, target: str, links: str) -> Pair:
        pair = Pair(parse_phrases(source), parse_phrases(target), parse_links(links))
        return prepared(corpus, [pair])[0]

    return prepare


@cache
def _untrained_aligner(languages: tuple[str, str]) -> Aligner:
    return Aligner.train(languages, [], [])
