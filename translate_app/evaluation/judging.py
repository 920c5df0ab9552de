"""People's verdicts on outputs that are not exact. They are kept, and count in later runs too."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, Min, OuterRef, QuerySet

from corpus_app.models import Corpus
from corpus_app.text.units import pieces, units
from translate_app.engine.results import Method
from translate_app.evaluation.figures import Figures
from translate_app.models import Evaluation, Judgement, Output, RunState


class Judged(NamedTuple):
    """All the verdicts on one output, oldest first."""

    verdicts: list[Judgement]

    @property
    def is_alternate(self) -> bool:
        return _is_majority([verdict.is_alternate for verdict in self.verdicts])


def _is_majority(votes: list[bool]) -> bool:
    """A tie is not, so that the figures stay lower bounds."""
    return 2 * sum(votes) > len(votes)


def is_erasing(corpus: Corpus) -> bool:
    """Until a deleted document has been erased, outputs and verdicts may hold its sentences."""
    return corpus.documents.filter(is_discarded=True).exists()


def finished_evaluation(corpus: Corpus) -> Evaluation | None:
    if is_erasing(corpus):
        return None
    return corpus.evaluations.filter(state=RunState.DONE).order_by("pk").last()


def judged_figures(evaluation: Evaluation) -> list[Figures]:
    """The run's table, with the verdicts as they stand now."""
    judgements = Judgement.objects.filter(corpus_id=evaluation.corpus_id)
    votes = defaultdict(list)
    for digest, is_alternate in judgements.values_list("digest", "is_alternate"):
        votes[digest].append(is_alternate)
    judged = evaluation.outputs.filter(digest__in=judgements.values("digest"))
    found = Counter(
        (row, _is_majority(votes[digest])) for row, digest in judged.values_list("row", "digest")
    )
    return [
        Figures(**stored)._replace(
            method=Method(stored["method"]),
            alternate=found[row, True],
            unjudged=stored["unjudged"] - found[row, True] - found[row, False],
        )
        for row, stored in enumerate(evaluation.rows)
    ]


def unjudged(evaluation: Evaluation, row: int | None = None) -> QuerySet[Output]:
    """Sorted by digest, so that their order does not tell which method wrote them."""
    verdicts = Judgement.objects.filter(corpus_id=evaluation.corpus_id, digest=OuterRef("digest"))
    outputs = evaluation.outputs.exclude(Exists(verdicts)).order_by("digest")
    return outputs if row is None else outputs.filter(row=row)


def next_output(outputs: QuerySet[Output], judge: User, after: str) -> Output | None:
    """The output after a digest. Judges start at different places, so they seldom get the same."""
    after = after or hashlib.sha256(judge.username.encode()).hexdigest()
    return outputs.filter(digest__gt=after).first() or outputs.first()


def record_verdict(
    corpus: Corpus, judge: User, digest: str, *, is_alternate: bool
) -> Judgement | None:
    """Store or change a judge's verdict. None if no run and no other verdict has the output."""
    verdicts = Judgement.objects.filter(corpus=corpus, digest=digest)
    outputs = Output.objects.filter(evaluation__corpus=corpus, digest=digest)
    texts = "source", "reference", "output"
    found = outputs.values(*texts).first() or verdicts.values(*texts).first()
    if found is None:
        return None
    verdict, _ = Judgement.objects.update_or_create(
        corpus=corpus, digest=digest, judge=judge, defaults={**found, "is_alternate": is_alternate}
    )
    return verdict


def take_back(corpus: Corpus, judge: User, digest: str) -> None:
    Judgement.objects.filter(corpus=corpus, judge=judge, digest=digest).delete()


def verdicts_in(corpus: Corpus) -> QuerySet[Judgement]:
    verdicts = Judgement.objects.filter(corpus=corpus)
    return verdicts.none() if is_erasing(corpus) else verdicts


def judged_digests(corpus: Corpus) -> "QuerySet[Judgement, Any]":
    """A row with the `digest` of each judged output, newest first by its first verdict."""
    return verdicts_in(corpus).values("digest").annotate(first=Min("pk")).order_by("-first")


def verdicts_on(corpus: Corpus, digests: Iterable[str]) -> list[Judged]:
    """In the order of the digests. Outputs with no verdict are left out."""
    found: dict[str, list[Judgement]] = {digest: [] for digest in digests}
    verdicts = Judgement.objects.filter(corpus=corpus, digest__in=found)
    for verdict in verdicts.select_related("judge").order_by("pk"):
        found[verdict.digest].append(verdict)
    return [Judged(each) for each in found.values() if each]


def differences(reference: str, output: str) -> list[list[tuple[str, bool]]]:
    """Each of the two texts in stretches, with whether the other lacks that stretch."""
    first, second = ([unit.lower() for unit in units(text)] for text in (reference, output))
    steps = SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    ours, theirs = pieces(reference), pieces(output)
    return [
        [("".join(ours[i:j]), step != "equal") for step, i, j, _, _ in steps if i < j],
        [("".join(theirs[i:j]), step != "equal") for step, _, _, i, j in steps if i < j],
    ]
