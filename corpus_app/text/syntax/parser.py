"""The dependency parser. One model serves both languages. It needs the `encoder` extra.

The language with no treebank is read with each word replaced by its usual translation, since the
encoder and the network know those words far better.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from corpus_app.learning.arrays import MISSING, Floats, Ints, bounds_of, hash_rows
from corpus_app.learning.encoder import Vectors, has_bfloat16, normalized
from corpus_app.learning.storage import Storable
from corpus_app.text.syntax.eisner import best_heads
from corpus_app.text.syntax.examples import Example, Origin
from corpus_app.text.syntax.features import Vocabulary, traits_of
from corpus_app.text.syntax.trees import ROOT, UNSPECIFIED
from corpus_app.text.units import is_han, unit_count

if TYPE_CHECKING:
    from corpus_app.text.syntax.network import Network

# Gives the vectors of the units of sentences of one side. A sentence is a list of words.
Encode = Callable[[int, Sequence[Sequence[str]]], Sequence[Vectors]]

# Finding the best tree takes time by the cube of the length, so a longer sentence goes in parts.
LONGEST = 150
# How often each kind of example is shown in an epoch.
_REPEATS = {Origin.TREEBANK: 1, Origin.CORPUS: 3, Origin.PROJECTED: 1}
# The first few are kept for what is not a trait of the word. 0 stands for nothing.
_SYMBOLS, _KEPT_SYMBOLS = 1 << 14, 3
# In log odds: how much an arc gains by being hinted at.
_HINT = 2.3
_WORDS_A_BATCH, _RATE = 500, 3e-3
# A small treebank gets more epochs, to have this many steps.
_FEWEST_STEPS = 60


class Parse(NamedTuple):
    tags: Floats  # (words, tags), probabilities
    heads: list[int]
    relations: list[str]
    chances: list[float]  # of the heads, before any hints


class _Input(NamedTuple):
    vectors: Floats  # (words, dimensions)
    symbols: Ints  # (words, symbols a word)


@dataclass
class Parser(Storable):
    vocabularies: tuple[Vocabulary, ...]  # by side
    relations: list[str]
    weights: tuple[Floats, ...]

    @classmethod
    def train(
        cls,
        examples: Sequence[Example],
        vocabularies: tuple[Vocabulary, ...],
        encode: Encode,
        epochs: int,
        start: "Parser | None" = None,
    ) -> Self:
        """It goes on from `start`, if that is given."""
        import torch

        examples = sorted((e for e in examples if len(e.words) <= LONGEST), key=lambda e: e.side)
        inputs = [
            found
            for side, vocabulary in enumerate(vocabularies)
            for own in [[e for e in examples if e.side == side]]
            for found in _inputs(own, vocabulary, encode)
        ]
        seen = {ROOT, UNSPECIFIED, *chain(*(e.relations for e in examples))} - {""}
        relations = start.relations if start else sorted(seen)
        shown = [n for n, e in enumerate(examples) for _ in range(_REPEATS[e.origin])]
        sizes, random = np.array([len(examples[n].words) for n in shown]), np.random.default_rng(0)
        batches: list[Ints] = []
        while epochs > 0 or len(batches) < _FEWEST_STEPS:
            # Sentences of like length need little padding. The noise varies their company.
            own = list(_batches(sizes, np.argsort(sizes * random.uniform(1, 1.2, len(sizes)))))
            batches += [own[n] for n in random.permutation(len(own))]
            epochs -= 1

        with torch.random.fork_rng():
            torch.manual_seed(0)
            weights = start.weights if start else ()
            network = _network(inputs[0].vectors.shape[1], len(relations), weights)
            optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.95), fused=True)
            schedule = torch.optim.lr_scheduler.OneCycleLR(
                *(optimizer, _RATE, len(batches)),
                pct_start=0.1,
                anneal_strategy="linear",
                cycle_momentum=False,
            )
            for batch in batches:
                numbers = [shown[n] for n in batch]
                with torch.autocast("cpu", enabled=has_bfloat16()):
                    loss = network.loss(
                        *_tensors([inputs[n] for n in numbers]),
                        *_answers([examples[n] for n in numbers], relations),
                    )
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                schedule.step()
        return cls(vocabularies, relations, tuple(p.detach().numpy() for p in network.parameters()))

    def parse(self, side: int, sentences: Sequence[Sequence[str]], encode: Encode) -> list[Parse]:
        """One valid tree for each sentence, which is a list of one or more words' keys."""
        parts = [[own[n : n + LONGEST] for n in range(0, len(own), LONGEST)] for own in sentences]
        examples = [Example(side, words, np.zeros(0), Origin.CORPUS) for words in chain(*parts)]
        found = iter(self.parse_with_hints(examples, encode))
        return [_joined([next(found) for _ in own]) for own in parts]

    def parse_with_hints(self, examples: Sequence[Example], encode: Encode) -> list[Parse]:
        """Of examples of one side. Any heads that they have are favoured."""
        import torch

        if not examples:
            return []
        inputs = _inputs(examples, self.vocabularies[examples[0].side], encode)
        sizes, found = np.array([len(example.words) for example in examples]), {}
        for batch in _batches(sizes, np.argsort(sizes)):
            with torch.inference_mode():
                tags, arcs, *roles = self._network(*_tensors([inputs[n] for n in batch]))
                scores = arcs.log_softmax(-1).numpy()
                heads = [_best(own, examples[n]) for n, own in zip(batch, scores, strict=True)]
                labels = self._network.relations(*roles, _padded(heads, 0)).numpy()
            labels[..., self.relations.index(ROOT)] = -np.inf
            for n, own, probabilities, best, arc_scores in zip(
                batch, heads, tags.softmax(-1).numpy(), labels.argmax(-1), scores, strict=True
            ):
                names = [self.relations[r] if h else ROOT for h, r in zip(own, best, strict=False)]
                chances = np.exp(arc_scores[np.arange(len(own)), own]).tolist()
                found[n] = Parse(probabilities[: len(own)], own, names, chances)
        return [found[n] for n in range(len(examples))]

    @cached_property
    def _network(self) -> Any:
        # The first weights are those of the root's state, and the next read the vectors.
        return _network(self.weights[1].shape[1], len(self.relations), self.weights).eval()


