"""Corpus-level chrF and BLEU that ignore letter case, equal to sacrebleu's `corpus_score`.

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
    metric, counts = CHRF(lowercase=True, references=[[""]]), np.zeros((CHRF.CHAR_ORDER, 3))
    for lines in _paired(outputs, references):
        # A dot stands for a space between two romanized words.
        texts = (line.lower().replace("·", " ") for line in lines)
        ngrams = (extract_all_char_ngrams(text, len(counts)) for text in texts)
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
    metric, counts = BLEU(lowercase=True, tokenize="none", force=True), np.zeros(10, int)
    for output, reference in _paired(outputs, references):
        line = metric.corpus_score([" ".join(units(output))], [[" ".join(units(reference))]])
        counts += [line.sys_len, line.ref_len, *line.counts, *line.totals]
    ours, theirs, *ngrams = counts.tolist()
    value = BLEU.compute_bleu(ngrams[:4], ngrams[4:], ours, theirs, metric.smooth_method).score
    return Score(value, metric.get_signature().format().replace("tok:none", "tok:langgeh-units"))


def is_exact(output: str, reference: str) -> bool:
    """Whether two sentences are the same but for spacing and capitals."""
    return units(output.lower()) == units(reference.lower())


def _paired(outputs: Sequence[str], references: Sequence[str]) -> Iterable[tuple[str, str]]:
    if not outputs or len(outputs) != len(references):
        raise ValueError("Scoring needs at least one output, and one reference for each.")
    return zip(outputs, references, strict=True)
