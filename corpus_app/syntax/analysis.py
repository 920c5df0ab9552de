"""Proposing the tags and trees that people have not given."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, Self

import numpy as np
from django.contrib.auth.models import User

from corpus_app.learning import encoder
from corpus_app.learning.arrays import bounds_of
from corpus_app.models import Corpus, SentencePair
from corpus_app.pairs.blindness import SeenPair
from corpus_app.syntax.training import parsers, taggers, train_parser_of, train_tagger
from corpus_app.syntax.words import given_analyses
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.syntax.examples import fits_of
from corpus_app.text.syntax.learning import Taggers
from corpus_app.text.syntax.parser import Parser
from corpus_app.text.syntax.trees import TAGS, Tree
from corpus_app.text.words import LayerWord
from corpus_app.training.vectors import vectors_of
from corpus_app.words.layer import Sentence
from corpus_app.words.training import retrain as retrain_words

Method = Literal["crf", "hmm"]


class Analysis(NamedTuple):
    words: Sequence[LayerWord]
    # Its words are keys. Without a tagger, a tag that nobody has given is empty.
    tree: Tree
    given: Tree
    confidences: Sequence[float]  # of the tags


class Analyser(NamedTuple):
    """A corpus's models, which learn from private text too, and so are for members alone."""

    corpus: Corpus
    taggers: Taggers | None
    parser: Parser | None = None
    method: Method = "crf"

    @classmethod
    def current(cls, corpus: Corpus, *, parses: bool = False) -> Self:
        """With the models as they are. Parsing loads the encoder, which takes some seconds."""
        tagger = taggers.current(corpus)
        can_parse = parses and tagger and corpus.encoder and encoder.is_installed()
        parser = parsers.current(corpus) if can_parse else None
        return cls(corpus, tagger and tagger.model, parser and parser.model)

    @classmethod
    def trained(cls, corpus: Corpus, method: Method = "crf") -> Self:
        """For commands, which train first if need be."""
        retrain_words(corpus)
        if not (tagger := train_tagger(corpus)):
            raise InputError("There are no tags to learn from. Import a treebank first.")
        return cls(corpus, tagger, train_parser_of(corpus) if method == "crf" else None, method)

    def analyse(
        self, side: int, sentences: Sequence[Sentence], tags: Sequence[str] = ()
    ) -> list[Analysis]:
        """`tags` are those that people have given to each sentence's pair."""
        given = given_analyses(self.corpus, side, sentences, tags or [""] * len(sentences))
        completed = self.complete(side, [own.tree for own in given])
        return [
            Analysis(words, tree, known, confidences)
            for (words, known), (tree, confidences) in zip(given, completed, strict=True)
        ]

    def complete(self, side: int, trees: Sequence[Tree]) -> list[tuple[Tree, list[float]]]:
        """Each tree, whose words are keys, with what it lacks filled in, and its tags' chances."""
        if not self.taggers or not any(tree.words for tree in trees):
            return [(tree, [1.0] * len(tree.words)) for tree in trees]
        sentences, trees = [tree.words for tree in trees], list(trees)
        bounds = bounds_of(list(map(len, sentences))).tolist()
        fits = fits_of([tag for tree in trees for tag in tree.tags])
        if self.method == "hmm":
            model = self.taggers.textbook[side]
            chances = fits_of([tag for words in sentences for tag in model.tag(words)])
        else:
            chances = self.taggers.default.probabilities(side, sentences, fits)
        if self.parser:
            wanted = [n for n, t in enumerate(trees) if t.words and not (t.heads and all(t.tags))]
            encode = partial(vectors_of, self.corpus)
            parses = self.parser.parse(side, [sentences[n] for n in wanted], encode)
            for n, (tags, heads, relations, _) in zip(wanted, parses, strict=True):
                # The two taggers err in different places, so together they beat either.
                chances[bounds[n] : bounds[n + 1]] *= tags + 1e-6
                if not trees[n].heads:
                    trees[n] = trees[n]._replace(heads=heads, relations=relations)
        chances = (chances + 1e-20) * fits
        names = np.array(TAGS)[chances.argmax(1)].tolist()
        sureness = (chances.max(1) / chances.sum(1)).tolist()
        return [
            (tree._replace(tags=names[start:end]), sureness[start:end])
            for tree, start, end in zip(trees, bounds, bounds[1:], strict=False)
        ]


def analyse_pair(pair: SentencePair, user: User) -> list[Analysis]:
    """Both its sides, as the person may see them."""
    seen, analyser = SeenPair(pair, user), Analyser.current(pair.corpus, parses=True)
    return analyse_work(analyser, pair, seen.work, seen.reading, seen.tags)


def analyse_work(
    analyser: Analyser, pair: SentencePair, work: Pair, reading: str, tags: str
) -> list[Analysis]:
    """Both sides of a version of the pair, which need not be saved."""
    source, target = Sentence.both(pair, work, reading)
    return analyser.analyse(0, [source], [tags]) + analyser.analyse(1, [target], [tags])
