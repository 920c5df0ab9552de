from typing import Any

from django.core.management import CommandParser
from tqdm import tqdm

from alignment_app.proposals.training import retrain
from corpus_app.management.base import CorpusCommand, find_corpus
from corpus_app.models import SentencePair
from corpus_app.training import vectors


class Command(CorpusCommand):
    help = "Train the spacer and the aligner on a corpus, and refresh its proposals."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--encoder",
            metavar="NAME",
            help="A pretrained encoder: its name on the Hugging Face hub, its folder, or none."
            " The corpus remembers it.",
        )

    def handle(self, *, slug: str, encoder: str | None, **_: Any) -> None:
        corpus = find_corpus(slug)
        if encoder is not None:
            vectors.choose_encoder(corpus, "" if encoder.lower() == "none" else encoder)
        with tqdm(unit=" pairs", disable=None, leave=False, delay=1) as bar:
            for done, wanted in vectors.encode_pairs(corpus):
                bar.total = wanted
                bar.update(done - bar.n)
        retrain(corpus)
        pairs = SentencePair.objects.of(corpus)
        self.say(
            f"Proposals are up to date for {pairs.unreviewed().count():,} unreviewed pairs,"
            f" after learning from {pairs.reviewed().count():,} reviewed ones."
        )
