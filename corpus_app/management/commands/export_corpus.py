from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.exporting import FORMATS, export
from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus


class Command(CorpusCommand):
    help = "Write a corpus's reviewed pairs, in import order."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", choices=FORMATS, default="langgeh", dest="format_name")
        parser.add_argument(
            "--with-proposals",
            action="store_true",
            help="Write the unreviewed pairs too, with their draft or their proposal.",
        )
        add_output_argument(parser)

    def handle(
        self, *, slug: str, format_name: str, with_proposals: bool, output: Path | None, **_: Any
    ) -> None:
        corpus = find_corpus(slug)
        is_empty = True
        with self.output(output) as file:
            for text in export(corpus, format_name, with_proposals=with_proposals):
                file.write(text)
                is_empty = False
        if is_empty and not with_proposals:
            self.say("No pair is reviewed yet. --with-proposals writes the unreviewed ones too.")
