"""A sentence as the tagger takes it: words that cover every unit, with any given tags."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpus_app.formats.records import Spacing
from corpus_app.models import Audience, Corpus
from corpus_app.syntax.treebanks import given_trees
from corpus_app.text.phrases import running_text, without_spacing
from corpus_app.text.readings.matching import syllable_spans
from corpus_app.text.syntax.examples import word_key
from corpus_app.text.syntax.given import TaggedSpan, laid_over, tagged_spans
from corpus_app.text.syntax.trees import Tree
from corpus_app.text.units import unit_count, unit_spans, units
from corpus_app.text.words import LayerWord
from corpus_app.words.layer import Sentence, words_of


class Words(NamedTuple):
    """Unlike the word layer's, these include punctuation."""

    words: list[LayerWord]
    # What people have given. Its words are keys, and a tag that nobody has given is empty.
    tree: Tree


def given_analyses(
    corpus: Corpus, side: int, sentences: Sequence[Sentence], tags: Sequence[str]
) -> list[Words]:
    """`tags` are those of each sentence's pair. They stand over a treebank's, and so do words."""
    trees, found = given_trees(corpus, side), []
    layers = words_of(corpus, side, sentences, Audience.MEMBERS)
    for sentence, layer, own in zip(sentences, layers, tags, strict=True):
        text = " ".join(sentence.phrases)
        tree = trees.get(without_spacing(sentence.phrases)) if trees else None
        in_tree = _spans_of(tree, text) if tree else []
        given = tagged_spans(own, side, sentence.phrases)
        cut = [span._replace(tag=span.tag or "_") for span in in_tree]
        given = laid_over(cut, given) if cut else given
        words = list(_words(text, layer, given, _boundaries(sentence)))
        by_start = {span.start: span.tag.strip("_") for span in given}
        known = Tree([word_key(w.han) for w in words], [by_start.get(w.start, "") for w in words])
        if tree and [word[:2] for word in words] == [span[:2] for span in in_tree]:
            known = known._replace(heads=tree.heads, relations=tree.relations)
        found.append(Words(words, known))
    return found


def shown(word: LayerWord) -> str:
    """Without the space of a phrase boundary that falls inside it."""
    return running_text(word.written.split()) if " " in word.written else word.written


def _spans_of(tree: Tree, text: str) -> list[TaggedSpan]:
    """None of them, if the treebank cuts a word inside a unit."""
    own = [units(word) for word in tree.words]
    if not all(own) or [unit for word in own for unit in word] != units(text):
        return []
    bounds = pairwise(accumulate(map(len, own), initial=0))
    return [TaggedSpan(*span, tag) for span, tag in zip(bounds, tree.tags, strict=True)]


def _boundaries(sentence: Sentence) -> set[int]:
    """The units at which people have begun a phrase, and so a word."""
    is_by_people = sentence.spacing != Spacing.AUTOMATIC
    return set(accumulate(map(unit_count, sentence.phrases))) if is_by_people else set()


def _words(
    text: str, layer: list[LayerWord], given: list[TaggedSpan], boundaries: set[int]
) -> Iterator[LayerWord]:
    spans = unit_spans(text)
    # For each unit, the start of its word in the layer, and of its given word.
    in_layer = list(range(len(spans)))
    in_given: dict[int, int] = {}
    neutral: set[int] = set()
    for word in layer:
        in_layer[word.start : word.end] = [word.start] * (word.end - word.start)
        if "--" in word.reading[1:]:
            # A syllable in the neutral tone begins a word of its own, as 矣 in tsia̍h-pn̄g--ah does.
            neutral.update(_neutral_places(word))
    for span in given:
        in_given |= dict.fromkeys(range(span.start, span.end), span.start)
    whole = {word.start: word for word in layer}

    def owner(place: int) -> int:
        return -1 - in_given[place] if place in in_given else in_layer[place]

    owners = list(map(owner, range(len(spans)))) if given else in_layer
    cuts = [
        place
        for place, own in enumerate(owners)
        if not place
        or own != owners[place - 1]
        or (place in neutral and own >= 0)
        or (place in boundaries and own in whole and whole[own].is_proposed)
    ]
    for start, end in pairwise([*cuts, len(spans)]):
        if start in whole and whole[start].end == end:
            yield whole[start]
            continue
        written = text[spans[start][0] : spans[end - 1][1]]
        parts = [
            _part(whole.get(in_layer[n]), n, text[slice(*spans[n])]) for n in range(start, end)
        ]
        yield LayerWord(
            *(start, end, written, "-".join(filter(None, (part.reading for part in parts)))),
            tuple(part.counts[0] for part in parts),
            running_text([part.han for part in parts]),
            any(part.is_proposed for part in parts),
            min(part.confidence for part in parts),
        )


def _neutral_places(word: LayerWord) -> Iterator[int]:
    starts = [start for start, _ in syllable_spans(word.reading)]
    for place, done in enumerate(accumulate(word.counts[:-1]), word.start + 1):
        if done < len(starts) and word.reading.endswith("--", 0, starts[done]):
            yield place


def _part(word: LayerWord | None, place: int, unit: str) -> LayerWord:
    """One unit of a word, with its share of the reading."""
    if word is None:
        return LayerWord(place, place + 1, unit, "", (0,), unit, False, 1.0)
    offset, characters = place - word.start, units(word.han)
    own = syllable_spans(word.reading)[sum(word.counts[:offset]) : sum(word.counts[: offset + 1])]
    return word._replace(
        reading=word.reading[own[0][0] : own[-1][1]] if own else "",
        counts=(len(own),),
        han=characters[offset] if len(characters) == len(word.counts) else unit,
    )
