"""The progress above the editor, counted once for everyone who asks at about the same moment.

Each browser asks after each save, and counting reads the whole corpus.
"""

import math
import threading
from dataclasses import dataclass, field
from functools import cache
from time import monotonic

from corpus_app.models import Corpus
from corpus_app.pairs import progress

# A smaller corpus is counted in a millisecond or two.
_FEWEST_PAIRS = 10_000
# No longer than the editor waits before it asks, so that people see their own save counted.
_SECONDS_KEPT = 2


@dataclass
class _Latest:
    counted: progress.Progress = field(default_factory=progress.Progress)
    time: float = -math.inf
    counting: threading.Lock = field(default_factory=threading.Lock)


def shared_progress(corpus: Corpus) -> progress.Progress:
    latest = _latest(corpus.pk, corpus.code)
    with latest.counting:
        if latest.counted.total < _FEWEST_PAIRS or monotonic() - latest.time >= _SECONDS_KEPT:
            latest.time, latest.counted = monotonic(), progress.of_corpus(corpus)
        return latest.counted


@cache
def _latest(_corpus_id: int, _code: str) -> _Latest:
    return _Latest()
