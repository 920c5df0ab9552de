"""Importing treebanks, and looking up what they say of a sentence."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction

from corpus_app.db.digests import digest
from corpus_app.formats import raw
from corpus_app.formats.raw import File
from corpus_app.formats.treebanks import read_trees
from corpus_app.models import Corpus, Treebank
from corpus_app.text.errors import InputError, Message
from corpus_app.text.phrases import tidy, without_spacing
from corpus_app.text.syntax.trees import Tree
from corpus_app.training.schedule import retrain_soon


class NewTreebank(NamedTuple):
    treebank: Treebank  # not saved yet
    untouched: int = 0  # sentences that are still a model's proposal


def read_treebank(file: File) -> NewTreebank:
    try:
        trees, untouched = read_trees(raw.decode(file.data))
    except InputError as error:
        raise FileProblem(file.name, error) from error
    if untouched and not trees:
        raise InputError(
            "%(name)s holds only proposals that nobody has corrected. Where a sentence is right as"
            " it is, put the line “# checked = yes” above it.",
            name=file.name,
        )
    if not trees:
        raise InputError("%(name)s has no tags and no trees.", name=file.name)
    size = sum(len(tree.words) for tree in trees)
    treebank = Treebank(title=file.name, trees=trees, tree_count=len(trees), word_count=size)
    return NewTreebank(treebank, untouched)


class FileProblem(InputError):
    """A problem with one of several files."""

    def __init__(self, name: str, problem: InputError) -> None:
        super().__init__("%(text)s", text=f"{name}: {problem}")
        self.name, self.problem = name, problem

    def worded(self, translate: Callable[[str], str]) -> str:
        return f"{self.name}: {self.problem.worded(translate)}"


@transaction.atomic
def store_treebanks(corpus: Corpus, side: int, found: Sequence[NewTreebank]) -> list[Message]:
    """Gives a report. A file that the corpus already has is not stored twice."""
    Corpus.objects.lock(pk=corpus.pk)
    report = []
    for treebank, untouched in found:
        treebank.corpus, treebank.side = corpus, side
        treebank.title = title = tidy(treebank.title)[:300]
        treebank.content_hash = digest([treebank.trees, treebank.word_tags])
        if corpus.treebanks.filter(side=side, content_hash=treebank.content_hash).exists():
            report.append(Message("The corpus already has “%(title)s”.", title=title))
            continue
        treebank.save()
        trees, words = f"{treebank.tree_count:,}", f"{treebank.word_count:,}"
        values = {"title": title, "trees": trees, "words": words}
        if treebank.trees:
            done = Message("“%(title)s”: %(trees)s sentences, %(words)s words.", **values)
        else:
            done = Message("“%(title)s”: parts of speech for %(words)s words.", **values)
        report.append(done)
        if untouched:
            report.append(
                Message("Left out as proposals that nobody corrected: %(count)s.", count=untouched)
            )
    retrain_soon(corpus.pk)
    return report


def remove_treebank(treebank: Treebank) -> None:
    treebank.delete()
    retrain_soon(treebank.corpus_id)


def given_trees(corpus: Corpus, side: int) -> dict[str, Tree]:
    """By their text `without_spacing`. Of two for one sentence, the one imported later stands."""
    own = corpus.treebanks.filter(side=side, tree_count__gt=0)
    return _trees(tuple(own.values_list("pk", "content_hash")))


@lru_cache(maxsize=4)
def _trees(treebanks: tuple[tuple[int, str], ...]) -> dict[str, Tree]:
    rows = Treebank.objects.filter(pk__in=[pk for pk, _ in treebanks]) if treebanks else ()
    found: dict[str, Tree] = {}
    for tree in (Tree(*lists) for row in rows for lists in row.trees):
        earlier = found.get(key := without_spacing(tree.words))
        if earlier and not tree.heads and earlier.words == tree.words:
            tree = earlier._replace(tags=tree.tags)
        found[key] = tree
    return found
