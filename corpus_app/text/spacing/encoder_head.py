"""A second network, which scores phrases from the vectors of a pretrained encoder alone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints, ahead
from corpus_app.learning.encoder import Vectors, normalized
from corpus_app.text.languages import Profile
from corpus_app.text.spacing.evidence import position_features
from corpus_app.text.spacing.examples import Example, first_language, spaced_stretches
from corpus_app.text.spacing.fitting import Lesson, Schedule, fit
from corpus_app.text.spacing.gaps import Gaps
from corpus_app.text.spacing.network import Inputs, Network
from corpus_app.text.spacing.rows import Rows
from corpus_app.text.spacing.symbols import Parts, split_stretches
from corpus_app.text.units import units

# For each text, a vector for each of its units, or None if the encoder has not reached it.
VectorsOf = Callable[[Sequence[str]], Sequence[Vectors | None]]

_ON_STARTER = Schedule(5, 1500, 64, rate=0.006, decay=3, dropout=0.3, feature_dropout=0.4)
_ON_CORPUS = Schedule(5, 1000, 32, rate=0.003, decay=3, dropout=0.3, feature_dropout=0.4)
# Bounds the memory of training.
_MOST_EXAMPLES = 5000
# This network's share in a phrase's score. The rest is the plain one's.
_SHARE = 0.6
_VECTOR_LENGTH = 8


class EncoderHead(NamedTuple):
    centre: Floats  # (dimensions,) the mean of the normalized vectors
    network: Network

    @classmethod
    def train(
        cls,
        profiles: Sequence[Profile],
        starter: Sequence[Example],
        examples: Sequence[Example],
        vectors_of: VectorsOf,
    ) -> "EncoderHead | None":
        """On the starter pairs and then the corpus's. None if no spaced side has vectors."""
        head = None
        for own, schedule in (starter, _ON_STARTER), (examples, _ON_CORPUS):
            if found := _spaced_rows(own, profiles, vectors_of):
                rows, languages, vectors = found
                centre = head.centre if head else normalized(vectors[:20_000]).mean(axis=0)
                inputs = _inputs(rows, languages, vectors, centre)
                start = head.network if head else Network.untrained(inputs, 0)
                head = cls(centre, fit(start, Lesson.of(rows, inputs), schedule))
        return head

    def blend(self, scores: Floats, gaps: Gaps, found: Sequence[Vectors | None]) -> Floats:
        """The plain `scores` (rows, STATES), with this network's where a text has vectors."""
        by_text = list(map(_in_stretches, gaps.texts, found))
        has_vectors = np.array([own is not None for own in by_text])[gaps.numbers]
        is_unit = ~gaps.rows.is_edge
        vectors = np.zeros((np.count_nonzero(is_unit), len(self.centre)), np.int8)
        if not has_vectors.any():
            return scores
        vectors[has_vectors[is_unit]] = np.vstack([own for own in by_text if own is not None])
        own = self.network.scores(_inputs(gaps.rows, gaps.languages, vectors, self.centre))
        return np.where(has_vectors[:, None], _SHARE * own + (1 - _SHARE) * scores, scores)


def _spaced_rows(
    examples: Sequence[Example], profiles: Sequence[Profile], vectors_of: VectorsOf
) -> tuple[Rows, Ints, Vectors] | None:
    """The spaced sides that have vectors, the language of each row, and each unit's vector."""
    examples = [e for e in examples if e.source_is_spaced or e.target_is_spaced][-_MOST_EXAMPLES:]
    symbols, languages, vectors = [], [], []
    for side, profile in enumerate(profiles):
        sides = [example[:2][side] for example in examples if example[2:4][side]]
        texts = [" ".join(phrases) for phrases in sides]
        for phrases, text, found in zip(sides, texts, vectors_of(texts), strict=True):
            stretches = spaced_stretches(phrases, profile)
            own = _in_stretches(split_stretches(text, profile), found)
            count = len("".join(stretches).replace(" ", "").replace("-", ""))
            if own is not None and len(own) == count > 0:
                symbols += stretches
                languages += [side ^ first_language(profiles)] * len(stretches)
                vectors.append(own)
    if not symbols:
        return None
    rows = Rows(symbols)
    return rows, rows.spread(languages), np.vstack(vectors)


def _in_stretches(text: Parts, vectors: Vectors | None) -> Vectors | None:
    """Without those of the punctuation. None if they are not one for each unit."""
    is_kept: list[bool] = []
    for part in text:
        is_kept += [False] * len(units(part)) if isinstance(part, str) else [True] * len(part.gaps)
    return vectors[is_kept] if vectors is not None and len(vectors) == len(is_kept) > 0 else None


def _inputs(rows: Rows, languages: Ints, vectors: Vectors, centre: Floats) -> Inputs:
    """`vectors` has no edge rows. Neighbours' cosines help, as the units of a word are alike."""
    placed = np.zeros((len(rows.codes), len(centre)), np.float32)
    placed[~rows.is_edge] = normalized(vectors) - centre
    placed /= np.sqrt(np.einsum("ij,ij->i", placed, placed) + 1e-6)[:, None]
    columns = list(position_features(rows, languages))
    for step in 1, 2:
        cosines = np.zeros(len(placed))
        cosines[:-step] = 3 * np.einsum("ij,ij->i", placed[:-step], placed[step:])
        columns += cosines, ahead(cosines, -step)
    placed *= _VECTOR_LENGTH
    features = np.hstack([np.array(columns, np.float32).T, placed])
    return Inputs(features, np.zeros((len(placed), 0), np.intp), rows.is_edge)
