"""Corpus-level chrF and BLEU, through sacrebleu."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from corpus_app.text.units import units


class Score(NamedTuple):
    # From 0 to 100.
    value: float
    signature: str


def chrf(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """chrF with white space removed, so that spacing does not count."""
    # A dot stands for a space between two romanized words.
    return _score(CHRF(), outputs, references, lambda line: line.replace("·", " "))


def bleu(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """BLEU over units. sacrebleu's own `zh` tokenizer does not split characters such as 𪜶."""
    metric = BLEU(tokenize="none", force=True)
    value, signature = _score(metric, outputs, references, lambda line: " ".join(units(line)))
    return Score(value, signature.replace("tok:none", "tok:langgeh-units"))


def is_exact(output: str, reference: str) -> bool:
    """Whether two sentences are the same but for their spacing."""
    return units(output) == units(reference)


def _score(
    metric: Metric, outputs: Sequence[str], references: Sequence[str], read: Callable[[str], str]
) -> Score:
    """The two steps of `corpus_score`, which would hold the n-grams of all references at once."""
    if not outputs or len(outputs) != len(references):
        raise ValueError("Scoring needs at least one output, and one reference for each.")
    counts = []
    for output, reference in zip(outputs, references, strict=True):
        counts += metric._extract_corpus_statistics([read(output)], [[read(reference)]])
    return Score(metric._aggregate_and_compute(counts).score, metric.get_signature().format())
