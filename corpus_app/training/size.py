"""How much a corpus has to learn from, which decides when it is trained and by which worker."""

from django.db.models import QuerySet
from django.db.models.functions import Length

from corpus_app.models import Corpus, Document, GlossaryTerm, ReferencePair, SentencePair
from corpus_app.worker import queues

_SMALL_ROWS = 2000
_SMALL_CHARACTERS = 100_000
# Aligning compares each unit with every one opposite, so a longer pair costs more a character.
_USUAL_LENGTH = 100


def pair_count(corpus_id: int) -> int:
    """With its reference pairs."""
    reference = Document.objects.reference().filter(corpus_id=corpus_id)
    own = SentencePair.objects.filter(corpus_id=corpus_id).count()
    return own + sum(reference.values_list("reference_size", flat=True))


def training_queue(corpus_id: int) -> str:
    """The queue for a job that learns from the whole corpus."""
    if Corpus.objects.filter(pk=corpus_id).exclude(encoder="").exists():
        return queues.TRAINING
    texts: list[QuerySet[SentencePair] | QuerySet[ReferencePair] | QuerySet[GlossaryTerm]] = [
        SentencePair.objects.filter(corpus_id=corpus_id),
        ReferencePair.objects.filter(document__corpus_id=corpus_id),
        GlossaryTerm.objects.filter(glossary__corpus_id=corpus_id),
    ]
    lengths: list[int] = []
    for rows in texts:
        both_sides = rows.order_by().values_list(Length("source") + Length("target"), flat=True)
        lengths += both_sides[: _SMALL_ROWS + 1]
        cost = sum(length * max(1, length / _USUAL_LENGTH) for length in lengths)
        if len(lengths) > _SMALL_ROWS or cost > _SMALL_CHARACTERS:
            return queues.TRAINING
    return queues.SMALL_TRAINING
