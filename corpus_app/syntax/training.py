"""What a corpus's tagger and parser learn from, and when they learn again."""

import logging
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from django_tasks import task

from corpus_app.db.digests import digest
from corpus_app.learning import encoder
from corpus_app.models import (
    Audience,
    Corpus,
    PairQuerySet,
    ReferencePair,
    SentencePair,
    State,
    TrainedModel,
    Treebank,
)
from corpus_app.models.pairs import DOUBTFUL, TAGGED
from corpus_app.syntax.treebanks import given_trees
from corpus_app.syntax.words import given_analyses
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import length_of, without_spacing
from corpus_app.text.syntax.examples import Example, Origin, word_key
from corpus_app.text.syntax.learning import Material, Taggers, train_parser
from corpus_app.text.syntax.parser import Parser
from corpus_app.text.syntax.projection import Parallel
from corpus_app.text.syntax.trees import Tree
from corpus_app.training.schedule import enqueue_unless_waiting, learning_from, retrain_soon
from corpus_app.training.store import ModelStore
from corpus_app.training.vectors import vectors_of
from corpus_app.words.layer import Sentence, in_han
from corpus_app.worker import queues

# Without a treebank, a tagger needs this many tagged pairs before it is of any use.
_FEWEST_TAGGED = 30
# These bound time and memory. The newest trees and the reviewed pairs are preferred.
_MOST_TREES, _MOST_PARALLELS, _LONGEST_PARALLEL = 15_000, 15_000, 150
# In the background, a model is trained again when one of these counts has changed by the factor.
# The second number is added to the count, so that the first few changes are not each a large share.
_GROWTH = {"tagged": (1.2, 10), "reviewed": (2, 200), "pairs": (2, 200)}

logger = logging.getLogger(__name__)

taggers = ModelStore("tagger-1", Taggers.from_arrays)
parsers = ModelStore("parser-1", Parser.from_arrays)


def retrain(corpus: Corpus) -> None:
    """Training is slow, so it waits until enough has changed, and comes after the other models."""
    now = _state(corpus)
    # A few more corrected tags are not worth a minute of the parser's training.
    is_parser_due = can_parse(corpus) and _is_due(parsers.newest(corpus), now | {"tagged": 0})
    if is_parser_due or _is_due(taggers.newest(corpus), now):
        enqueue_unless_waiting(learn_syntax, corpus.pk)


@task(queue_name=queues.TRAINING)
def learn_syntax(corpus_id: int) -> None:
    with learning_from(corpus_id) as corpus:
        if not corpus:
            return
        before = taggers.newest(corpus)
        train_tagger(corpus)
        if taggers.newest(corpus) != before:
            # For the word dictionary's parts of speech.
            retrain_soon(corpus_id)
        try:
            train_parser_of(corpus)
        except InputError as error:
            logger.warning("%s", error)


def train_tagger(corpus: Corpus) -> Taggers | None:
    """Unless it is up to date. None if there is nothing to learn from."""
    state = _state(corpus)
    if not corpus.treebanks.filter(tree_count__gt=0).exists() and state["tagged"] < _FEWEST_TAGGED:
        taggers.clear(corpus)
        return None
    corrections = list(_pairs(corpus).filter(TAGGED).values_list("tags", flat=True))
    data = state.items(), corrections
    return taggers.load(
        taggers.update(corpus, data, lambda: Taggers.train(material_of(corpus)), state)
    )


def train_parser_of(corpus: Corpus) -> Parser | None:
    """Unless it is up to date. None without an encoder, a tagger or trees."""
    if not (trained := taggers.current(corpus) if can_parse(corpus) else None):
        parsers.clear(corpus)
        return None
    state = _state(corpus) | {"tagged": 0}
    record = parsers.newest(corpus)
    # The pairs count only roughly here too, or each review would cost the next command a minute.
    kept = state if record is None or _is_due(record, state) else record.facts
    encode = partial(vectors_of, corpus, keep=True)
    return parsers.load(
        parsers.update(
            corpus,
            [sorted(kept.items())],
            lambda: train_parser(material_of(corpus), trained.model.default, encode),
            kept,
        )
    )


def can_parse(corpus: Corpus) -> bool:
    if not (corpus.encoder and encoder.is_installed()):
        return False
    return any(tree.heads for side in (0, 1) for tree in given_trees(corpus, side).values())


