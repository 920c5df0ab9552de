"""The sample corpus, which a new install opens with, and the pairs that a spacer starts from."""

from functools import cache
from pathlib import Path

from django.conf import settings

from corpus_app.formats import langgeh
from corpus_app.formats.records import Record
from corpus_app.text.pairs import Pair


@cache
def sample_records() -> tuple[Record, ...]:
    return tuple(langgeh.read(settings.SAMPLE_FILE.read_text("utf-8")).records)


def read_starter_pairs(samples: Path) -> list[Pair]:
    """The model-written pairs in the `samples` folder that only teach models."""
    return [
        Pair(record.source, record.target, record.links or ())
        for path in sorted(samples.glob("starter/*.txt"))
        for record in langgeh.read(path.read_text("utf-8")).records
    ]
