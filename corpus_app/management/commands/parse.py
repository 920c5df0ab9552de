from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandParser

from corpus_app.formats.records import Unreadable
from corpus_app.formats.treebanks import blocks_of
from corpus_app.management.base import (
    CorpusCommand,
    add_input_argument,
    add_output_argument,
    find_corpus,
    find_side,
    input_lines,
)
from corpus_app.syntax.analysis import Analyser, Method
from corpus_app.syntax.export import parsed_blocks, parsed_lines
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_length
from corpus_app.text.phrases import tidy


class Command(CorpusCommand):
    help = "Tag and parse lines of text, and write CoNLL-U. Trains first if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        add("--language", required=True, metavar="LANG")
        add("--conllu", action="store_true", help="The input is CoNLL-U, with its words cut.")
        add("--method", choices=get_args(Method), default="crf", help="hmm is the textbook tagger.")
        add_input_argument(parser)
        add_output_argument(parser)

    def handle(
        self, *, slug: str, language: str, method: Method, path: Path | None, **given: Any
    ) -> None:
        corpus = find_corpus(slug)
        side, lines = find_side(corpus, language), input_lines(path)
        # Read before training, so that bad input is refused at once.
        blocks = list(blocks_of("\n".join(lines).lstrip("\ufeff"))) if given["conllu"] else []
        lines = [] if given["conllu"] else list(map(tidy, lines))
        for number, line in enumerate(lines, 1):
            try:
                check_length(len(line))
            except InputError as problem:
                raise Unreadable(number, problem) from problem
        analyser = Analyser.trained(corpus, method)
        if method == "crf" and not analyser.parser:
            self.say("Tags only. Trees need a treebank and an encoder: see propose --encoder.")
        with self.output(given["output"]) as file:
            for sentence in parsed_blocks(analyser, side, blocks):
                file.write(sentence)
            for sentence in parsed_lines(analyser, side, lines):
                file.write(sentence)
