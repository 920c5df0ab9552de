"""A dictionary as a reply, for the pages and the API alike."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from corpus_app.models import Corpus
from translate_app.dictionary import export
from translate_app.dictionary.lift import LIFT_TYPE, write_lift
from translate_app.directions import directions
from translate_app.models import EntryKind

TYPES = {name: form.content_type for name, form in export.DOWNLOADS.items()} | {"lift": LIFT_TYPE}


def dictionary_reply(corpus: Corpus, side: int, extension: str, kind: EntryKind) -> HttpResponse:
    """Only LIFT can hold the word dictionary."""
    _, source, target = directions(corpus)[side]
    name = content_disposition_header(True, f"{corpus.slug}-{source}-{target}.{extension}") or ""
    if extension == "lift":
        content = write_lift(corpus, kind, side)
    else:
        content = export.DOWNLOADS[extension].write(export.rows(corpus, side))
    return HttpResponse(content, TYPES[extension], headers={"Content-Disposition": name})
