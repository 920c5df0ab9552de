from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from corpus_app.formats.phrasing import Spaces
from corpus_app.importing import Upload, read_upload, store_upload
from corpus_app.management.base import CorpusCommand, corpus_or_new
from corpus_app.models import Corpus


class Command(CorpusCommand):
    help = "Import LangGeh, TSV or CSV files, creating the corpus if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--reviewed",
            action="store_true",
            help="Take the files' links as reviewed. Without this they are a draft.",
        )
        parser.add_argument(
            "--spaces",
            choices=[spaces.value for spaces in Spaces],
            help="What spaces separate. The default is phrases, but words in a romanized column.",
        )

    def handle(
        self, *, slug: str, files: list[Path], reviewed: bool, spaces: str | None, **_: Any
    ) -> None:
        corpus = corpus_or_new(slug)
        uploads = [_read(corpus, path, Spaces(spaces) if spaces else None) for path in files]
        if problems := [f"{upload.document}: {p}" for upload in uploads for p in upload.problems]:
            raise CommandError("\n".join(["Nothing was imported.", *problems]))
        if corpus.pk is None:
            corpus.save()
        for upload in uploads:
            for line in [*upload.notes, store_upload(corpus, upload, as_reviewed=reviewed)]:
                self.say(f"{upload.document}: {line}")


def _read(corpus: Corpus, path: Path, spaces: Spaces | None) -> Upload:
    with path.open("rb") as file:
        return read_upload(corpus, path.name, file, spaces)
