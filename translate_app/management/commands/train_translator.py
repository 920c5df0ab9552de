from argparse import BooleanOptionalAction
from typing import Any

from django.core.management import CommandParser

from corpus_app.management.base import CorpusCommand, find_corpus
from translate_app.translator.training import train_now


class Command(CorpusCommand):
    help = "Train a corpus's translator, in both directions."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--include-unreviewed",
            action=BooleanOptionalAction,
            help="Whether to learn from the proposals for unreviewed pairs too, and from"
            " reference text. This changes the corpus's setting. With neither flag, the setting"
            " is used as it is.",
        )

    def handle(self, *, slug: str, include_unreviewed: bool | None, **_: Any) -> None:
        corpus = find_corpus(slug)
        if include_unreviewed is not None:
            corpus.translator_includes_unreviewed = include_unreviewed
            corpus.save(update_fields=["translator_includes_unreviewed"])
        facts = train_now(corpus).facts
        self.say(
            "Trained on {reviewed:,} reviewed and {unreviewed:,} unreviewed pairs.".format(**facts)
        )
        if facts["reference"] or facts["starter"]:
            self.say(
                "Also on {reference:,} reference and {starter:,} starter pairs.".format(**facts)
            )
        if not facts["reviewed"] and not corpus.translator_includes_unreviewed:
            self.say("No pair is reviewed yet. --include-unreviewed learns from the others too.")
