from typing import Any

from alignment_app.proposals.training import retrain
from corpus_app.management.base import CorpusCommand, find_corpus
from corpus_app.models import SentencePair


class Command(CorpusCommand):
    help = "Train the spacer and the aligner on a corpus, and refresh its proposals."

    def handle(self, *, slug: str, **_: Any) -> None:
        corpus = find_corpus(slug)
        retrain(corpus)
        pairs = SentencePair.objects.of(corpus)
        self.say(
            f"Proposals are up to date for {pairs.unreviewed().count():,} unreviewed pairs,"
            f" after learning from {pairs.reviewed().count():,} reviewed ones."
        )
