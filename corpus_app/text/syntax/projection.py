"""Carrying tags and trees over the links, to a language that has no treebank.

A tag is taken from a word's counterpart in its sentence, and from its counterparts everywhere
(Yarowsky, Ngai and Wicentowski, 2001). An arc is taken where both its ends have one (Hwa and
others, 2005). The rest stays unknown, for the models to fill in.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from corpus_app.learning.alignment.batches import EncodedPairs
from corpus_app.learning.alignment.lexicon import Lexicon
from corpus_app.learning.arrays import MISSING, Floats
from corpus_app.text.pairs import Pair
from corpus_app.text.syntax.examples import Example, Origin, word_key
from corpus_app.text.syntax.trees import TAG_IDS, TAGS, Tree
from corpus_app.text.units import is_punctuation, unit_count, units

_LINKED = 0.5
# What is left of the odds of a word link across phrase links, or of a tag that word lists deny.
_OUTSIDE_LINKS = _OUTSIDE_LISTS = 0.02
# Every tag gets these counts, since links and translations mislead: for a word, and for each of
# its uses without a counterpart.
_ADDED_COUNT, _COUNT_IF_UNLINKED = 0.5, 0.05
_PART, _PUNCT, _INTJ = (TAG_IDS[tag] for tag in ("PART", "PUNCT", "INTJ"))


class Parallel(NamedTuple):
    """A sentence beside its analysed translation."""

    pair: Pair  # the sentence is its source
    words: Sequence[str]  # of the source, punctuation included, with all its units
    are_words_given: bool
    translation: Tree


class Linked(NamedTuple):
    words: list[str]  # keys
    # For each word, the index of its counterpart in the translation, or MISSING.
    counterparts: list[int]
    translation: Tree


def link_words(languages: Sequence[str], parallels: Sequence[Parallel]) -> list[Linked]:
    """Within the pair's phrase links, where it has any. Overlong sentences are left out."""
    pairs = [each.pair for each in parallels]
    lexicon = Lexicon.train(languages, pairs)
    text = EncodedPairs(pairs, languages, lexicon.ids)
    found = {}
    for batch in text.batches(text.alignable()):
        bias = np.ones(batch.likeness.shape, np.float32)
        for place, number in enumerate(batch.pairs.tolist()):
            if links := pairs[number].links:
                table = np.full([len(side) for side in pairs[number][:2]], _OUTSIDE_LINKS)
                table[*zip(*links, strict=True)] = 1
                source, target = (side.phrase_of[:, place] for side in (batch.source, batch.target))
                bias[:, :, place] = table.take(source, 0, mode="clip").take(target, 1, mode="clip")
        forward, backward = lexicon.align(batch, bias)
        posterior = (forward.posterior + backward.posterior) / 2
        for place, number in enumerate(batch.pairs.tolist()):
            found[number] = _linked(parallels[number], posterior[:, :, place])
    return [found[number] for number in sorted(found)]


def usual_counterparts(sentences: Sequence[Linked]) -> dict[str, str]:
    """The translation that a word has in over a third of its uses."""
    uses = Counter(word for sentence in sentences for word in sentence.words)
    met = Counter((word, word_key(other)) for word, other, _ in _links(sentences))
    usual = {word: other for (word, other), n in met.most_common()[::-1] if 3 * n > uses[word] > 1}
    return {word: other for word, other in usual.items() if word != other}


def projected(side: int, sentences: Sequence[Linked], listed: Mapping[str, str]) -> list[Example]:
    """`listed` has the tags that word lists allow a word, joined by spaces."""
    habits = _habits(sentences)
    allowed = {tags: np.isin(TAGS, tags.split()) for tags in set(listed.values())}
    for word in habits.keys() & listed.keys():
        habits[word] *= np.where(allowed[listed[word]], 1, _OUTSIDE_LISTS)
    examples = []
    for words, counterparts, translation in sentences:
        fits = np.array([habits[word] for word in words], np.float32)
        for row, word, other in zip(fits, words, counterparts, strict=True):
            if other != MISSING and not is_punctuation(word):
                tag = TAG_IDS[translation.tags[other]]
                row[tag] += (
                    _OUTSIDE_LISTS if word in listed and not allowed[listed[word]][tag] else 1
                )
        fits /= fits.max(axis=1, keepdims=True)
        arcs = _arcs(counterparts, translation)
        examples.append(Example(side, words, fits + 1e-4, Origin.PROJECTED, *arcs))
    return examples


