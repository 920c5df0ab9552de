"""The spacer of one corpus: it learns from spaced text and cuts new text into phrases."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from corpus_app.learning.arrays import Floats
from corpus_app.learning.lookup import SparseMatrix
from corpus_app.learning.storage import Storable
from corpus_app.text.languages import profile_of
from corpus_app.text.spacing.adapting import adapt
from corpus_app.text.spacing.decisions import choose_cuts, phrases_of
from corpus_app.text.spacing.encoder_head import EncoderHead, VectorsOf
from corpus_app.text.spacing.evidence import Evidence
from corpus_app.text.spacing.examples import Example, first_language, read_examples
from corpus_app.text.spacing.gaps import Gaps
from corpus_app.text.spacing.network import Network
from corpus_app.text.spacing.probabilities import GapProbabilities, by_unit, confidences
from corpus_app.text.spacing.starter import load_starter
from corpus_app.text.spacing.symbols import Parts, phrase_stretches, split_stretches

# Few enough for a batch's features to stay in the processor's cache.
_BATCH_CHARACTERS = 8000


@dataclass(frozen=True)
class Spacer(Storable):
    languages: Sequence[str]  # the tags of the two sides
    evidence: Evidence
    network: Network
    likeness: SparseMatrix
    heads: tuple[EncoderHead, ...] = ()  # one if it has learned from an encoder, else none
    encoder: str = ""  # that encoder's name

    @classmethod
    def train(
        cls,
        languages: Sequence[str],
        examples: Sequence[Example],
        terms: tuple[Iterable[str], Iterable[str]] = ((), ()),
        reference: Sequence[Example] = (),
    ) -> "Spacer":
        """Adapt the starter to a corpus, and to known phrases of each side.

        Of a very large corpus the last examples are used, so put those that matter most last.
        `terms` are phrases from outside the examples, such as a glossary's. The spacing of
        `reference` pairs gives way to that of the examples.
        """
        profiles = list(map(profile_of, languages))
        spaced, unspaced = read_examples(examples, profiles)
        known = {
            stretch
            for profile, phrases in zip(profiles, terms, strict=True)
            for phrase in phrases
            for stretch in phrase_stretches([phrase], profile, is_spaced=True)
        }
        taught, more_unspaced = read_examples(reference, profiles)
        evidence, network, _ = adapt(spaced, taught, unspaced + more_unspaced, sorted(known))
        return cls(languages, evidence, network, load_starter()[0].likeness)

    def space(
        self,
        texts: Sequence[str],
        side: int,
        others: Sequence[str] | None = None,
        vectors_of: VectorsOf | None = None,
    ) -> list[list[str]]:
        """The phrases of each tidy text. `side` is 0 for the source and 1 for the target.

        `others` holds the other side of each pair, with its spaces if an author gave any.
        """
        others = [""] * len(texts) if others is None else others
        sources, targets = (others, texts) if side else (texts, others)
        return [pair[side] for pair in self.space_both(sources, targets, (), vectors_of)]

    def space_both(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        readings: Sequence[str] = (),
        vectors_of: VectorsOf | None = None,
    ) -> Iterator[tuple[list[str], list[str]]]:
        """The phrases of each pair of tidy texts. No word of a source's given reading is cut."""
        for _, gaps, probabilities in self._scored(sources, targets, readings, vectors_of):
            phrases = phrases_of(gaps, choose_cuts(probabilities))
            yield from zip(phrases[::2], phrases[1::2], strict=True)

    def respace(
        self, examples: Sequence[Example], vectors_of: VectorsOf | None = None
    ) -> Iterator[tuple[list[str], list[str], float]]:
        """The phrases of each side, and the confidence in those of the automatic sides."""
        for batch, gaps, probabilities in self._scored(*_columns(examples), vectors_of):
            is_cut = choose_cuts(probabilities)
            phrases = phrases_of(gaps, is_cut)
            sureness = confidences(examples[batch], gaps, probabilities, is_cut)
            yield from zip(phrases[::2], phrases[1::2], sureness, strict=True)

    def gap_probabilities(
        self, examples: Sequence[Example], vectors_of: VectorsOf | None = None
    ) -> Iterator[GapProbabilities]:
        """How likely each gap is to be a boundary, whatever an automatic side has there now."""
        for batch, gaps, probabilities in self._scored(*_columns(examples), vectors_of):
            yield from by_unit(examples[batch], gaps, probabilities)

    def _scored(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        readings: Sequence[str],
        vectors_of: VectorsOf | None,
    ) -> Iterator[tuple[slice, Gaps, Floats]]:
        """Batches of the pairs, with their gaps and the probabilities (rows,) of a cut."""
        if len(sources) != len(targets):
            raise ValueError(f"There are {len(sources)} sources but {len(targets)} targets.")
        first, second = profiles = list(map(profile_of, self.languages))
        for batch in _batches(sources, targets):
            texts: list[Parts] = []
            given = zip_longest(sources[batch], targets[batch], readings[batch], fillvalue="")
            for source, target, reading in given:
                texts += split_stretches(source, first, reading), split_stretches(target, second)
            gaps = Gaps(texts, first_language(profiles))
            inputs = self.evidence.inputs(gaps.rows, gaps.languages, gaps.is_joined)
            scores = self.network.scores(inputs)
            if self.heads and vectors_of:
                in_turn = [*chain(*zip(sources[batch], targets[batch], strict=True))]
                scores = self.heads[0].blend(scores, gaps, vectors_of(in_turn))
            yield batch, gaps, gaps.probabilities(scores, self.likeness)


def _columns(examples: Sequence[Example]) -> tuple[list[str], list[str], list[str]]:
    """The sources, targets and readings."""
    texts = [example.texts() for example in examples]
    return [s for s, _ in texts], [t for _, t in texts], [example.reading for example in examples]


def _batches(sources: Sequence[str], targets: Sequence[str]) -> Iterator[slice]:
    start = size = 0
    for end, (source, target) in enumerate(zip(sources, targets, strict=True), 1):
        size += len(source) + len(target) + 1
        if size >= _BATCH_CHARACTERS or end == len(sources):
            yield slice(start, end)
            start, size = end, 0
