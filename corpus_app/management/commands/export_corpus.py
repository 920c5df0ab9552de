from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from corpus_app.exports import FORMATS, export
from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus
from corpus_app.models import SentencePair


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
        chunks = export(corpus, format_name, with_proposals=with_proposals)
        if output:
            with output.open("wb") as file:
                file.writelines(chunks)
        elif format_name == "xlsx" and self.stdout.isatty():
            raise CommandError("A workbook cannot be shown here. Name a file with -o.")
        elif stream := getattr(self.stdout, "buffer", None):
            stream.writelines(chunks)
        else:
            for chunk in chunks:
                self.stdout.write(chunk.decode(), ending="")
        if not with_proposals and not SentencePair.objects.of(corpus).reviewed().exists():
            self.say("No pair is reviewed yet. --with-proposals writes the unreviewed ones too.")
