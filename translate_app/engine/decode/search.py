"""The one decoder: a Viterbi search of a lattice under n-gram models, with an optional beam.

A hypothesis is a lattice node together with the state of each model. Paths that reach the same
hypothesis are merged, so with no beam the best path is exact, and time is linear in the input.
The merged paths are kept as edges, from which more paths can be sampled by their probability
(forward filtering, backward sampling).
"""

import math
from typing import NamedTuple

import numpy as np

from corpus_app.learning.arrays import Floats, Ints
from corpus_app.learning.compiled import compiled
from translate_app.engine.train.ngrams import NgramModels

_NONE = -1


class Lattice(NamedTuple):
    """Arcs run from a lower node to a higher one, and are sorted by the node they reach."""

    first_arc: Ints  # (nodes + 1,) the bounds of the arcs into each node
    origin: Ints  # (arcs,)
    score: Floats  # (arcs,)
    token_bounds: Ints  # (models, arcs + 1) the part of `tokens` that each arc feeds to each model
    tokens: Ints


class BeamSettings(NamedTuple):
    beam: int  # the most hypotheses that one node keeps
    margin: float  # how far below its best they may score
    samples: int  # how many paths to sample, besides the best


class Paths(NamedTuple):
    """The best path, and then the sampled ones."""

    bounds: Ints  # (paths + 1,) of each path in `arcs`
    arcs: Ints
    model_scores: Floats  # (paths, models) log probabilities


def decode(
    lattice: Lattice,
    start: int,
    end: int,
    models: NgramModels,
    weights: Floats,
    search: BeamSettings,
) -> Paths:
    """From node `start` to `end`, which only final arcs may reach. `weights` is (models,)."""
    edges = search.beam * int(lattice.first_arc[end + 1] - lattice.first_arc[start + 1]) + 2
    graph = _Graph(
        np.empty((edges, 3), np.int32),
        np.empty((edges, len(weights) + 1)),
        np.empty((edges, 2), np.int32),
        np.empty((edges, 2)),
        np.empty((edges, len(weights)), np.int32),
    )
    kept = np.empty((end - start + 1, search.beam + 1), np.int32)
    final = _search(lattice, start, models, weights, search.margin, graph, kept)
    count = search.samples + 1
    bounds, arcs = np.zeros(count + 1, np.int64), np.empty(count * (end - start), np.int64)
    paths = Paths(bounds, arcs, np.zeros((count, len(weights))))
    _trace(graph, final, paths)
    return paths._replace(arcs=arcs[: paths.bounds[-1]])


class _Graph(NamedTuple):
    edges: Ints  # (n, 3) its _ARC, the hypothesis it comes _FROM, the last _RIVAL to reach the same
    edge_scores: Floats  # (n, 1 + models) of all paths that end with it, then each model's of it
    hypotheses: Ints  # (n, 2) the _BEST and the _LAST edge that reach it
    hypothesis_scores: Floats  # (n, 2) of the _BEST path to it, and the _TOTAL of all
    states: Ints  # (n, models)


_ARC, _FROM, _RIVAL = range(3)
_BEST, _LAST = range(2)
_TOTAL = 1


@compiled
def _search(
    lattice: Lattice,
    start: int,
    models: NgramModels,
    weights: Floats,
    margin: float,
    graph: _Graph,
    kept: Ints,
) -> int:
    """Fill the graph and return its final hypothesis. `kept` (nodes, beam + 1) is the beams."""
    first_arc, origin, arc_score, token_bounds, tokens = lattice
    roots, token, first_child, suffix, state_after, log_probability, log_backoff = models
    edges, edge_scores, hypotheses, scores, states = graph
    for model in range(len(weights)):
        states[0, model] = state_after[roots[model] + 1]
    scores[0, _BEST] = scores[0, _TOTAL] = 0
    kept[0, 0], kept[0, 1] = 0, _NONE
    edge, fresh = 0, 1

    for node in range(1, len(kept)):
        first, best = fresh, -math.inf
        for arc in range(first_arc[start + node], first_arc[start + node + 1]):
            for rank in range(kept.shape[1]):
                previous = kept[origin[arc] - start, rank]
                # The models seldom raise a score, so a path that is hopeless now stays so.
                if previous == _NONE or scores[previous, _BEST] + arc_score[arc] < best - margin:
                    break
                step = arc_score[arc]
                for model in range(len(weights)):
                    state, root, gained = states[previous, model], roots[model], 0.0
                    for place in range(token_bounds[model, arc], token_bounds[model, arc + 1]):
                        child = root + 1 + tokens[place]
                        while state != root:
                            low, high = first_child[state], first_child[state + 1]
                            while high - low > 1:
                                middle = (low + high) >> 1
                                is_above = token[middle] > tokens[place]
                                low, high = (low, middle) if is_above else (middle, high)
                            if token[low] == tokens[place]:
                                child = low
                                break
                            gained += log_backoff[state]
                            state = suffix[state]
                        gained += log_probability[child]
                        state = state_after[child]
                    states[fresh, model] = state
                    edge_scores[edge, model + 1] = gained
                    step += weights[model] * gained
                score, total = scores[previous, _BEST] + step, scores[previous, _TOTAL] + step
                if score < best - margin:
                    continue
                best = max(best, score)

                reached, model = first, 0
                while model < len(weights):
                    if states[reached, model] == states[fresh, model]:
                        model += 1
                    else:
                        reached, model = reached + 1, 0
                if reached == fresh:
                    fresh += 1
                    hypotheses[reached, _LAST] = _NONE
                    scores[reached, _BEST] = scores[reached, _TOTAL] = -math.inf
                edges[edge, _ARC], edges[edge, _FROM] = arc, previous
                edges[edge, _RIVAL] = hypotheses[reached, _LAST]
                edge_scores[edge, 0] = total
                hypotheses[reached, _LAST] = edge
                scores[reached, _TOTAL] = np.logaddexp(scores[reached, _TOTAL], total)
                if score > scores[reached, _BEST]:
                    hypotheses[reached, _BEST], scores[reached, _BEST] = edge, score
                edge += 1

        size = 0
        for reached in range(first, fresh):
            rank = size
            while rank and scores[kept[node, rank - 1], _BEST] < scores[reached, _BEST]:
                kept[node, rank] = kept[node, rank - 1]
                rank -= 1
            kept[node, rank] = reached
            size = min(size + 1, kept.shape[1] - 1)
        kept[node, size] = _NONE
    return kept[-1, 0]  # type: ignore[no-any-return]


@compiled
def _trace(graph: _Graph, final: int, paths: Paths) -> None:
    edges, edge_scores, hypotheses, scores, _ = graph
    bounds, arcs, model_scores = paths
    # A generator of our own (Park and Miller), so that a sentence always gets the same paths.
    random, size = 20091001, 0
    for path in range(len(model_scores)):
        reached = final
        while reached:
            edge = hypotheses[reached, _LAST if path else _BEST]
            random = random * 48271 % 2147483647
            left = random / 2147483647
            while path and edges[edge, _RIVAL] != _NONE:
                left -= math.exp(edge_scores[edge, 0] - scores[reached, _TOTAL])
                if left <= 0:
                    break
                edge = edges[edge, _RIVAL]
            for model in range(model_scores.shape[1]):
                model_scores[path, model] += edge_scores[edge, model + 1]
            arcs[size], reached = edges[edge, _ARC], edges[edge, _FROM]
            size += 1
        bounds[path + 1] = size
        for step in range((size - bounds[path]) // 2):
            left_place, right_place = bounds[path] + step, size - 1 - step
            arcs[left_place], arcs[right_place] = arcs[right_place], arcs[left_place]
