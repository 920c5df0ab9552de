"""The sample corpus, which a new install opens with and a new spacer starts from."""

from functools import cache

from django.conf import settings

from corpus_app.formats import langgeh
from corpus_app.formats.records import Record


@cache
def sample_records() -> tuple[Record, ...]:
    return tuple(langgeh.read(settings.SAMPLE_FILE.read_text("utf-8")).records)
