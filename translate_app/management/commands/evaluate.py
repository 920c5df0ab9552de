from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from alignment_app.proposals.evaluation import score_aligners
from corpus_app.formats.raw import read_path
from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus, find_side
from corpus_app.models import Corpus
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.evaluation import SyntaxScores, held_out_scores, score
from corpus_app.syntax.treebanks import read_treebank
from corpus_app.text.errors import InputError
from translate_app.evaluation.experiment import SEED
from translate_app.evaluation.figures import as_table
from translate_app.evaluation.judging import judged_figures
from translate_app.evaluation.runs import evaluate_now
from translate_app.models import Evaluation


class Command(CorpusCommand):
    help = "Run the paper's experiment, and score the aligners, tagger and parser on held-out text."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=int, default=SEED, help="Chooses the split.")
        parser.add_argument(
            "--treebank",
            nargs=2,
            metavar=("LANG", "FILE"),
            help="Only score the tagger and the parser, on this CoNLL-U file.",
        )
        add_output_argument(parser)

    def handle(self, *, slug: str, seed: int, output: Path | None, **given: Any) -> None:
        corpus = find_corpus(slug)
        if given["treebank"]:
            side, path = find_side(corpus, given["treebank"][0]), Path(given["treebank"][1])
            trees = read_treebank(read_path(path)).treebank.trees
            lines = list(_syntax([score(Analyser.trained(corpus), side, trees)]))
        else:
            lines = list(_everything(corpus, seed))
        with self.output(output) as file:
            file.write("\n".join(lines) + "\n")


def _everything(corpus: Corpus, seed: int) -> Iterator[str]:
    syntax = list(_syntax(held_out_scores(corpus, seed)))
    try:
        yield from _translation(evaluate_now(corpus, seed))
    except InputError as error:
        if not syntax:
            raise
        yield str(error)
    yield from ["", *_alignment(corpus), *syntax]


def _syntax(found: Iterable[SyntaxScores]) -> Iterator[str]:
    for language, sentences, tags, textbook_tags, trees in found:
        yield f"\nSyntax of {language}, on {sentences:,} held-out sentences with their words given:"
        yield f"Tags: accuracy {tags:.1%}, hidden Markov model {textbook_tags:.1%}"
        if trees:
            yield f"Attachment: unlabelled {trees.unlabelled:.1%}, labelled {trees.labelled:.1%}"
            yield (
                f"PARSEVAL: precision {trees.precision:.1%}, recall {trees.recall:.1%},"
                f" F {trees.f_score:.1%}, crossing brackets {trees.crossing_brackets:.2f}"
            )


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
