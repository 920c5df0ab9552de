"""From pairs and a glossary to the arrays of a translator."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product

import numpy as np

from alignment_app.aligner.batches import MAX_UNITS
from corpus_app.text.arrays import Arrays
from corpus_app.text.pairs import Pair, groups
from corpus_app.text.phrases import tidy
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.bitext import Example, make_bitext
from translate_app.engine.discontinuous import is_run
from translate_app.engine.memory import Memory
from translate_app.engine.model import Learned
from translate_app.engine.owners import find_owners
from translate_app.engine.ragged import Floats
from translate_app.engine.reading import read_sentence, size_of
from translate_app.engine.sausage import count_entries
from translate_app.engine.spacing import train_spacing
from translate_app.engine.storage import flatten
from translate_app.engine.tables import build_tables
from translate_app.engine.tuning import held_out, tune
from translate_app.engine.weights import FIXED_WEIGHTS
from translate_app.engine.writing import Style

Glossary = Sequence[tuple[str, str]]

# A smaller corpus keeps the fixed weights, and so retrains in a second or two.
FEWEST_TO_TUNE = 3000
_MOST_HELD_OUT = 2000
# The default method's tables take about 45 MB to build for each thousand sentences, which a
# background job on a laptop cannot go on spending. Older pairs give their commonest groups.
MOST_SENTENCES, _MOST_OLDER_GROUPS = 50_000, 20_000
# Each slice that is held out needs tables of its own, so a large corpus has only one.
_MOST_SLICES, _PAIRS_IN_ALL_SLICES = 3, 45_000


def train_directions(
    reviewed: Sequence[Pair], proposed: Sequence[Pair], glossary: Glossary
) -> Iterator[Arrays]:
    """From source to target and then, if it is asked for, back."""
    terms = _usable([Pair([tidy(left)], [tidy(right)], [(0, 0)]) for left, right in glossary])
    proposed, reviewed = _usable(proposed), _usable(reviewed)
    # Units are aligned afresh, so proposed links serve the paper's methods alone. What comes
    # last weighs most, and is the first to be tuned on.
    sentences = _alignable([*(pair._replace(links=()) for pair in proposed), *reviewed])
    older, sentences = sentences[:-MOST_SENTENCES], sentences[-MOST_SENTENCES:]
    for examples in examples_of([*_alignable([*terms, *_commonest_groups(older)]), *sentences]):
        style = Style.of([example.target for example in examples])
        weights = _tuned_weights(examples, len(sentences), style)
        bitext = make_bitext(examples)
        tables, spacing = build_tables(bitext), train_spacing(bitext)
        phrases, entries, text = count_entries([*terms, *proposed, *reviewed])
        stored = {
            "default": Learned(
                bitext.vocabulary.words, bitext.made_up, style, tables, spacing, weights
            ),
            "by_clause": _are_clauses([*proposed, *reviewed]),
            "memory": Memory.of(reviewed),
            "dictionary": [phrases, entries],
            "target_phrases": text,
        }
        yield dict(chain.from_iterable(flatten(v, name).items() for name, v in stored.items()))
        terms, proposed, reviewed = ([p.turned() for p in ps] for ps in (terms, proposed, reviewed))


def examples_of(pairs: Sequence[Pair]) -> Iterator[list[Example]]:
    """Pairs with their units aligned: as they are, and then turned round."""
    sources = [read_sentence(pair.source) for pair in pairs]
    targets = [read_sentence(pair.target) for pair in pairs]
    there, back = find_owners(pairs)
    yield list(map(Example, pairs, sources, targets, there))
    yield list(map(Example, map(Pair.turned, pairs), targets, sources, back))


def _tuned_weights(examples: list[Example], sentences: int, style: Style) -> Floats:
    """For unspaced input and for spaced. The last examples are sentences, and the rest terms."""
    if sentences < FEWEST_TO_TUNE:
        return np.array([FIXED_WEIGHTS, FIXED_WEIGHTS])
    size, slices = min(_MOST_HELD_OUT, sentences // 5), []
    for number in range(min(_MOST_SLICES, max(1, _PAIRS_IN_ALL_SLICES // len(examples)))):
        end = len(examples) - number * size
        moved = examples[: end - size] + examples[end:] + examples[end - size : end]
        slices.append(held_out(make_bitext(moved), size, style.is_romanized))
    # Scaled down, the weights choose the same best path but draw more others to learn from.
    start = 0.4 * FIXED_WEIGHTS
    return np.array([tune(start, [*chain(*data)]) for data in zip(*slices, strict=True)])


def _are_clauses(pairs: Sequence[Pair]) -> bool:
    """Whether the corpus was cut at all six marks, so that input should be too."""
    sample = pairs[:: 1 + len(pairs) // 1000]
    return 10 * sum(len(cut_sentences(pair.source)) > 1 for pair in sample) < len(sample)


def _usable(pairs: Sequence[Pair]) -> list[Pair]:
    """Those with two sides, and a unit in every phrase."""
    return [
        pair
        for pair in pairs
        if pair.source and pair.target and all(size_of([p]) for p in (*pair.source, *pair.target))
    ]


def _alignable(pairs: Sequence[Pair]) -> list[Pair]:
    """A pair that is too long to align gives its groups instead.

    Of pairs that are the same only the last stays, or tuning would be tested on what it knows.
    """
    found: dict[tuple[str, str], Pair] = {}
    for pair in pairs:
        for piece in [pair] if _fits(pair) else filter(_fits, _groups_of(pair)):
            key = "".join(piece.source), "".join(piece.target)
            found.pop(key, None)
            found[key] = piece
    return list(found.values())


def _commonest_groups(pairs: Sequence[Pair]) -> list[Pair]:
    counts = Counter(
        (tuple(group.source), tuple(group.target)) for pair in pairs for group in _groups_of(pair)
    )
    return [_all_linked(*sides) for sides, _ in counts.most_common(_MOST_OLDER_GROUPS)]


def _all_linked(source: Sequence[str], target: Sequence[str]) -> Pair:
    return Pair(list(source), list(target), list(product(range(len(source)), range(len(target)))))


def _groups_of(pair: Pair) -> Iterator[Pair]:
    for source, target in groups(pair.links):
        if is_run(source) and is_run(target):
            yield _all_linked([pair.source[s] for s in source], [pair.target[t] for t in target])


def _fits(pair: Pair) -> bool:
    return max(size_of(pair.source), size_of(pair.target)) <= MAX_UNITS
