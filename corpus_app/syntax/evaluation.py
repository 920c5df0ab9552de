"""Scoring the tagger and the parser against people's analyses that they have not learned from."""

import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from corpus_app.models import Corpus
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.training import can_parse, material_of, trees_in_han
from corpus_app.syntax.treebanks import given_trees
from corpus_app.text.syntax.learning import Taggers, train_parser
from corpus_app.text.syntax.scores import TreeScores, tag_accuracy, tree_scores
from corpus_app.text.syntax.trees import Tree
from corpus_app.training.vectors import vectors_of

_HELD_OUT_SHARE = 10


class SyntaxScores(NamedTuple):
    language: str
    sentences: int
    tags: float
    textbook_tags: float
    trees: TreeScores | None


def score(analyser: Analyser, side: int, right: Sequence[Tree]) -> SyntaxScores:
    """With the words given."""
    bare = [Tree(tree.words, [""] * len(tree.words)) for tree in right]
    bare = trees_in_han(analyser.corpus, side, bare)
    proposed, textbook = (
        [tree for tree, _ in own.complete(side, bare)]
        for own in (analyser, analyser._replace(method="hmm", parser=None))
    )
    return SyntaxScores(
        *(analyser.corpus.languages[side], len(right)),
        *(tag_accuracy(right, proposed), tag_accuracy(right, textbook)),
        tree_scores(right, proposed),
    )


def held_out_scores(corpus: Corpus, seed: int) -> Iterator[SyntaxScores]:
    """Of models that are trained again without a tenth of the treebanks' sentences."""
    held_out = [
        {
            key: tree
            for key, tree in given_trees(corpus, side).items()
            if zlib.crc32(f"{seed} {key}".encode()) % _HELD_OUT_SHARE == 0
        }
        for side in (0, 1)
    ]
    if not 0 < sum(map(len, held_out)) < sum(len(given_trees(corpus, side)) for side in (0, 1)):
        return
    material = material_of(corpus, held_out[0] | held_out[1])
    analyser = Analyser(corpus, taggers := Taggers.train(material))
    if can_parse(corpus):
        encode = partial(vectors_of, corpus, keep=True)
        analyser = analyser._replace(parser=train_parser(material, taggers.default, encode))
    for side, trees in enumerate(held_out):
        if trees:
            yield score(analyser, side, list(trees.values()))
