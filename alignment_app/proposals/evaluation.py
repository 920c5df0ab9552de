"""How well the aligners do on reviewed pairs that they have not learned from."""

import zlib
from itertools import islice
from typing import NamedTuple

from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.model import Aligner
from alignment_app.aligner.scores import Scores, score
from alignment_app.proposals.preparing import in_one_script, prepared
from corpus_app.models import Corpus, SentencePair
from corpus_app.text.pairs import Pair

_HELD_OUT_ONE_IN = 5
# More would take much time and memory, and hardly change the scores.
_MOST_PAIRS = 100_000


class AlignerScores(NamedTuple):
    lcs: Scores
    learned: Scores


def score_aligners(corpus: Corpus) -> AlignerScores | None:
    """Score both aligners on a fifth of the reviewed pairs. None if there are too few.

    The learned aligner sees the held-out pairs' text, as it sees that of any pair that it
    proposes for, but never their links. A large corpus is sampled evenly.
    """
    pairs = SentencePair.objects.of(corpus).usable().written_by_people()
    step = 1 + pairs.count() // _MOST_PAIRS
    reviewed = prepared(corpus, list(islice(pairs.reviewed().works(), 0, None, step)))
    held_out = [pair for pair in reviewed if _is_held_out(pair)]
    if not held_out:
        return None
    questions = [Pair(pair.source, pair.target) for pair in held_out]
    unreviewed = in_one_script(corpus, list(islice(pairs.unreviewed().works(), 0, None, step)))
    aligner = Aligner.train(
        corpus.languages,
        [*unreviewed, *questions],
        [pair for pair in reviewed if not _is_held_out(pair)],
    )
    answers = [pair.links for pair in held_out]
    return AlignerScores(
        lcs=score((lcs_links(s, t, corpus.profiles) for s, t, _ in questions), answers),
        learned=score((proposal.links for proposal in aligner.propose(held_out)), answers),
    )


def _is_held_out(pair: Pair) -> bool:
    # By its text, so that copies of a sentence fall on the same side.
    return zlib.crc32("".join([*pair.source, *pair.target]).encode()) % _HELD_OUT_ONE_IN == 0
