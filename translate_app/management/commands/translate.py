from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from corpus_app.management.base import (
    CorpusCommand,
    add_input_argument,
    add_output_argument,
    find_corpus,
    find_side,
    input_lines,
)
from corpus_app.models import Audience, Corpus
from translate_app.engine.results import Method
from translate_app.translator.store import CorpusTranslator, latest_changes, translator_for


class Command(CorpusCommand):
    help = "Translate a file or standard input, line for line."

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
        add_input_argument(parser)
        add_output_argument(parser)

    def handle(
        self,
        *,
        slug: str,
        source: str,
        method: str,
        path: Path | None,
        output: Path | None,
        **_: Any,
    ) -> None:
        corpus = find_corpus(slug)
        side, lines = find_side(corpus, source), input_lines(path)
        translator = self._trained(corpus, side)
        if not translator.has_learned:
            self.say(
                "The translator has learned nothing, so it only copies. Review some pairs, or run"
                " train_translator --include-unreviewed."
            )
        elif translator.record.facts.get("changes") != latest_changes(corpus):
            self.say(
                "The corpus has changed since the last training. train_translator brings it in."
            )
        with self.output(output) as file:
            for text in translator.translate_lines(lines, Method(method)):
                file.write(text + "\n")

    def _trained(self, corpus: Corpus, side: int) -> CorpusTranslator:
        if translator := translator_for(corpus, side, Audience.MEMBERS):
            return translator
        self.say("Training the translator first.")
        # By its name, since importing all that training needs would slow every start.
        call_command("train_translator", f"--corpus={corpus.slug}", stderr=self.stderr)
        if translator := translator_for(corpus, side, Audience.MEMBERS):
            return translator
        raise CommandError("The translator's file cannot be read. Check the data folder.")
