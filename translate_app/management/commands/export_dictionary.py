from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.management.base import CorpusCommand, add_output_argument, find_corpus, find_side
from translate_app.dictionary.export import plain_tsv, rows


class Command(CorpusCommand):
    help = "Write the phrase dictionary of the reviewed pairs as TSV, one row a translation."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--source", required=True, metavar="LANG", help="The language of the headwords."
        )
        add_output_argument(parser)

    def handle(self, *, slug: str, source: str, output: Path | None, **_: Any) -> None:
        corpus = find_corpus(slug)
        table = list(rows(corpus, find_side(corpus, source)))
        with self.output(output) as file:
            for text in plain_tsv(table):
                file.write(text)
        if not table:
            self.say("The dictionary is empty, because no pair with links is reviewed yet.")
