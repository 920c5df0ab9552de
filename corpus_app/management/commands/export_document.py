from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from corpus_app.documents.export import DOCUMENT_FORMATS, export_document
from corpus_app.management.base import CorpusCommand, find_corpus, find_document


class Command(CorpusCommand):
    help = "Write a whole document with its translation, as a Word file or plain text."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--document", required=True, metavar="TITLE", dest="title")
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.docx|.txt")

    def handle(self, *, slug: str, title: str, output: Path, **_: Any) -> None:
        document = find_document(find_corpus(slug), title)
        if (extension := output.suffix[1:].lower()) not in DOCUMENT_FORMATS:
            raise CommandError("The file's name must end in .docx or .txt.")
        with output.open("wb") as file:
            file.writelines(export_document(document, extension))
