import sys
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus, find_side
from corpus_app.models import Audience, Corpus
from translate_app.engine.results import Method
from translate_app.translator.store import Served, translator_for


class Command(CorpusCommand):
    help = "Translate standard input to standard output, line for line."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--source", required=True, metavar="LANG", help="The language of the input."
        )
        parser.add_argument(
            "--method",
            choices=[method.value for method in Method],
            default=Method.DEFAULT.value,
            help="sausage is the paper's method with its bigram model, sausage-plain without.",
        )
        add_output_argument(parser)

    def handle(self, *, slug: str, source: str, method: str, output: Path | None, **_: Any) -> None:
        corpus = find_corpus(slug)
        served = self._trained(corpus, find_side(corpus, source))
        if not served.has_learned:
            self.say(
                "The translator has learned nothing, so it only copies. Review some pairs, or run"
                " train_translator --include-unreviewed."
            )
        elif _has_changed_since(corpus, served.record.created_at):
            self.say(
                "The corpus has changed since the last training. train_translator brings it in."
            )
        # Read first, so that bad input leaves the output file alone, even if it is the same file.
        lines = [line.rstrip("\r\n") for line in sys.stdin]
        with self.output(output) as file:
            for text in served.translator.translate_lines(lines, Method(method)):
                file.write(text + "\n")

    def _trained(self, corpus: Corpus, side: int) -> Served:
        if served := translator_for(corpus, side, Audience.MEMBERS):
            return served
        self.say("Training the translator first.")
        # By its name, since importing all that training needs would slow every start.
        call_command("train_translator", f"--corpus={corpus.slug}", stderr=self.stderr)
        if served := translator_for(corpus, side, Audience.MEMBERS):
            return served
        raise CommandError("The translator's file cannot be read. Check the data folder.")


def _has_changed_since(corpus: Corpus, time: datetime) -> bool:
    changes = corpus.revisions, corpus.documents
    return corpus.retraining_is_pending and any(
        rows.filter(created_at__gt=time).exists() for rows in changes
    )
