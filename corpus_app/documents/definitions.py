"""A document's pairs that look like definitions, to be excluded together."""

import contextlib
from collections.abc import Mapping

from django.contrib.auth.models import User

from corpus_app.db.bulk import short_transaction
from corpus_app.formats.sentences.definitions import looks_like_definition
from corpus_app.models import Document, SentencePair, State
from corpus_app.pairs import actions


def definition_ids(document: Document) -> list[int]:
    pairs = SentencePair.objects.filter(document=document).unreviewed().order_by("position")
    rows = pairs.values_list("pk", "source", "target").iterator()
    return [pk for pk, source, target in rows if looks_like_definition(source, target)]


def likely_definitions(document: Document, limit: int) -> tuple[list[SentencePair], int]:
    """The first of them, and how many there are."""
    found = definition_ids(document)
    return list(document.pairs.filter(pk__in=found[:limit]).order_by("position")), len(found)


def exclude_definitions(document: Document, author: User, versions: Mapping[int, int]) -> int:
    """Exclude pairs, given by id with the version that was shown. Those changed since stay."""
    count = 0
    for pk in document.pairs.filter(pk__in=list(versions)).values_list("pk", flat=True):
        with contextlib.suppress(actions.StaleVersion), short_transaction():
            actions.set_aside(actions.Write(author, pk, versions[pk]), State.DEFINITION, "")
            count += 1
    return count
