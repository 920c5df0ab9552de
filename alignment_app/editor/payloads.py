"""What the editor's scripts are given about a pair. Positions here count from 0."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.model import Proposal
from alignment_app.proposals.links import propose
from corpus_app.models import Action, Corpus, SentencePair
from corpus_app.pairs.boundaries import without_undone
from corpus_app.text.brackets import escape
from corpus_app.text.edits import with_phrases
from corpus_app.text.pairs import Pair
from corpus_app.text.units import pieces

Payload = dict[str, Any]


def work_payload(corpus: Corpus, work: Pair) -> Payload:
    return _work(work, *propose(corpus, [work]))


def pair_payloads(corpus: Corpus, pairs: Sequence[SentencePair]) -> list[Payload]:
    """A pair without links of its own comes with the proposal's."""
    proposals = propose(corpus, [pair.work for pair in pairs])
    payloads = []
    for pair, proposal in zip(pairs, proposals, strict=True):
        work = pair.work._replace(links=proposal.links) if pair.stored.needs_proposal else pair.work
        payloads.append(_pair(pair, _work(work, proposal)))
    return payloads


def standing_payload(pair: SentencePair) -> Payload:
    return {
        "version": pair.version,
        "state": pair.state,
        "stateLabel": pair.get_state_display(),
        "isProposal": pair.links is None,
    }


def conflict_payload(pair: SentencePair, stale_version: int) -> Payload:
    """The version that stands, for someone whose write named an older one."""
    since = list(pair.revisions.filter(version__gt=stale_version).order_by("version"))
    return {
        "pair": pair_payloads(pair.corpus, [pair])[0],
        "author": str(since[-1].author) if since else "",
        "time": date_format(timezone.localtime(since[-1].created_at), "DATETIME_FORMAT")
        if since
        else "",
        # Saving over a moved boundary would lose or double the text that crossed it.
        "canOverwrite": all(revision.action != Action.RECUT for revision in without_undone(since)),
    }


def dispute_payload(pair: SentencePair, first: Pair, second: Pair, *, has_draft: bool) -> Payload:
    """Both opinions, for a reviewer who starts from the first, or from their own draft."""
    opinions = [work_payload(pair.corpus, first), work_payload(pair.corpus, second)]
    return {
        **_pair(pair, work_payload(pair.corpus, pair.work) if has_draft else opinions[0]),
        "isProposal": False,
        "opinions": opinions,
        "overlay": overlay_payload(first, second),
    }


def overlay_payload(first: Pair, second: Pair) -> Payload:
    """Both sets of links on the phrases of the first, with those that only one has marked."""
    second = with_phrases(with_phrases(second, 0, first.source), 1, first.target)
    ours, theirs = set(first.links), set(second.links)
    kinds = {f"{s}-{t}": "first" if (s, t) in ours else "second" for s, t in ours ^ theirs}
    return {"work": plain_work_payload(first._replace(links=sorted(ours | theirs))), "kinds": kinds}


def plain_work_payload(work: Pair) -> Payload:
    """With plain LCS as its proposal, so that nothing the corpus has learned shows through."""
    links = lcs_links(work.source, work.target)
    return _work(work, Proposal(links, [1.0] * len(links), 0.0, []))


def _pair(pair: SentencePair, work: Payload) -> Payload:
    return {**standing_payload(pair), "id": pair.pk, "url": pair.get_absolute_url(), "work": work}


def _work(work: Pair, proposal: Proposal) -> Payload:
    return {
        "sides": [
            [
                {"text": phrase, "escaped": escape(phrase), "pieces": pieces(phrase)}
                for phrase in side
            ]
            for side in (work.source, work.target)
        ],
        "links": list(work.links),
        "proposal": {
            "links": proposal.links,
            "confidence": round(proposal.confidence, 3),
            "chances": {
                f"{source}-{target}": round(chance, 2)
                for (source, target), chance in [
                    *zip(proposal.links, proposal.link_confidence, strict=True),
                    *proposal.near_misses,
                ]
            },
        },
        "lcs": lcs_links(work.source, work.target),
    }
