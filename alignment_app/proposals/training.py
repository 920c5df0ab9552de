"""Retraining a corpus's spacer and aligner, and refreshing what is derived from them."""

from django.db import transaction
from django.db.models import Max

from alignment_app.aligner.model import Aligner
from alignment_app.models import PossibleMistake
from alignment_app.proposals import differences
from alignment_app.proposals.confidence import combined, spacing_confidences
from alignment_app.proposals.links import aligners
from alignment_app.proposals.preparing import has_romanized, in_one_script, with_encoder
from corpus_app.db.bulk import batches, update_column
from corpus_app.formats.records import shared
from corpus_app.glossary.terms import term_pairs
from corpus_app.learning.glossary import Glossary
from corpus_app.models import Corpus, ReferencePair, SentencePair, State
from corpus_app.text.pairs import Pair
from corpus_app.training import spacer, vectors
from corpus_app.words.training import retrain_converter

_MISTAKES_KEPT = 200


def retrain(corpus: Corpus) -> None:
    """Does little when the corpus has not changed since the last time."""
    respaced = spacer.retrain(corpus)
    # Read before the pairs, so that no correction is missed by both training and the recent ones.
    newest_revisions = dict(corpus.revisions.values_list("pair").annotate(Max("pk")))
    reviewed: dict[tuple[int, int], Pair] = {}
    unreviewed: dict[tuple[int, int], Pair] = {}
    rows = SentencePair.objects.of(corpus).usable().written_by_people()
    columns = "pk", "state", "version", "confidence", "source", "target", "links"
    for pk, state, version, confidence, source, target, links in rows.values_list(
        *columns
    ).iterator():
        source, target = shared(source), shared(target)
        if state == State.REVIEWED:
            reviewed[pk, version] = Pair(source, target, links or ())
        else:
            unreviewed[pk, confidence] = Pair(source, target)
    # Of two reviews that disagree, the aligner follows the later.
    reviewed = dict(sorted(reviewed.items(), key=lambda item: newest_revisions.get(item[0][0], 0)))
    written, confirmed = list(unreviewed.values()), list(reviewed.values())
    unlinked, linked = _reference(corpus)
    if has_romanized(corpus, written + confirmed + unlinked + linked):
        retrain_converter(corpus)
    unlinked, linked = in_one_script(corpus, unlinked), in_one_script(corpus, linked)
    texts, answers = in_one_script(corpus, written), in_one_script(corpus, confirmed)
    listed = in_one_script(corpus, [Pair([s], [t]) for s, t in term_pairs(corpus)])
    terms = [(pair.source[0], pair.target[0]) for pair in listed]
    record = aligners.update(
        corpus,
        (corpus.languages, texts, answers, unlinked, linked, terms, vectors.stamp(corpus)),
        # Reference text goes first, so that the corpus's own reviews overrule its links.
        lambda: Aligner.train(
            corpus.languages,
            unlinked + texts,
            linked + with_encoder(corpus, confirmed, answers),
            terms,
        ),
        {
            "last_revision": max(newest_revisions.values(), default=0),
            "reviewed": len(answers),
            "unreviewed": len(texts),
        },
    )
    if respaced or not record.facts.get("is_applied"):
        queued = dict(zip(unreviewed, with_encoder(corpus, written, texts), strict=True))
        _score_queue(aligners.load(record), queued, spacing_confidences(corpus, respaced))
        checked = dict(zip(reviewed, with_encoder(corpus, confirmed, answers), strict=True))
        _list_mistakes(corpus, aligners.load(record), checked, terms)
        aligners.add_facts(record, is_applied=True)
    differences.refresh(corpus)


def _reference(corpus: Corpus) -> tuple[list[Pair], list[Pair]]:
    """The reference pairs that came without links, and those that came with them."""
    unlinked: list[Pair] = []
    linked: list[Pair] = []
    rows = ReferencePair.objects.of(corpus).exclude(source="").exclude(target="")
    for source, target, links in rows.values_list("source", "target", "links").iterator():
        pair = Pair(shared(source), shared(target), links or ())
        (unlinked if links is None else linked).append(pair)
    return unlinked, linked


def _score_queue(
    aligner: Aligner, pairs: dict[tuple[int, int], Pair], spacing: dict[int, float]
) -> None:
    """`pairs` is keyed by id and stored confidence, so that only changes are written.

    Doubtful pairings have a queue of their own, so a pair's score still holds once it is pinned.
    """
    for batch in batches(pairs.items(), 20_000):
        proposals = aligner.propose([pair for _, pair in batch])
        scores = (
            round(1000 * combined(spacing.get(pk, 1.0), proposal.confidence))
            for ((pk, _), _), proposal in zip(batch, proposals, strict=True)
        )
        changed = [
            (new, pk) for ((pk, old), _), new in zip(batch, scores, strict=True) if new != old
        ]
        update_column(SentencePair, "confidence", changed)


def _list_mistakes(
    corpus: Corpus, aligner: Aligner, pairs: dict[tuple[int, int], Pair], terms: Glossary
) -> None:
    """`pairs` is keyed by id and version."""
    keys = list(pairs)
    mistakes = [
        PossibleMistake(
            corpus=corpus,
            pair_id=keys[doubt.position][0],
            version=keys[doubt.position][1],
            score=doubt.score,
            links=doubt.suggested,
        )
        for doubt in aligner.doubts(list(pairs.values()), terms)[:_MISTAKES_KEPT]
    ]
    with transaction.atomic():
        PossibleMistake.objects.filter(corpus=corpus).delete()
        PossibleMistake.objects.bulk_create(mistakes)
