"""The part of a document that the pairing view shows at one time."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext

from corpus_app.models import Document, PairQuerySet, SentencePair, State
from corpus_app.models.pairs import positions_of
from corpus_app.pairing.by_hand import sentences_in
from corpus_app.pairing.steps import is_claimed_by_another, is_free
from corpus_app.text.written import as_written, share_out

_PAIRS_EACH_WAY = 40


class Line(NamedTuple):
    pair: SentencePair
    number: int
    # Each side's language and sentences.
    sides: list[tuple[str, list[str]]]
    # Why the view cannot change the pair, or "".
    lock: str
    starts_paragraph: bool


class Window(NamedTuple):
    lines: list[Line]
    total: int
    doubtful: int


def pairs_of(document: Document) -> PairQuerySet:
    pairs = SentencePair.objects.filter(
        corpus_id=document.corpus_id, position__range=positions_of(document.pk)
    )
    return pairs.standing().order_by("position")


def find(document: Document, near: int | None, go: str) -> SentencePair | None:
    """The pair `near`, or the `next` or `previous` doubtful one, going round the document's end.

    With no pair to start from it is the first doubtful one, or else the first of all.
    """
    pairs = pairs_of(document)
    doubtful = pairs.doubtful()
    position = document.pairs.filter(pk=near or 0).values_list("position", flat=True).first()
    if go in ("first", "last"):
        return pairs.first() if go == "first" else pairs.last()
    if position is None:
        return doubtful.first() or pairs.first()
    found = None
    if go == "next":
        found = doubtful.filter(position__gt=position).first() or doubtful.first()
    elif go == "previous":
        found = doubtful.filter(position__lt=position).last() or doubtful.last()
    # A pair that was merged is found in the one before it.
    return found or pairs.filter(position__lte=position).last()


def numbered(document: Document, number: int) -> SentencePair | None:
    """Counted from 1. A number past the end gives the last pair."""
    pairs = pairs_of(document)
    return pairs[number - 1 : number].first() or pairs.last()


def window_around(document: Document, pair: SentencePair, user: User) -> Window:
    pairs = pairs_of(document)
    earlier = pairs.filter(position__lt=pair.position)
    before = list(earlier.reverse()[:_PAIRS_EACH_WAY])[::-1]
    shown = before + list(pairs.filter(position__gte=pair.position)[: _PAIRS_EACH_WAY + 1])
    lines, paragraph_id = [], None
    for number, each in enumerate(shown, earlier.count() - len(before) + 1):
        each.corpus = document.corpus
        sides = [(each.corpus.languages[side], _texts(each, side)) for side in (0, 1)]
        lines.append(
            Line(each, number, sides, _lock(each, user), each.paragraph_id != paragraph_id)
        )
        paragraph_id = each.paragraph_id
    return Window(lines, pairs.count(), pairs.doubtful().count())


def _texts(pair: SentencePair, side: int) -> list[str]:
    text = as_written(pair.work[:2][side], (pair.source_written, pair.target_written)[side])
    return share_out(text, sentences_in(pair, side))


def _lock(pair: SentencePair, user: User) -> str:
    if is_free(pair, user):
        return ""
    # Whether a first opinion has been given is not for the second annotator to know.
    if pair.state not in (State.UNREVIEWED, State.HALF_DONE):
        return pair.get_state_display()
    is_draft = pair.links is not None and not is_claimed_by_another(pair, user)
    return gettext("Has draft links") if is_draft else gettext("Someone is working on it")
