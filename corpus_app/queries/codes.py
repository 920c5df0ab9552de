"""A researcher's own codes on hits."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from corpus_app.models import Corpus, HitCode, SentencePair
from corpus_app.models.codes import MAX_HIT_LENGTH
from corpus_app.queries.results import Line
from corpus_app.text.units import units


class CodedLine(NamedTuple):
    line: Line
    # These two say which hit of its sentence it is. See `HitCode`.
    text: str
    occurrence: int
    code: str


def codes_of(corpus: Corpus, user: User) -> QuerySet[HitCode]:
    return HitCode.objects.filter(user=user, pair__corpus=corpus, pair__document__is_hidden=False)


def with_codes(user: User, side: int, lines: Sequence[Line]) -> list[CodedLine]:
    own = HitCode.objects.filter(user=user, side=side, pair__in={line.pair for line in lines})
    codes = {(row.pair_id, row.text, row.occurrence): row.code for row in own}
    found = []
    for line in lines:
        text = _closed_up(line.words)[:MAX_HIT_LENGTH]
        before = _closed_up(line.left)
        whole = before + _closed_up(line.words + line.right)
        occurrence = sum(whole.startswith(text, n) for n in range(len(before)))
        found.append(
            CodedLine(line, text, occurrence, codes.get((line.pair, text, occurrence), ""))
        )
    return found


def set_code(
    user: User, pair: SentencePair, side: int, text: str, occurrence: int, code: str
) -> None:
    """An empty code removes it."""
    hit: dict[str, Any] = {
        "user": user,
        "pair": pair,
        "side": side,
        "text": text,
        "occurrence": occurrence,
    }
    if code:
        HitCode.objects.update_or_create(defaults={"code": code}, **hit)
    else:
        HitCode.objects.filter(**hit).delete()


def _closed_up(words: Sequence[str]) -> str:
    """The same however the words are cut, which a better model may do otherwise."""
    return "".join(units(" ".join(words)))
