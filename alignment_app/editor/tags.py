"""The words of the work on screen with their parts of speech, for a person who has asked."""

from typing import Any

from corpus_app.models import SentencePair
from corpus_app.syntax.analysis import Analyser, analyse_work
from corpus_app.syntax.words import shown
from corpus_app.text.pairs import Pair

_DOUBTFUL_BELOW = 0.7


def tagged_payload(pair: SentencePair, work: Pair, reading: str, tags: str) -> list[Any]:
    """For each side, its words. Their places count units."""
    return [
        [
            {
                "text": shown(word),
                "start": word.start,
                "end": word.end,
                "tag": tag,
                "kind": "given" if given else "doubtful" if sure < _DOUBTFUL_BELOW else "proposed",
            }
            for word, tag, given, sure in zip(
                own.words, own.tree.tags, own.given.tags, own.confidences, strict=True
            )
        ]
        for own in analyse_work(Analyser.current(pair.corpus), pair, work, reading, tags)
    ]
