"""What the editor shows around a pair: its neighbours, and its phrases elsewhere."""

from typing import NamedTuple

from django.db.models import Count, Max

from corpus_app.db.compiled import compiled
from corpus_app.models import PairQuerySet, PhraseLink, SentencePair
from corpus_app.text.languages import Profile
from corpus_app.text.pairs import Pair, entry_key, entry_label, groups, phrase_key
from corpus_app.text.phrases import Phrases
from corpus_app.text.units import is_punctuation

# On each side: always this many neighbours, and more while they are in the pair's paragraph.
_FEWEST_NEIGHBOURS = 2
_MOST_NEIGHBOURS = 8
_USES_SHOWN = 6


class Use(NamedTuple):
    """One way in which a phrase was linked in other reviewed pairs."""

    label: str
    counterpart: str
    times: int
    example_id: int
    # Each side of the example as (phrase, whether it is part of this use).
    example: list[list[tuple[str, bool]]]


def neighbours(pair: SentencePair) -> list[SentencePair]:
    """The pair among the sentences around it, in order."""
    before, after = (
        [
            other
            for distance, other in enumerate(
                _nearest(is_after, corpus=pair.corpus_id, position=pair.position)
            )
            if other.document_id == pair.document_id
            and (distance < _FEWEST_NEIGHBOURS or other.paragraph_id == pair.paragraph_id)
        ]
        for is_after in (False, True)
    )
    return [*reversed(before), pair, *after]


@compiled
def _nearest(is_after: bool, *, corpus: int, position: int) -> PairQuerySet:
    pairs = SentencePair.objects.filter(corpus=corpus).standing().order_by("position")
    pairs = pairs.only("source", "target", "state", "paragraph", "document")
    if is_after:
        return pairs.filter(position__gt=position)[:_MOST_NEIGHBOURS]
    return pairs.filter(position__lt=position).reverse()[:_MOST_NEIGHBOURS]


def uses_elsewhere(pair: SentencePair, work: Pair, side: int, position: int) -> list[Use]:
    """How a phrase on screen was linked in other pairs, alone and with the rest of its group."""
    own, other = ("target_key", "source_key") if side else ("source_key", "target_key")
    phrases = (work.source, work.target)[side]
    if position >= len(phrases) or is_punctuation(phrases[position]):
        return []
    profiles = pair.corpus.profiles
    keys = {phrase_key(phrases[position], profiles[side])}
    keys |= {
        entry_key(phrases, group[side], profiles[side])
        for group in groups(work.links)
        if position in group[side]
    }
    links = PhraseLink.objects.of(pair.corpus).filter(**{f"{own}__in": keys})
    counted = links.exclude(pk__in=pair.phrase_links.all()).values(own, other)
    commonest = list(
        counted.annotate(times=Count("*"), newest=Max("pk")).order_by("-times", other)[:_USES_SHOWN]
    )
    examples = PhraseLink.objects.select_related("pair").in_bulk(
        [row["newest"] for row in commonest]
    )
    return [
        Use(
            entry_label(link.spellings[side]),
            entry_label(link.spellings[1 - side]),
            row["times"],
            link.pair_id,
            [
                _marked(link.pair.source, link.source_key, profiles[0]),
                _marked(link.pair.target, link.target_key, profiles[1]),
            ],
        )
        for row in commonest
        if (link := examples.get(row["newest"]))
    ]


def _marked(phrases: Phrases, key: str, profile: Profile) -> list[tuple[str, bool]]:
    return [(phrase, phrase_key(phrase, profile) in key.split()) for phrase in phrases]
