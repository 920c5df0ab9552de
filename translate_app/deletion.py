"""Dropping what this app made of a document that is being deleted."""

from corpus_app.db.bulk import batches, short_transaction
from corpus_app.models import Document, Revision
from corpus_app.text.units import units
from translate_app.dictionary.counting import recount_without
from translate_app.dictionary.notes import forget_notes
from translate_app.models import Judgement


def forget(document: Document) -> None:
    """Called while the document is hidden, and before its pairs are erased."""
    recount_without(document)
    document.corpus.evaluations.all().delete()
    forget_notes(document)
    for batch in batches(verdicts_on(document)):
        with short_transaction():
            Judgement.objects.filter(pk__in=batch).delete()


def verdicts_on(document: Document) -> list[int]:
    """The ids of the verdicts on its sentences. Other verdicts are people's work, and stay."""
    verdicts = list(Judgement.objects.filter(corpus=document.corpus).values_list("pk", "source"))
    sentences = _sentences(document) if verdicts else set()
    return [pk for pk, source in verdicts if _key(source) in sentences]


def _sentences(document: Document) -> set[str]:
    """In both languages, and in every wording that they have had."""
    versions = document.pairs.all(), Revision.objects.filter(pair__document=document)
    return {
        _key(" ".join(phrases))
        for rows in versions
        for sides in rows.values_list("source", "target").iterator()
        for phrases in sides
    }


def _key(text: str) -> str:
    return "".join(units(text))