def _linked(parallel: Parallel, posterior: Floats) -> Linked:
    """`posterior` is (source units, target units), or larger."""
    own = [units(word) or [word] for word in parallel.words]
    flat = [unit for word in own for unit in word]
    ends = list(accumulate(unit_count(word) or 1 for word in parallel.translation.words))
    scores = np.add.reduceat(posterior[: len(flat), : ends[-1]], [0, *ends[:-1]], axis=1)
    cuts = set(accumulate(map(len, own), initial=0))
    if not parallel.are_words_given:
        # A segmenter guessed the words, and the translation's words know better.
        best = np.where(scores.max(1) > _LINKED, scores.argmax(1), MISSING).tolist()
        for place, (left, right) in enumerate(pairwise(best), 1):
            if left == right != MISSING and not is_punctuation(flat[place]):
                if flat[place - 1] + flat[place] in parallel.translation.words[left]:
                    cuts.discard(place)
            elif left != right and MISSING not in (left, right):
                cuts.add(place)
    spans = list(pairwise(sorted(cuts)))
    by_word = np.array([scores[start:end].sum(0) / (end - start) ** 0.5 for start, end in spans])
    counterparts = np.where(by_word.max(1) > _LINKED, by_word.argmax(1), MISSING)
    words = [word_key("".join(flat[start:end])) for start, end in spans]
    return Linked(words, counterparts.tolist(), parallel.translation)


def _links(sentences: Sequence[Linked]) -> Iterator[tuple[str, str, str]]:
    """Each linked word with its counterpart and that one's tag."""
    for words, counterparts, translation in sentences:
        for word, other in zip(words, counterparts, strict=True):
            if other != MISSING:
                yield word, translation.words[other], translation.tags[other]


def _habits(sentences: Sequence[Linked]) -> dict[str, Floats]:
    """For each word, how much each tag (tags,) is supported over all its uses."""
    counts: dict[str, Floats] = defaultdict(lambda: np.zeros(len(TAGS)))
    for word, _, tag in _links(sentences):
        counts[word][TAG_IDS[tag]] += 1
    for words, counterparts, _ in sentences:
        is_edge = [True, *map(is_punctuation, words), True]
        for place, (word, other) in enumerate(zip(words, counterparts, strict=True)):
            counts[word] += _COUNT_IF_UNLINKED * (other == MISSING)
            # What a translation drops at the end of a clause is a particle, or an interjection.
            if other == MISSING and is_edge[place + 2] and len(word) == 1:
                counts[word][_INTJ if is_edge[place] else _PART] += 1
    for word, own in counts.items():
        own += _ADDED_COUNT
        own[_PUNCT] = 0
        if is_punctuation(word):
            own[:] = np.arange(len(TAGS)) == _PUNCT
    return {word: own / own.max() for word, own in counts.items()}


def _arcs(counterparts: list[int], translation: Tree) -> tuple[list[int], list[str]]:
    """Of several words with one counterpart, the first stands for it."""
    if not translation.heads:
        return [], []
    own = {other + 1: word for word, other in reversed(list(enumerate(counterparts, 1)))}
    own[0] = 0
    heads, relations = [MISSING] * len(counterparts), [""] * len(counterparts)
    for dependent, head in enumerate(translation.heads, 1):
        if dependent in own and head in own:
            heads[own[dependent] - 1] = own[head]
            relations[own[dependent] - 1] = translation.relations[dependent - 1]
    return heads, relations
