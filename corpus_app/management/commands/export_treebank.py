from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.management.base import (
    CorpusCommand,
    add_output_argument,
    find_corpus,
    find_document,
    find_side,
)
from corpus_app.models import SentencePair
from corpus_app.syntax.analysis import Analyser
from corpus_app.syntax.export import treebank_of


class Command(CorpusCommand):
    help = "Write one language of a corpus as CoNLL-U, with what is automatic marked."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--language", required=True, metavar="LANG")
        parser.add_argument("--document", metavar="TITLE", help="Only this document.")
        add_output_argument(parser)

    def handle(
        self, *, slug: str, language: str, document: str | None, output: Path | None, **_: Any
    ) -> None:
        corpus = find_corpus(slug)
        side, pairs = find_side(corpus, language), SentencePair.objects.of(corpus).usable()
        if document:
            pairs = pairs.filter(document=find_document(corpus, document))
        analyser = Analyser.trained(corpus)
        with self.output(output) as file:
            for sentence in treebank_of(analyser, side, pairs):
                file.write(sentence)
