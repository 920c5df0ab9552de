"""The parser's network: a BiLSTM over the encoder's vectors, with biaffine scores for arcs.

After Dozat and Manning (2017). It needs the `encoder` extra, so import it late.
Shapes: B sentences of at most N words, D dimensions of the encoder.
"""

import torch
from torch import Tensor, nn

from corpus_app.learning.arrays import MISSING
from corpus_app.text.syntax.trees import TAGS

_WIDTH, _EMBEDDING, _HIDDEN, _ARC, _RELATION, _LAYERS = 256, 64, 128, 128, 64, 2
_DROPOUT, _IN_DROPOUT = 0.25, 0.15
# Heads beyond this many words away share one score for their distance.
_FARTHEST = 8


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, dimensions: int, symbols: int, relations: int) -> None:
        super().__init__()
        self.reduce = nn.Linear(dimensions, _WIDTH)
        self.embedding = nn.EmbeddingBag(symbols, _EMBEDDING, mode="sum", padding_idx=0)
        # So a word that was never seen adds nothing.
        nn.init.zeros_(self.embedding.weight)
        sizes = [_WIDTH + _EMBEDDING] + [2 * _HIDDEN] * (_LAYERS - 1)
        self.forwards = nn.ModuleList(nn.LSTM(size, _HIDDEN, batch_first=True) for size in sizes)
        self.backwards = nn.ModuleList(nn.LSTM(size, _HIDDEN, batch_first=True) for size in sizes)
        self.tag = nn.Linear(2 * _HIDDEN + _WIDTH + _EMBEDDING, len(TAGS))
        self.roles = nn.Linear(2 * _HIDDEN, 2 * (_ARC + _RELATION))
        self.root = nn.Parameter(torch.zeros(1, 1, 2 * _HIDDEN))
        self.arc = nn.Linear(_ARC, _ARC)
        self.distance = nn.Linear(_ARC, 2 * _FARTHEST + 2)
        self.relation = nn.Sequential(
            nn.Linear(3 * _RELATION, 2 * _RELATION), nn.GELU(), nn.Linear(2 * _RELATION, relations)
        )
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, vectors: Tensor, symbols: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        """From (B, N, D), (B, N, symbols a word) and (B,).

        Gives the scores of tags (B, N, tags) and heads (B, N, N + 1), and what `relations` takes.
        """
        count, size, _ = symbols.shape
        embedded = self.embedding(symbols.flatten(0, 1)).view(count, size, -1)
        reduced = self.reduce(nn.functional.dropout(vectors, _IN_DROPOUT, self.training))
        inputs = states = self.dropout(torch.cat([reduced, embedded], -1))
        places = torch.arange(size)
        # Reversing each sentence in its padding is several times faster than packing.
        backwards = ((lengths[:, None] - 1 - places) % size)[..., None]
        for forward, backward in zip(self.forwards, self.backwards, strict=True):
            turned = backward(states.take_along_dim(backwards, 1))[0].take_along_dim(backwards, 1)
            states = self.dropout(torch.cat([forward(states)[0], turned], -1))
        tags = self.tag(torch.cat([states, inputs], -1))
        roles = self.roles(torch.cat([self.root.expand(count, 1, -1), states], 1))
        roles = self.dropout(nn.functional.gelu(roles))
        dependents, heads, *for_relations = roles.split([_ARC, _ARC, _RELATION, _RELATION], -1)
        dependents, others = dependents[:, 1:], torch.arange(size + 1)
        distances = (others - 1 - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST + 1
        distances[:, 0] = 0
        arcs = self.arc(dependents) @ heads.mT / _ARC**0.25
        arcs = arcs + self.distance(dependents).take_along_dim(distances[None], 2)
        is_barred = (others > lengths[:, None, None]) | (others - 1 == places[:, None])
        return tags.float(), arcs.float().masked_fill(is_barred, -1e4), *for_relations

    def relations(self, dependents: Tensor, heads: Tensor, chosen: Tensor) -> Tensor:
        """The scores (B, N, relations) of the arcs to the `chosen` heads (B, N)."""
        own, head = dependents[:, 1:], heads.take_along_dim(chosen[..., None], 1)
        return self.relation(torch.cat([own, head, own * head], -1)).float()

    def loss(
        self,
        vectors: Tensor,
        symbols: Tensor,
        lengths: Tensor,
        fits: Tensor,
        heads: Tensor,
        relations: Tensor,
    ) -> Tensor:
        """`fits` (B, N, tags) is as in an `Example`. The last two, (B, N), may be MISSING."""
        tags, arcs, as_dependents, as_heads = self(vectors, symbols, lengths)
        labels = self.relations(as_dependents, as_heads, heads.clamp(min=0))
        total = -(tags.log_softmax(-1) + fits.log()).logsumexp(-1).sum()
        for scores, answers in (arcs, heads), (labels, relations):
            total += nn.functional.cross_entropy(
                scores.flatten(0, 1), answers.flatten(), ignore_index=MISSING, reduction="sum"
            )
        return total / lengths.sum()
