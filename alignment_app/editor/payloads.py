"""What the editor's scripts are given about a pair. Positions here count from 0."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.formats import date_format

from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.model import Proposal
from alignment_app.proposals.confidence import assess_seen
from alignment_app.proposals.links import propose
from corpus_app.learning.arrays import Floats
from corpus_app.models import Corpus, Revision, SentencePair
from corpus_app.models.revisions import CUTS
from corpus_app.pairs.blindness import SeenPair, reading_in, shared_readings, shared_tags
from corpus_app.pairs.transitions import commands_for
from corpus_app.pairs.undo import without_undone
from corpus_app.text.brackets import escape
from corpus_app.text.edits import with_phrases
from corpus_app.text.languages import MANDARIN, TAIWANESE, Profiles
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import pieces

Payload = dict[str, Any]


def work_payload(corpus: Corpus, work: Pair, reading: str, tags: str) -> Payload:
    return _work(work, propose(corpus, [work])[0], corpus.profiles, reading, tags)


def pair_payloads(corpus: Corpus, pairs: Sequence[SentencePair], user: User) -> list[Payload]:
    """Each pair as the person may see it. One without links comes with the proposal's."""
    seen = [SeenPair(pair, user) for pair in pairs]
    payloads = []
    for each, (proposal, gaps) in zip(seen, assess_seen(corpus, seen), strict=True):
        work = each.work._replace(links=proposal.links) if each.stored.needs_proposal else each.work
        shown = _work(work, proposal, corpus.profiles, each.reading, each.tags)
        if each.stored.needs_proposal:
            shown["linkedByHand"] = [[], []]
        if gaps:
            shown["gaps"] = [_gaps(work.source, gaps.source), _gaps(work.target, gaps.target)]
        payloads.append(_pair(corpus, each, shown))
    return payloads


def version_payload(pair: SentencePair, revision: Revision) -> Payload:
    """The work of an earlier version, with a proposal's links if it had none."""
    (proposal,) = propose(pair.corpus, [revision.work])
    links = proposal.links if revision.links is None else revision.links
    work = revision.work._replace(links=links)
    return _work(
        work, proposal, pair.corpus.profiles, reading_in(revision, pair), revision.tags or ""
    )


def standing_payload(corpus: Corpus, pair: SentencePair, user: User) -> Payload:
    return _standing(corpus, SeenPair(pair, user))


def conflict_payload(pair: SentencePair, stale_version: int, user: User) -> Payload:
    """The version that stands, for someone whose write named an older one."""
    since = list(pair.revisions.filter(version__gt=stale_version).order_by("version"))
    is_hidden = bool(since) and since[-1] not in SeenPair(pair, user).revisions
    return {
        "pair": pair_payloads(pair.corpus, [pair], user)[0],
        # Whether the change was another person's blind opinion.
        "isHidden": is_hidden,
        "comment": since[-1].comment if since and not is_hidden else "",
        "author": str(since[-1].author) if since else "",
        "time": date_format(timezone.localtime(since[-1].created_at), "DATETIME_FORMAT")
        if since
        else "",
        # Saving over a moved boundary would lose or double the text that crossed it.
        "canOverwrite": all(revision.action not in CUTS for revision in without_undone(since)),
    }


def dispute_payload(
    pair: SentencePair, user: User, first: Revision, second: Revision, *, has_draft: bool
) -> Payload:
    """Both opinions, for a reviewer who starts from the first, or from their own draft."""
    one, other = ((opinion.source, reading_in(opinion, pair)) for opinion in (first, second))
    readings = shared_readings(pair, one, other)
    tags = (
        shared_tags(pair, second, first.tags or "", first.work),
        shared_tags(pair, first, second.tags or "", second.work),
    )
    opinions = list(
        map(partial(work_payload, pair.corpus), (first.work, second.work), readings, tags)
    )
    seen = SeenPair(pair, user)
    work = (
        work_payload(pair.corpus, seen.work, seen.reading, seen.tags) if has_draft else opinions[0]
    )
    return {
        **_pair(pair.corpus, seen, work),
        "isProposal": False,
        "opinions": opinions,
        "overlay": overlay_payload(first.work, second.work, pair.corpus.profiles),
    }


def overlay_payload(
    first: Pair, second: Pair, profiles: Profiles = (TAIWANESE, MANDARIN)
) -> Payload:
    """Both sets of links on the phrases of the first, with those that only one has marked."""
    second = with_phrases(with_phrases(second, 0, first.source), 1, first.target)
    ours, theirs = set(first.links), set(second.links)
    kinds = {f"{s}-{t}": "first" if (s, t) in ours else "second" for s, t in ours ^ theirs}
    both = first._replace(links=sorted(ours | theirs))
    return {"work": plain_work_payload(both, profiles), "kinds": kinds}


def plain_work_payload(work: Pair, profiles: Profiles = (TAIWANESE, MANDARIN)) -> Payload:
    """With plain LCS as its proposal, so that nothing the corpus has learned shows through."""
    links = lcs_links(work.source, work.target, profiles)
    return _work(work, Proposal(links, [1.0] * len(links), 0.0, []), profiles)


def _standing(corpus: Corpus, seen: SeenPair) -> Payload:
    return {
        "version": seen.pair.version,
        "state": seen.state,
        "stateLabel": str(seen.state.label),
        "isProposal": seen.stored.links is None,
        "isDoubtful": seen.pair.is_doubtful,
        "actions": commands_for(corpus, seen.pair, seen.user),
    }


def _pair(corpus: Corpus, seen: SeenPair, work: Payload) -> Payload:
    pair = seen.pair
    return {**_standing(corpus, seen), "id": pair.pk, "url": pair.get_absolute_url(), "work": work}


def _gaps(phrases: Phrases, probabilities: Floats) -> list[tuple[float, bool]]:
    """For each gap, the chance of a boundary, and whether there is one."""
    ends = set(accumulate(len(pieces(phrase)) for phrase in phrases))
    return [(round(chance, 3), n in ends) for n, chance in enumerate(probabilities.tolist(), 1)]


def _work(
    work: Pair, proposal: Proposal, profiles: Profiles, reading: str = "", tags: str = ""
) -> Payload:
    return {
        "sides": [
            [
                {"text": phrase, "escaped": escape(phrase), "pieces": pieces(phrase)}
                for phrase in side
            ]
            for side in (work.source, work.target)
        ],
        "links": list(work.links),
        "reading": reading,
        "tags": tags,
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
        "lcs": lcs_links(work.source, work.target, profiles),
    }
