from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from corpus_app.management.base import (
    CorpusCommand,
    add_input_argument,
    add_output_argument,
    find_corpus,
    input_lines,
)
from corpus_app.models import Audience
from corpus_app.text.readings.writing import TARGETS, Target
from corpus_app.words.conversion import check_is_taiwanese, convert_lines
from corpus_app.words.training import retrain_converter


class Command(CorpusCommand):
    help = "Write Taiwanese in Tâi-lô, POJ or Han, from any of them, line for line."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--to", required=True, choices=TARGETS)
        parser.add_argument(
            "--digits", action="store_true", help="Write tones as digits, in Tâi-lô and POJ."
        )
        add_input_argument(parser)
        add_output_argument(parser)

    def handle(
        self,
        *,
        slug: str,
        to: Target,
        digits: bool,
        path: Path | None,
        output: Path | None,
        **_: Any,
    ) -> None:
        corpus = find_corpus(slug)
        check_is_taiwanese(corpus)
        lines = input_lines(path)
        retrain_converter(corpus)
        converted = convert_lines(corpus, lines, to, Audience.MEMBERS, digits=digits)
        with self.output(output) as file:
            file.write("".join(f"{line}\n" for line in converted))
