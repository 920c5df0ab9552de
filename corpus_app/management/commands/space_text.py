import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.db.bulk import batches
from corpus_app.management.base import (
    CorpusCommand,
    add_input_argument,
    add_output_argument,
    find_corpus,
    find_side,
    input_lines,
)
from corpus_app.text.phrases import spaced, tidy
from corpus_app.training.spacer import trained_spacer_for, vectors_for
from corpus_app.training.vectors import encode


class Command(CorpusCommand):
    help = "Put LangGeh spacing into a file or standard input, line for line."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--language", required=True, metavar="LANG")
        add_input_argument(parser)
        add_output_argument(parser)

    def handle(
        self, *, slug: str, language: str, path: Path | None, output: Path | None, **_: Any
    ) -> None:
        corpus = find_corpus(slug)
        side = find_side(corpus, language)
        spacer = trained_spacer_for(corpus)
        text = input_lines(path) if path or output else sys.stdin
        is_typed = not (path or output) and sys.stdin.isatty()
        with self.output(output) as file:
            for lines in batches(map(tidy, text), 1 if is_typed else 5000):
                encode(corpus, side, [[line] for line in lines])
                found = spacer.space(lines, side, vectors_of=vectors_for(corpus, spacer))
                file.write("".join(f"{spaced(phrases)}\n" for phrases in found))
