"""Corpus-level chrF and BLEU, equal to sacrebleu's `corpus_score`.

That call holds the n-grams of all references at once, so here the counts are added up line by line.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.helpers import extract_all_char_ngrams

from corpus_app.text.units import units


class Score(NamedTuple):
    value: float  # from 0 to 100
    signature: str


def chrf(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """chrF (Popović, 2015) with white space removed, so that spacing does not count."""
    # By order: the n-grams that match, those of the outputs, and those of the references.
    metric, counts = CHRF(references=[[""]]), np.zeros((CHRF.CHAR_ORDER, 3))
    for lines in _paired(outputs, references):
        # A dot stands for a space between two romanized words.
        ngrams = (extract_all_char_ngrams(line.replace("·", " "), len(counts)) for line in lines)
        counts += [
            ((ours & theirs).total(), ours.total() if theirs else 0, theirs.total())
            for ours, theirs in zip(*ngrams, strict=True)
        ]
    value, factor = 0.0, CHRF.BETA**2
    if counts[0, 0]:
        matched, *totals = counts[counts[:, 1] > 0].T
        precision, recall = (float((matched / total).mean()) for total in totals)
        value = 100 * ((1 + factor) * precision * recall / (factor * precision + recall))
    return Score(value, metric.get_signature().format())


def bleu(outputs: Sequence[str], references: Sequence[str]) -> Score:
    """BLEU over units. sacrebleu's own `zh` tokenizer does not split characters such as 𪜶."""
    metric, counts = BLEU(tokenize="none", force=True), np.zeros(10, int)
    for output, reference in _paired(outputs, references):
        line = metric.corpus_score([" ".join(units(output))], [[" ".join(units(reference))]])
        counts += [line.sys_len, line.ref_len, *line.counts, *line.totals]
    ours, theirs, *ngrams = counts.tolist()
    value = BLEU.compute_bleu(ngrams[:4], ngrams[4:], ours, theirs, metric.smooth_method).score
    return Score(value, metric.get_signature().format().replace("tok:none", "tok:langgeh-units"))


def is_exact(output: str, reference: str) -> bool:
    """Whether two sentences are the same but for their spacing."""
    return units(output) == units(reference)


def _paired(outputs: Sequence[str], references: Sequence[str]) -> Iterable[tuple[str, str]]:
    if not outputs or len(outputs) != len(references):
        raise ValueError("Scoring needs at least one output, and one reference for each.")
    return zip(outputs, references, strict=True)
