"""Practice sets: reviewed pairs that every member does again, without touching the corpus."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from alignment_app.aligner.lcs import lcs_links
from alignment_app.models import Attempt, Exercise, PracticeSet
from corpus_app.models import Corpus, Document, Role, SentencePair
from corpus_app.models.comparisons import TALLY_SUMS, as_columns, from_sums
from corpus_app.pairs.revisions import same_work
from corpus_app.pairs.team import workers
from corpus_app.text.agreement import Agreement, compare
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.units import units

# Enough to choose from, without reading a large corpus.
_CANDIDATES = 2000


class PracticeScore(NamedTuple):
    name: str
    done: int
    right: int
    agreement: Agreement


class Mistakes(NamedTuple):
    exercise: Exercise
    # Attempts that are alike are together, the commonest first.
    answers: list[list[Attempt]]


def make_set(corpus: Corpus, name: str, size: int, document: Document | None = None) -> PracticeSet:
    """Half of the pairs are ones that plain LCS gets wrong, or there would be little to do."""
    reviewed = SentencePair.objects.of(corpus).reviewed()
    reviewed = reviewed.filter(document=document) if document else reviewed
    pairs = list(reviewed.only("position", *Pair._fields)[:_CANDIDATES])
    if not pairs:
        raise InputError("There is no reviewed pair to practise on yet.")
    random.shuffle(pairs)
    hard = (pair for pair in pairs if not same_work(starting_point(corpus, pair.work), pair.work))
    chosen = list(dict.fromkeys([*islice(hard, (size + 1) // 2), *pairs]))[:size]
    with transaction.atomic():
        # The two requests of a double click take turns here, and the second finds the name taken.
        Corpus.objects.lock(pk=corpus.pk)
        if corpus.practice_sets.filter(name=name).exists():
            raise InputError(
                "The practice set “%(name)s” has been made. For another, choose another name.",
                name=name,
            )
        practice_set = PracticeSet.objects.create(corpus=corpus, name=name)
        Exercise.objects.bulk_create(
            Exercise(practice_set=practice_set, pair=pair, **pair.work._asdict())
            for pair in sorted(chosen, key=lambda pair: pair.position)
        )
    return practice_set


def starting_point(corpus: Corpus, answer: Pair) -> Pair:
    return answer._replace(links=lcs_links(answer.source, answer.target, corpus.profiles))


def exercises_of(practice_set: PracticeSet) -> QuerySet[Exercise]:
    """Without those of a deleted document, whose rows last until it is erased."""
    return practice_set.exercises.exclude(pair__document__in=Document.objects.hidden())


def next_exercise(practice_set: PracticeSet, user: User) -> Exercise | None:
    return exercises_of(practice_set).exclude(attempts__user=user).first()


def attempt(exercise: Exercise, user: User, work: Pair) -> Attempt:
    """Only the first attempt counts, since the answer is shown after it."""
    agreement = compare(work, exercise.work)
    if agreement is None or _units_of(work) != _units_of(exercise.work):
        raise InputError(
            "Leave the words as they are in practice. Only links and spacing are marked."
        )
    marks = {"is_right": same_work(work, exercise.work), **as_columns(agreement), **work._asdict()}
    return Attempt.objects.get_or_create(exercise=exercise, user=user, defaults=marks)[0]


def scores(practice_set: PracticeSet) -> list[PracticeScore]:
    attempts = Attempt.objects.filter(exercise__practice_set=practice_set).values("user__username")
    rows = attempts.annotate(
        done=Count("*"), right=Count("pk", filter=Q(is_right=True)), **TALLY_SUMS
    )
    return [
        PracticeScore(row["user__username"], row["done"], row["right"], from_sums(row))
        for row in rows.order_by("user__username")
    ]


def scores_for(practice_set: PracticeSet, user: User) -> list[PracticeScore]:
    """A reviewer sees everyone's, and others their own."""
    sees_all = practice_set.corpus.can_review
    return [score for score in scores(practice_set) if sees_all or score.name == user.username]


def not_begun(practice_set: PracticeSet) -> list[str]:
    """The annotators who have answered nothing yet."""
    begun = Attempt.objects.filter(exercise__practice_set=practice_set).values("user")
    others = workers(practice_set.corpus).filter(role=Role.ANNOTATOR).exclude(user__in=begun)
    return sorted(others.values_list("user__username", flat=True))


def mistakes_for(practice_set: PracticeSet, user: User) -> list[Mistakes]:
    """A reviewer sees everyone's, and others their own. The pairs that most missed come first."""
    exercises = exercises_of(practice_set).in_bulk()
    wrong = Attempt.objects.filter(exercise__in=exercises, is_right=False).select_related("user")
    if not practice_set.corpus.can_review:
        wrong = wrong.filter(user=user)
    alike: dict[int, dict[object, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for one in wrong.order_by("exercise", "user__username"):
        work = tuple(one.source), tuple(one.target), frozenset(one.work.links)
        alike[one.exercise_id][work].append(one)
    found = [
        Mistakes(exercises[pk], sorted(answers.values(), key=len, reverse=True))
        for pk, answers in alike.items()
    ]
    return sorted(found, key=lambda mistakes: -sum(map(len, mistakes.answers)))


def score_table(practice_set: PracticeSet) -> Iterator[list[str | float]]:
    yield ["person", "done", "right", "link_f1", "link_kappa", "spacing_f1", "spacing_kappa"]
    for name, done, right, (spacing, links) in scores(practice_set):
        figures = links.f1, links.kappa, spacing.f1, spacing.kappa
        yield [name, done, right, *(round(figure, 3) for figure in figures)]


def _units_of(work: Pair) -> list[list[str]]:
    return [units(" ".join(side)) for side in (work.source, work.target)]