def _network(dimensions: int, relations: int, weights: Sequence[Floats]) -> "Network":
    import torch

    from corpus_app.text.syntax.network import Network

    network = Network(dimensions, _SYMBOLS, relations)
    for parameter, own in zip(network.parameters(), weights, strict=bool(weights)):
        parameter.data = torch.tensor(own)
    return network


def _inputs(examples: Sequence[Example], vocabulary: Vocabulary, encode: Encode) -> list[_Input]:
    """Of examples of one side. A word's vector is the mean of its units', plus that of its last."""
    if not examples:
        return []
    # A multilingual encoder reads other scripts best as they are.
    known = vocabulary.counterparts
    met = {word for example in examples for word in example.words if word in known}
    glosses = {word: known[word] for word in met if is_han(word) and is_han(known[word])}
    side = examples[0].side
    sentences = [[glosses.get(word, word) for word in example.words] for example in examples]
    ids = {word: n for n, word in enumerate(dict.fromkeys(chain(*sentences)))}
    traits = traits_of(list(ids), vocabulary._replace(counterparts={}))
    columns = traits.counterpart, traits.counterpart_class, traits.shape
    table = np.stack([hash_rows(n, column) for n, column in enumerate(columns)], axis=1)
    table = _KEPT_SYMBOLS + table % (_SYMBOLS - _KEPT_SYMBOLS)
    sizes = np.array([unit_count(word) for word in ids])
    found = []
    for example, read, vectors in zip(examples, sentences, encode(side, sentences), strict=True):
        rows = [ids[word] for word in read]
        # One more row, since a word may have no unit, as a lone hyphen has.
        own = np.pad(normalized(vectors), ((0, 1), (0, 0)))
        bounds = np.minimum(bounds_of(sizes[rows]), len(vectors))
        means = np.add.reduceat(own, bounds[:-1]) / np.maximum(sizes[rows], 1)[:, None]
        words = (means + own[bounds[1:] - 1]) * own.shape[1] ** 0.5 / 2
        # These let the corpus's own text, and people's trees of the translated language, differ.
        is_translated = bool(vocabulary.counterparts) and example.origin != Origin.PROJECTED
        kind = int(example.origin != Origin.TREEBANK), 2 * is_translated
        symbols = np.hstack([table[rows], np.tile(kind, (len(rows), 1))])
        found.append(_Input(words.astype(np.float16), symbols))
    return found


def _best(scores: Floats, example: Example) -> list[int]:
    size = len(example.words)
    scores = scores[:size, : size + 1].copy()
    for word, head in enumerate(example.heads):
        scores[word, head] += _HINT * (head != MISSING)
    return best_heads(scores)


def _batches(sizes: Ints, order: Ints) -> Iterator[Ints]:
    yield from filter(len, np.split(order, _cuts(sizes[order].cumsum() // _WORDS_A_BATCH)))


def _cuts(numbers: Ints) -> Ints:
    return np.flatnonzero(np.diff(numbers)) + 1


def _tensors(inputs: Sequence[_Input]) -> tuple[Any, ...]:
    import torch

    vectors, symbols = (_padded(own, 0) for own in zip(*inputs, strict=True))
    return vectors.float(), symbols, torch.tensor([len(own.symbols) for own in inputs])


def _answers(examples: Sequence[Example], relations: list[str]) -> tuple[Any, ...]:
    ids = {relation: n for n, relation in enumerate(relations)}
    return (
        _padded([e.fits for e in examples], 1),
        _padded([e.heads or [MISSING] * len(e.words) for e in examples], MISSING),
        _padded(
            [[ids.get(r, MISSING) for r in e.relations or [""] * len(e.words)] for e in examples],
            MISSING,
        ),
    )


def _padded(rows: Sequence[Any], filler: int) -> Any:
    import torch

    return torch.nn.utils.rnn.pad_sequence(list(map(torch.as_tensor, rows)), True, filler)


def _joined(parts: list[Parse]) -> Parse:
    """The roots of later parts hang on the first one's."""
    heads, relations = list(parts[0].heads), list(parts[0].relations)
    root = heads.index(0) + 1
    for part in parts[1:]:
        heads += [head + len(relations) if head else root for head in part.heads]
        relations += ["parataxis" if name == ROOT else name for name in part.relations]
    chances = [chance for part in parts for chance in part.chances]
    return Parse(np.concatenate([part.tags for part in parts]), heads, relations, chances)
