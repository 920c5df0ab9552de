from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from alignment_app.proposals.evaluation import score_aligners
from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus
from corpus_app.models import Corpus
from translate_app.evaluation.experiment import SEED
from translate_app.evaluation.figures import as_table
from translate_app.evaluation.judging import judged_figures
from translate_app.evaluation.runs import evaluate_now
from translate_app.models import Evaluation


class Command(CorpusCommand):
    help = "Run the paper's experiment on a corpus, and score the aligners on held-out pairs."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=int, default=SEED, help="Chooses the split.")
        add_output_argument(parser)

    def handle(self, *, slug: str, seed: int, output: Path | None, **_: Any) -> None:
        corpus = find_corpus(slug)
        lines = [*_translation(evaluate_now(corpus, seed)), "", *_alignment(corpus)]
        with self.output(output) as file:
            file.write("\n".join(lines) + "\n")


def _translation(evaluation: Evaluation) -> Iterator[str]:
    facts = evaluation.facts
    yield (
        "Seed {seed}. Trained on {reviewed:,} reviewed and {unreviewed:,} unreviewed pairs."
        " Left out for repeating a sentence of the outside test: {repeats:,}."
    ).format(seed=evaluation.seed, **facts)
    if facts["unreviewed"]:
        yield "The unreviewed pairs' links are automatic proposals, which nobody has checked."
    yield f"\n{as_table(judged_figures(evaluation), evaluation.corpus.languages)}\n"
    yield "Unjudged outputs count as not right, so precision, recall and F are lower bounds."
    for name, signature in facts["signatures"].items():
        yield f"{name}: {signature}"


def _alignment(corpus: Corpus) -> Iterator[str]:
    both = score_aligners(corpus)
    if both is None:
        yield "There are too few reviewed pairs to score the aligners."
        return
    yield f"Aligners, on {both.lcs.pairs:,} held-out reviewed pairs:"
    for name, scores in ("LCS", both.lcs), ("Learned", both.learned):
        yield (
            f"{name}: precision {scores.precision:.1%}, recall {scores.recall:.1%},"
            f" clean {scores.clean:.1%}, {scores.edits:.2f} edits a pair"
        )
