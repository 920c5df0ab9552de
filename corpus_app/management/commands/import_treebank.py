from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.formats.raw import read_path
from corpus_app.management.base import CorpusCommand, corpus_or_new, find_side
from corpus_app.syntax.imports import import_files


class Command(CorpusCommand):
    help = (
        "Import CoNLL-U trees to learn from, or tables of words with their parts of speech,"
        " creating the corpus if need be."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--language", required=True, metavar="LANG")
        parser.add_argument("--credit", default="")
        parser.add_argument("--licence", default="")

    def handle(
        self, *, slug: str, paths: list[Path], language: str, credit: str, licence: str, **_: Any
    ) -> None:
        corpus = corpus_or_new(slug)
        side, files = find_side(corpus, language), list(map(read_path, paths))
        for line in import_files(corpus, files, side, credit, licence):
            self.say(str(line))
