"""People's verdicts on outputs that are not exact, which outlive the run that they were for."""

import hashlib
from collections import Counter
from difflib import SequenceMatcher

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from corpus_app.models import Corpus
from corpus_app.text.units import pieces, units
from translate_app.engine.results import Method
from translate_app.evaluation.figures import Figures
from translate_app.models import Evaluation, Judgement, Output, RunState


def finished_evaluation(corpus: Corpus) -> Evaluation | None:
    return corpus.evaluations.filter(state=RunState.DONE).order_by("pk").last()


def judged_figures(evaluation: Evaluation) -> list[Figures]:
    """The run's table, with the verdicts as they stand now."""
    judgements = Judgement.objects.filter(corpus_id=evaluation.corpus_id)
    verdict = judgements.filter(digest=OuterRef("digest")).values("is_alternate")
    judged = evaluation.outputs.filter(digest__in=judgements.values("digest"))
    counts = judged.annotate(verdict=Subquery(verdict)).values_list("row", "verdict")
    found = Counter(
        {(row, is_alternate): n for row, is_alternate, n in counts.annotate(Count("pk"))}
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
    """In the order of their digests, which gives no method away."""
    verdicts = Judgement.objects.filter(corpus_id=evaluation.corpus_id, digest=OuterRef("digest"))
    outputs = evaluation.outputs.exclude(Exists(verdicts)).order_by("digest")
    return outputs if row is None else outputs.filter(row=row)


def next_output(outputs: QuerySet[Output], judge: User, after: str) -> Output | None:
    """Each judge starts at a place of their own and goes round, so that two seldom meet."""
    after = after or hashlib.sha256(judge.username.encode()).hexdigest()
    return outputs.filter(digest__gt=after).first() or outputs.first()


def record_verdict(evaluation: Evaluation, judge: User, digest: str, *, is_alternate: bool) -> None:
    """The first verdict on an output stands."""
    if output := evaluation.outputs.filter(digest=digest).first():
        Judgement.objects.get_or_create(
            corpus_id=evaluation.corpus_id,
            digest=digest,
            defaults={
                "source": output.source,
                "reference": output.reference,
                "output": output.output,
                "is_alternate": is_alternate,
                "judge": judge,
            },
        )


def take_back(evaluation: Evaluation, judge: User) -> Output | None:
    """Withdraw the judge's latest verdict on this run's outputs, and give that output."""
    own = Judgement.objects.filter(corpus_id=evaluation.corpus_id, judge=judge)
    in_run = Exists(evaluation.outputs.filter(digest=OuterRef("digest")))
    if latest := own.filter(in_run).order_by("pk").last():
        latest.delete()
        return evaluation.outputs.filter(digest=latest.digest).first()
    return None


def differences(reference: str, output: str) -> list[list[tuple[str, bool]]]:
    """Each of the two texts in stretches, with whether the other lacks that stretch."""
    steps = SequenceMatcher(None, units(reference), units(output), autojunk=False).get_opcodes()
    ours, theirs = pieces(reference), pieces(output)
    return [
        [("".join(ours[i:j]), step != "equal") for step, i, j, _, _ in steps if i < j],
        [("".join(theirs[i:j]), step != "equal") for step, _, _, i, j in steps if i < j],
    ]
