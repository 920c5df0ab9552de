"""The order in which the models learn: the language with a treebank first, then the other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import MISSING
from corpus_app.learning.storage import Storable
from corpus_app.text.syntax.examples import Example, fits_of, word_key
from corpus_app.text.syntax.features import Vocabulary
from corpus_app.text.syntax.function_words import starter_vocabulary
from corpus_app.text.syntax.hmm import HiddenMarkovModel
from corpus_app.text.syntax.parser import Encode, Parse, Parser
from corpus_app.text.syntax.projection import Parallel, link_words, projected, usual_counterparts
from corpus_app.text.syntax.tagger import Tagger
from corpus_app.text.syntax.trees import TAGS, Tree

_EPOCHS_BEFORE_PROJECTION, _EPOCHS = 5, 8
_SURE = 0.8
# The encoder must read each of these, which costs far more than tagging it.
_MOST_PROJECTED_TREES = 2000


class Material(NamedTuple):
    """All that the models learn from."""

    languages: tuple[str, str]
    # People's analyses, in either language.
    examples: list[Example]
    # By side: the tags that word lists allow a word, joined by spaces.
    listed: Sequence[Mapping[str, str]]
    # The side whose analyses are carried over to the other.
    teacher: int
    # The other side's sentences. The words of their translations may lack tags.
    parallels: list[Parallel]


@dataclass
class Taggers(Storable):
    default: Tagger
    textbook: tuple[HiddenMarkovModel, ...]  # by side

    @classmethod
    def train(cls, material: Material) -> Self:
        vocabularies = [_vocabulary(material, side) for side in (0, 1)]
        examples, learner = list(material.examples), 1 - material.teacher
        if material.parallels:
            first = Tagger.train(examples, tuple(vocabularies))
            linked = link_words(_languages(material), _tagged(material, first))
            own = vocabularies[learner]
            counterparts = {**usual_counterparts(linked), **own.counterparts}
            vocabularies[learner] = own._replace(counterparts=counterparts)
            examples += projected(learner, linked, own.listed)
        by_side = ([e for e in examples if e.side == side] for side in (0, 1))
        return cls(
            Tagger.train(examples, tuple(vocabularies)),
            # With nothing of its own, a language is tagged as if it were the other.
            tuple(HiddenMarkovModel.train(own or examples) for own in by_side),
        )


def train_parser(material: Material, tagger: Tagger, encode: Encode) -> Parser:
    examples, vocabularies, learner = material.examples, tagger.vocabularies, 1 - material.teacher
    if not material.parallels:
        return Parser.train(examples, vocabularies, encode, _EPOCHS_BEFORE_PROJECTION + _EPOCHS)
    first = Parser.train(examples, vocabularies, encode, _EPOCHS_BEFORE_PROJECTION)
    linked = link_words(_languages(material), _tagged(material, tagger))[:_MOST_PROJECTED_TREES]
    unparsed = [n for n, own in enumerate(linked) if not own.translation.heads]
    parses = first.parse(material.teacher, [_keys(linked[n].translation) for n in unparsed], encode)
    for n, (_, heads, relations, _) in zip(unparsed, parses, strict=True):
        tree = linked[n].translation._replace(heads=heads, relations=relations)
        linked[n] = linked[n]._replace(translation=tree)
    hinted = projected(learner, linked, vocabularies[learner].listed)
    checked = map(_checked, hinted, first.parse_with_hints(hinted, encode))
    return Parser.train([*examples, *checked], vocabularies, encode, _EPOCHS, first)


def _checked(example: Example, parse: Parse) -> Example:
    """Keeps the projected arcs that the parser accepts, and adds those that it is sure of.

    Translations are free and links are noisy, so projected arcs alone would make it worse.
    """
    heads, relations = [MISSING] * len(example.words), [""] * len(example.words)
    for word, head in enumerate(parse.heads):
        if head == example.heads[word]:
            heads[word], relations[word] = head, example.relations[word]
        elif parse.chances[word] > _SURE:
            heads[word], relations[word] = head, parse.relations[word]
    return example._replace(heads=heads, relations=relations)


def _vocabulary(material: Material, side: int) -> Vocabulary:
    starter = starter_vocabulary(material.languages[side])
    return starter._replace(listed={**material.listed[side], **starter.listed})


def _languages(material: Material) -> tuple[str, str]:
    return material.languages[1 - material.teacher], material.languages[material.teacher]


def _keys(tree: Tree) -> list[str]:
    return list(map(word_key, tree.words))


def _tagged(material: Material, tagger: Tagger) -> list[Parallel]:
    """With a tag on every word of each translation."""
    trees = [parallel.translation for parallel in material.parallels]
    fits = np.concatenate([fits_of(tree.tags) for tree in trees])
    best = iter(tagger.probabilities(material.teacher, list(map(_keys, trees)), fits).argmax(1))
    return [
        parallel._replace(translation=tree._replace(tags=[TAGS[next(best)] for _ in tree.words]))
        for parallel, tree in zip(material.parallels, trees, strict=True)
    ]
