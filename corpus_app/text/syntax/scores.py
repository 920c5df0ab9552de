"""How near proposed tags and trees come to people's, over the same words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from corpus_app.text.syntax.trees import Tree, subtree_spans


class TreeScores(NamedTuple):
    """Punctuation counts, and the subtypes of relations do not, as in the CoNLL 2018 task."""

    unlabelled: float
    labelled: float
    # PARSEVAL (Black and others, 1991), over the spans of subtrees of two or more words.
    precision: float
    recall: float
    f_score: float
    crossing_brackets: float  # for each sentence


def tag_accuracy(right: Sequence[Tree], proposed: Sequence[Tree]) -> float:
    pairs = zip(right, proposed, strict=True)
    met = [a == b for one, other in pairs for a, b in zip(one.tags, other.tags, strict=True) if a]
    return sum(met) / max(len(met), 1)


def tree_scores(right: Sequence[Tree], proposed: Sequence[Tree]) -> TreeScores | None:
    """Of the sentences that both have parsed, or None if there are none."""
    counts: Counter[str] = Counter()
    for one, other in zip(right, proposed, strict=True):
        if not (one.heads and other.heads):
            continue
        counts.update(sentences=1, words=len(one.words))
        for a, b, name, guess in zip(
            one.heads, other.heads, one.relations, other.relations, strict=True
        ):
            is_named = name.partition(":")[0] == guess.partition(":")[0]
            counts.update(heads=int(a == b), arcs=int(a == b and is_named))
        wanted, found = ({s for s in subtree_spans(t.heads) if s[0] < s[1]} for t in (one, other))
        crossing = sum(any(a < c <= b < d or c < a <= d < b for c, d in wanted) for a, b in found)
        counts.update(wanted=len(wanted), found=len(found), met=len(wanted & found))
        counts.update(crossing=crossing)
    if not counts:
        return None
    return TreeScores(
        counts["heads"] / counts["words"],
        counts["arcs"] / counts["words"],
        counts["met"] / max(counts["found"], 1),
        counts["met"] / max(counts["wanted"], 1),
        2 * counts["met"] / max(counts["found"] + counts["wanted"], 1),
        counts["crossing"] / counts["sentences"],
    )
