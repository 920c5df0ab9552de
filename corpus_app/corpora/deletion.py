"""Deleting a corpus: it is hidden at once, and erased in the background with its documents."""

from uuid import uuid4

from django.db import transaction
from django.db.models import Q

from corpus_app.documents.deletion import delete_uploads, discard
from corpus_app.models import Corpus
from corpus_app.people.members import remove_everyone
from corpus_app.releases.publishing import withdraw_release


@transaction.atomic
def delete_corpus(corpus: Corpus) -> None:
    remove_everyone(corpus)
    for release in corpus.releases.all():
        withdraw_release(release)
    corpus.releases.update(is_public=False)
    # A running import stops once its job is gone.
    delete_uploads(Q(corpus=corpus))
    # With another slug, so that a new corpus can take this one straight away.
    Corpus.objects.filter(pk=corpus.pk).update(is_discarded=True, slug=uuid4().hex)
    discard(corpus.pk, Q())