def material_of(corpus: Corpus, held_out: Collection[str] = ()) -> Material:
    """Nothing is learned from a sentence held out, as `without_spacing`, nor from its pair."""

    def is_kept(pair: SentencePair | ReferencePair) -> bool:
        return not any(without_spacing(side) in held_out for side in (pair.source, pair.target))

    tagged = list(filter(is_kept, _pairs(corpus).filter(TAGGED).reverse()[:_MOST_TREES]))
    parallel = list(filter(is_kept, _parallel_pairs(corpus)))
    examples: list[Example] = []
    for side in 0, 1:
        own = [Sentence.of(pair, side) for pair in tagged]
        corrected = given_analyses(corpus, side, own, [pair.tags for pair in tagged])
        examples += [Example.of(side, t, Origin.CORPUS) for _, t in corrected if any(t.tags)]
        left_out = {*held_out, *(without_spacing(sentence.phrases) for sentence in own)}
        trees = [t for key, t in given_trees(corpus, side).items() if key not in left_out]
        trees = trees[-_MOST_TREES:]
        in_corpus = {without_spacing(Sentence.of(pair, side).phrases) for pair in parallel}
        examples += [
            Example.of(side, new, Origin.CORPUS if is_own else Origin.TREEBANK)
            for old, new in zip(trees, trees_in_han(corpus, side, trees), strict=True)
            for is_own in [without_spacing(old.words) in in_corpus]
        ]
    if not examples:
        raise InputError("There are no tags to learn from. Import a treebank first.")
    sizes = [sum(len(e.words) for e in examples if e.side == side) for side in (0, 1)]
    teacher = int(sizes[1] >= sizes[0])
    listed = [_listed(corpus, side) for side in (0, 1)]
    languages = tuple(tag.lower().partition("-")[0] for tag in corpus.languages)
    parallels = _parallels(corpus, parallel, teacher)
    return Material((languages[0], languages[1]), examples, listed, teacher, parallels)


def trees_in_han(corpus: Corpus, side: int, trees: Sequence[Tree]) -> list[Tree]:
    """With keys for their words. The models know romanized Taiwanese by its characters."""
    found = in_han(corpus, side, [tree.words for tree in trees], Audience.MEMBERS)
    return [
        tree._replace(words=[word_key(new or old) for new, old in zip(han, tree[0], strict=True)])
        for tree, han in zip(trees, found, strict=True)
    ]


def _state(corpus: Corpus) -> dict[str, Any]:
    treebanks = list(corpus.treebanks.values_list("side", "content_hash"))
    tagged = _pairs(corpus).filter(TAGGED).count()
    if not (treebanks or tagged):
        return {"sources": "", **dict.fromkeys(_GROWTH, 0)}
    reference = sum(corpus.documents.reference().values_list("reference_size", flat=True))
    return {
        "sources": digest([treebanks, corpus.encoder]),
        "tagged": tagged,
        "reviewed": _pairs(corpus).reviewed()[:_MOST_PARALLELS].count(),
        "pairs": min(_pairs(corpus)[:_MOST_PARALLELS].count() + reference, _MOST_PARALLELS),
    }


def _is_due(record: TrainedModel | None, state: dict[str, Any]) -> bool:
    if record is None:
        return bool(state["sources"])
    then = record.facts
    return then["sources"] != state["sources"] or any(
        not 1 / factor < (state[name] + few) / (then[name] + few) < factor
        for name, (factor, few) in _GROWTH.items()
    )


def _pairs(corpus: Corpus) -> PairQuerySet:
    return SentencePair.objects.of(corpus).usable()


def _parallel_pairs(corpus: Corpus) -> list[SentencePair | ReferencePair]:
    pairs = _pairs(corpus).undoubted().written_by_people().exclude(DOUBTFUL)
    found: list[SentencePair | ReferencePair] = []
    unreviewed = pairs.exclude(state=State.REVIEWED)
    for rows in pairs.reviewed(), unreviewed, ReferencePair.objects.of(corpus):
        found += rows[: _MOST_PARALLELS - len(found)]
    return found


def _parallels(
    corpus: Corpus, pairs: Sequence[SentencePair | ReferencePair], teacher: int
) -> list[Parallel]:
    pairs = [
        pair
        for pair in pairs
        if all(0 < length_of(side) <= _LONGEST_PARALLEL for side in (pair.source, pair.target))
    ]
    tags = [getattr(pair, "tags", "") for pair in pairs]
    sides, in_characters = [], []
    for side in 1 - teacher, teacher:
        sentences = [Sentence.of(pair, side) for pair in pairs]
        sides.append(given_analyses(corpus, side, sentences, tags))
        in_characters.append(in_han(corpus, side, [s.phrases for s in sentences], Audience.MEMBERS))
    found = []
    for pair, own, other, source, target in zip(pairs, *sides, *in_characters, strict=True):
        # Nobody has checked the links of a draft.
        links = pair.links if getattr(pair, "state", State.REVIEWED) == State.REVIEWED else None
        work = Pair(source, target, [(s, t) if teacher else (t, s) for s, t in links or ()])
        are_given = corpus.is_taiwanese and teacher == 1
        if own.words and other.words and not all(own.tree.tags):
            translation = other.tree._replace(words=[word.han for word in other.words])
            found.append(Parallel(work, [word.han for word in own.words], are_given, translation))
    return found


def _listed(corpus: Corpus, side: int) -> dict[str, str]:
    found: dict[str, set[str]] = {}
    lists = Treebank.objects.filter(corpus=corpus, side=side, tree_count=0)
    for own in lists.values_list("word_tags", flat=True):
        for word, tags in own.items():
            found.setdefault(word_key(word), set()).update(tags.split())
    return {word: " ".join(sorted(tags)) for word, tags in found.items()}
