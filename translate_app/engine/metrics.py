"""Corpus-level chrF and BLEU, through sacrebleu."""

from collections.abc import Sequence
from typing import NamedTuple

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from corpus_app.text.units import units


class Score(NamedTuple):
    # From 0 to 100.
    value: float
    signature: str


def chrf(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """chrF with white space removed, so that spacing does not count."""
    _check(outputs, references)
    metric = CHRF()
    # A dot stands for a space between two romanized words.
    outputs, references = ([line.replace("·", " ") for line in s] for s in (outputs, references))
    score = metric.corpus_score(outputs, [references]).score
    return Score(score, metric.get_signature().format())


def bleu(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """BLEU over units. sacrebleu's own `zh` tokenizer does not split characters such as 𪜶."""
    _check(outputs, references)
    metric = BLEU(tokenize="none", force=True)
    score = metric.corpus_score(_as_units(outputs), [_as_units(references)]).score
    return Score(score, metric.get_signature().format().replace("tok:none", "tok:langgeh-units"))


def is_exact(output: str, reference: str) -> bool:
    """Whether two sentences are the same but for their spacing."""
    return units(output) == units(reference)


def _as_units(lines: Sequence[str]) -> list[str]:
    return [" ".join(units(line)) for line in lines]


def _check(outputs: Sequence[str], references: Sequence[str]) -> None:
    if not outputs or len(outputs) != len(references):
        raise ValueError("Scoring needs at least one output, and one reference for each.")
