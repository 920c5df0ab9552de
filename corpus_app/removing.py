"""Taking a document out of a corpus."""

from django.db import transaction

from corpus_app.models import Document, Revision
from corpus_app.retraining import retrain_soon
from corpus_app.text.errors import InputError


@transaction.atomic
def withdraw(document: Document) -> None:
    """Take back an import, as long as nobody has worked on it."""
    list(document.pairs.select_for_update().values_list("pk"))
    if Revision.objects.filter(pair__document=document).exists():
        raise InputError("Someone has worked on this document, so it cannot be withdrawn.")
    retrain_soon(document.corpus_id)
    document.delete()
