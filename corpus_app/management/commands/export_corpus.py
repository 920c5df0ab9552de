import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from corpus_app.exports import FORMATS, export
from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus
from corpus_app.models import SentencePair
from corpus_app.text.readings.writing import TARGETS, Target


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
        parser.add_argument(
            "--script", choices=TARGETS, help="Convert the Taiwanese, phrase for phrase."
        )
        add_output_argument(parser)

    def handle(
        self,
        *,
        slug: str,
        format_name: str,
        with_proposals: bool,
        script: Target | None,
        output: Path | None,
        **_: Any,
    ) -> None:
        corpus = find_corpus(slug)
        if script:
            # Imported late, so that an export in the corpus's own script starts quickly.
            from corpus_app.words.training import retrain_converter

            retrain_converter(corpus)
        chunks = export(corpus, format_name, with_proposals=with_proposals, script=script)
        if output:
            with output.open("wb") as file:
                file.writelines(chunks)
        elif format_name == "xlsx" and self.stdout.isatty():
            raise CommandError("A workbook cannot be shown here. Name a file with -o.")
        elif stream := getattr(self.stdout, "buffer", None):
            # Whole first: a pager would hold the database's snapshot for as long as it is open.
            with tempfile.TemporaryFile() as whole:
                whole.writelines(chunks)
                whole.seek(0)
                shutil.copyfileobj(whole, stream)
        else:
            for chunk in chunks:
                self.stdout.write(chunk.decode(), ending="")
        if not with_proposals and not SentencePair.objects.of(corpus).reviewed().exists():
            self.say("No pair is reviewed yet. --with-proposals writes the unreviewed ones too.")
