from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.formats.raw import read_path
from corpus_app.management.base import CorpusCommand, corpus_or_new
from corpus_app.variants.imports import read_variants, store_variants


class Command(CorpusCommand):
    help = "Import the Ministry of Education's variant table, creating the corpus if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("variants", type=Path, metavar="VARIANTS", help="The table, in JSON.")
        add("headwords", type=Path, metavar="HEADWORDS", help="The headwords that it numbers.")

    def handle(self, *, slug: str, variants: Path, headwords: Path, **_: Any) -> None:
        corpus = corpus_or_new(slug)
        table = read_variants(read_path(variants), read_path(headwords))
        if corpus.pk is None:
            corpus.save()
        self.say(store_variants(corpus, table, str))
