"""From pairs and a glossary to the arrays of a translator."""

from collections.abc import Iterator, Sequence
from itertools import product

from alignment_app.aligner.batches import MAX_UNITS
from corpus_app.text.arrays import Arrays
from corpus_app.text.pairs import Pair, groups
from corpus_app.text.phrases import tidy
from corpus_app.text.sentences import cut_sentences
from translate_app.engine.bitext import make_bitext
from translate_app.engine.discontinuous import is_run
from translate_app.engine.memory import Memory
from translate_app.engine.model import learn
from translate_app.engine.owners import find_owners
from translate_app.engine.reading import read_sentence, size_of
from translate_app.engine.sausage import count_entries
from translate_app.engine.storage import flatten
from translate_app.engine.writing import Style

Glossary = Sequence[tuple[str, str]]


def train_directions(
    reviewed: Sequence[Pair], proposed: Sequence[Pair], glossary: Glossary
) -> Iterator[Arrays]:
    """From source to target and then, if it is asked for, back."""
    terms = [Pair([tidy(source)], [tidy(target)], [(0, 0)]) for source, target in glossary]
    terms, proposed, reviewed = (
        [p for p in pairs if _is_whole(p)] for pairs in (terms, proposed, reviewed)
    )
    # Units are aligned afresh, so proposed links serve the paper's methods alone. What comes
    # last weighs most, and is what the weights are tuned on.
    unlinked = [pair._replace(links=()) for pair in proposed]
    pairs = [piece for pair in (*terms, *unlinked, *reviewed) for piece in _alignable(pair)]
    sources = [read_sentence(pair.source) for pair in pairs]
    targets = [read_sentence(pair.target) for pair in pairs]

    for owners in find_owners(pairs):
        style = Style.of(targets)
        learned = learn(
            make_bitext(pairs, sources, targets, owners), style, len(pairs) - len(terms)
        )
        phrases, entries, text = count_entries([*terms, *proposed, *reviewed])
        sentences = [*proposed, *reviewed]
        several = sum(len(cut_sentences(pair.source)) > 1 for pair in sentences[-1000:])
        stored = {
            "default": learned,
            "by_clause": 10 * several < len(sentences[-1000:]),
            "memory": Memory.of(reviewed),
            "dictionary": [phrases, entries],
            "target_phrases": text,
        }
        yield {
            k: array for name, value in stored.items() for k, array in flatten(value, name).items()
        }
        terms, proposed, reviewed, pairs = (
            [p.turned() for p in found] for found in (terms, proposed, reviewed, pairs)
        )
        sources, targets = targets, sources


def _is_whole(pair: Pair) -> bool:
    return all(side and all(size_of([phrase]) for phrase in side) for side in pair[:2])


def _alignable(pair: Pair) -> list[Pair]:
    """The pair itself or, if it is too long to align, its groups."""
    if max(size_of(pair.source), size_of(pair.target)) <= MAX_UNITS:
        return [pair]
    pieces = (
        Pair([pair.source[s] for s in source], [pair.target[t] for t in target])
        for source, target in groups(pair.links)
        if is_run(source) and is_run(target)
    )
    return [
        piece._replace(links=list(product(range(len(piece.source)), range(len(piece.target)))))
        for piece in pieces
        if max(size_of(piece.source), size_of(piece.target)) <= MAX_UNITS
    ]
