"""A second network, which scores phrases from the vectors of a pretrained encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from corpus_app.learning.arrays import Flags, Floats, Ints, ahead
from corpus_app.learning.encoder import Vectors, normalized
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import Profile
from corpus_app.text.spacing.adapting import boldness_for, schedule_for
from corpus_app.text.spacing.evidence import position_features
from corpus_app.text.spacing.examples import Example, first_language, spaced_stretches
from corpus_app.text.spacing.fitting import Lesson, Schedule, fit
from corpus_app.text.spacing.gaps import Gaps
from corpus_app.text.spacing.network import Inputs, Network
from corpus_app.text.spacing.rows import Rows
from corpus_app.text.spacing.starter import load_starter
from corpus_app.text.spacing.symbols import Parts, split_stretches
from corpus_app.text.spacing.word_list import CLASS_IDS
from corpus_app.text.units import units

# For each text, a vector for each of its units, or None if the encoder has not reached it.
VectorsOf = Callable[[Sequence[str]], Sequence[Vectors | None]]

_HIDDEN = 96
_FROM_NOTHING = Schedule(10, 3000, 64, rate=0.004, decay=1, dropout=0.4, feature_dropout=0.5)
# This network has many more weights than the plain one, and takes smaller steps.
_HIGHEST_RATE = 0.003
# Bounds the memory of training.
_MOST_EXAMPLES = 4000
# This network's share in a phrase's score. The rest is the plain one's.
_SHARE = 0.7
_VECTOR_LENGTH = 8


@dataclass(frozen=True)
class EncoderHead(Storable):
    centre: Floats  # (dimensions,) the mean of the normalized vectors
    network: Network

    @classmethod
    def train(
        cls,
        profiles: Sequence[Profile],
        examples: Sequence[Example],
        vectors_of: VectorsOf,
        start: "EncoderHead | None" = None,
    ) -> "EncoderHead | None":
        """From `start`, or else from nothing. Gives `start` if no spaced side has vectors."""
        if not (found := _spaced_rows(examples, profiles, vectors_of)):
            return start
        rows, languages, vectors = found
        centre = start.centre if start else normalized(vectors[::10]).mean(axis=0)
        lesson = Lesson.of(rows, _inputs(rows, languages, rows.is_joined, vectors, centre))
        if not start:
            network = Network.untrained(lesson.inputs, CLASS_IDS, _HIDDEN)
            return cls(centre, fit(network, lesson, _FROM_NOTHING))
        schedule = schedule_for(boldness_for(start.network, lesson), len(rows.starts))
        schedule = schedule._replace(
            rate=min(schedule.rate, _HIGHEST_RATE), feature_dropout=_FROM_NOTHING.feature_dropout
        )
        return cls(centre, fit(start.network, lesson, schedule))

    def blend(self, scores: Floats, gaps: Gaps, found: Sequence[Vectors | None]) -> Floats:
        """The plain `scores` (rows, STATES), with this network's where a text has vectors."""
        by_text = list(map(_in_stretches, gaps.texts, found))
        has_vectors = np.array([own is not None for own in by_text])[gaps.numbers]
        if not has_vectors.any():
            return scores
        is_unit = ~gaps.rows.is_edge
        vectors = np.zeros((np.count_nonzero(is_unit), len(self.centre)), np.int8)
        vectors[has_vectors[is_unit]] = np.vstack([own for own in by_text if own is not None])
        inputs = _inputs(gaps.rows, gaps.languages, gaps.is_joined, vectors, self.centre)
        blended = _SHARE * self.network.scores(inputs) + (1 - _SHARE) * scores
        return np.where(has_vectors[:, None], blended, scores)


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


def _inputs(
    rows: Rows, languages: Ints, is_joined: Flags, vectors: Vectors, centre: Floats
) -> Inputs:
    """`vectors` has no edge rows. Neighbours' cosines help, as the units of a word are alike."""
    placed = np.zeros((len(rows.codes), len(centre)), np.float32)
    placed[~rows.is_edge] = normalized(vectors) - centre
    placed /= np.sqrt(np.einsum("ij,ij->i", placed, placed) + 1e-6)[:, None]
    of_words, classes = load_starter()[1].evidence(rows, languages, is_joined)
    columns = [*of_words, *position_features(rows, languages)]
    for step in 1, 2:
        cosines = np.zeros(len(placed))
        cosines[:-step] = 3 * np.einsum("ij,ij->i", placed[:-step], placed[step:])
        columns += cosines, ahead(cosines, -step)
    placed *= _VECTOR_LENGTH
    features = np.hstack([np.array(columns, np.float32).T, placed])
    return Inputs(features, np.stack(classes, axis=1), rows.is_edge)
