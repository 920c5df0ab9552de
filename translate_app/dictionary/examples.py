"""Corpus sentences that show a phrase and its translation, with the two marked."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from corpus_app.glossary.terms import terms_for
from corpus_app.models import Audience, Corpus, Glossary, PhraseLink, SentencePair
from corpus_app.models.links import link_fields
from corpus_app.text.languages import Profile, Profiles
from corpus_app.text.pairs import GAP, Pair, entry_key, groups, key_of_spaced, phrase_key
from corpus_app.text.phrases import Phrases
from corpus_app.text.search import find, fold
from translate_app.dictionary.keys import KEY_COLUMNS
from translate_app.dictionary.uses import Uses
from translate_app.models import EntryKind
from translate_app.translator.data import teaching_pairs

_SHOWN = 3
_PAIRS_TO_CHOOSE_FROM = 300


class Example(NamedTuple):
    pair: SentencePair
    # (phrase, is marked), in the direction that is being looked at.
    source: list[tuple[str, bool]]
    target: list[tuple[str, bool]]


def links_behind(
    corpus: Corpus, side: int, key: str, translation: str, audience: Audience
) -> QuerySet[PhraseLink]:
    """The links of one translation of an entry. An empty translation is no counterpart."""
    keys = {KEY_COLUMNS[side]: key, KEY_COLUMNS[1 - side]: translation}
    # The order of the index, so that the first few of a common entry come at once.
    links = PhraseLink.objects.of(corpus).filter(**keys).order_by("document_id")
    if audience is Audience.MEMBERS:
        return links
    return links.filter(document__in=corpus.documents.visible_to(audience))


def linked_examples(corpus: Corpus, links: Iterable[PhraseLink], side: int) -> list[Example]:
    by_pair = {link.pair_id: (link.source_key, link.target_key) for link in links}
    examples = []
    for pair in SentencePair.objects.filter(pk__in=by_pair).order_by("position"):
        marked = _linked_positions(pair.work, by_pair[pair.pk], corpus.profiles)
        examples.append(_example(pair, side, marked[side], marked[1 - side]))
    return examples


def examples_of(uses: Uses, key: str, sense: str, most: int) -> list[Example]:
    """Pairs in which an entry has this translation, with the linked phrases marked."""
    links = uses.links_of(key, sense)[:most]
    if uses.kind == EntryKind.WORDS:
        links = PhraseLink.objects.filter(pk__in=list(links.values_list("link", flat=True)))
    return linked_examples(uses.corpus, links, uses.side)


def sentences_behind(corpus: Corpus, side: int, source: str, target: str) -> list[Example]:
    """Pairs that support a piece of a translation, as far as the corpus's reader may see them."""
    profiles = corpus.profiles[side], corpus.profiles[1 - side]
    key, translation = map(key_of_spaced, (source, target), profiles)
    links = links_behind(corpus, side, key, translation, corpus.audience)
    if examples := linked_examples(corpus, links[:_SHOWN], side):
        return examples
    # The translator also uses pieces that are shorter or longer than any entry.
    keys = list(map(fold, (source, target), profiles))
    pairs = teaching_pairs(corpus, corpus.audience).filter(
        source_search__contains=keys[side], target_search__contains=keys[1 - side]
    )
    for pair in pairs[:_SHOWN]:
        own, other = map(_holding, (pair.work.turned() if side else pair.work)[:2], keys, profiles)
        examples.append(_example(pair, side, own, other))
    return examples


def glossaries_behind(corpus: Corpus, side: int, source: str, target: str) -> list[Glossary]:
    """The outside glossaries that give this translation, of those that the reader may see."""
    terms = terms_for(corpus, side, source, corpus.audience)
    key = fold(target, corpus.profiles[1 - side])
    matching = terms.filter(**{("target_search", "source_search")[side]: key})
    return list(dict.fromkeys(term.glossary for term in matching))


def sentences_to_try(corpus: Corpus, side: int) -> list[str]:
    """A few short reviewed sentences, chosen to show different kinds of link."""
    pairs = teaching_pairs(corpus, corpus.audience).reviewed()[:_PAIRS_TO_CHOOSE_FROM]
    short = [pair for pair in pairs.works() if 4 <= len(pair.source) <= 6 and pair.target]

    def keys(pair: Pair) -> list[str]:
        return [link.source_key for link in link_fields(pair, corpus.profiles)]

    kinds = [
        short,
        [pair for pair in short if any(GAP in key for key in keys(pair))],
        [pair for pair in short if pair.source[-1] in "？?" and any(" " in k for k in keys(pair))],
        short[len(short) // 2 :],
    ]
    firsts = (kind[0] for kind in kinds if kind)
    join = corpus.profiles[side].join
    return list(dict.fromkeys(join(pair.target if side else pair.source) for pair in firsts))


def _linked_positions(
    pair: Pair, keys: tuple[str, str], profiles: Profiles
) -> tuple[set[int], set[int]]:
    """On each side, the phrases of the links that have these keys."""
    sides = pair.source, pair.target
    found: tuple[set[int], set[int]] = set(), set()
    for group in groups(pair.links):
        if tuple(map(entry_key, sides, group, profiles)) == keys:
            found[0].update(group.source)
            found[1].update(group.target)
    if not all(keys):
        side = 0 if keys[0] else 1
        linked = {link[side] for link in pair.links}
        found[side].update(
            position
            for position, phrase in enumerate(sides[side])
            if position not in linked and phrase_key(phrase, profiles[side]) == keys[side]
        )
    return found


def _holding(phrases: Phrases, key: str, profile: Profile) -> set[int]:
    """The phrases that the first occurrence of a search key touches."""
    return {position for span in find(phrases, key, profile)[:1] for position in span.positions}


def _example(pair: SentencePair, side: int, own: set[int], other: set[int]) -> Example:
    source, target, _ = pair.work.turned() if side else pair.work
    return Example(
        pair,
        [(phrase, position in own) for position, phrase in enumerate(source)],
        [(phrase, position in other) for position, phrase in enumerate(target)],
    )
