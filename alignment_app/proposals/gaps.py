"""Gap probabilities, worked out ahead: the spacer takes hardly longer for 20 pairs than for one."""

import weakref
from collections.abc import Iterable, Sequence

from corpus_app.models import Corpus
from corpus_app.text.spacing.examples import Example
from corpus_app.text.spacing.probabilities import GapProbabilities
from corpus_app.text.spacing.spacer import Spacer
from corpus_app.training.spacer import gap_probabilities, spacer_for

_MOST_KEPT = 2000
# By corpus: the spacer that found them, and the probabilities by the `repr` of each example.
_kept: dict[int, tuple[weakref.ref[Spacer], dict[str, GapProbabilities]]] = {}


def gaps_of(
    corpus: Corpus, examples: Sequence[Example], upcoming: Iterable[Example] = ()
) -> list[GapProbabilities]:
    """`upcoming` examples are read only if the spacer has to run, and are kept for later calls."""
    spacer = spacer_for(corpus)
    finder, known = _kept.get(corpus.pk, (None, {}))
    if not finder or finder() is not spacer or len(known) > _MOST_KEPT:
        known = {}
        _kept[corpus.pk] = weakref.ref(spacer), known
    if missing := [example for example in examples if repr(example) not in known]:
        missing += upcoming
        known.update(zip(map(repr, missing), gap_probabilities(corpus, missing), strict=True))
    return [known[repr(example)] for example in examples]
