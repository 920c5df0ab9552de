"""Giving documents to people."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from alignment_app.models import Assignment
from alignment_app.queue.claims import release
from corpus_app.models import Corpus, SentencePair


@transaction.atomic
def assign(corpus: Corpus, assignments: Sequence[Assignment]) -> None:
    """Replace the corpus's assignments, and end the claims that would stand in their way."""
    standing = Assignment.objects.filter(document__corpus=corpus)
    before = set(standing.values_list("document", "user"))
    new = [each for each in assignments if (each.document_id, each.user_id) not in before]
    standing.delete()
    Assignment.objects.bulk_create(assignments)

    is_own = Exists(standing.filter(document=OuterRef("document"), user=OuterRef("claimed_by")))
    claims = SentencePair.objects.filter(corpus=corpus, claimed_by__isnull=False).exclude(is_own)
    # Someone who gets a document leaves other pairs for it, and others leave that document.
    is_in_the_way = Q(claimed_by__in={each.user_id for each in new}) | Q(
        document__in=standing.values("document")
    )
    release(claims.filter(is_in_the_way))
