"""Exports, streamed from one query so that they see one state of the corpus."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from corpus_app.bulk import batches
from corpus_app.formats import langgeh
from corpus_app.formats.records import Record
from corpus_app.models import Corpus, SentencePair
from corpus_app.text.pairs import Pair


class Format(NamedTuple):
    write: Callable[[Iterable[Record]], Iterator[str]]
    extension: str


FORMATS = {"langgeh": Format(langgeh.write, "txt")}


def export(corpus: Corpus, format_name: str, *, with_proposals: bool = False) -> Iterator[str]:
    pieces = FORMATS[format_name].write(records(corpus, with_proposals=with_proposals))
    return map("".join, batches(pieces))


def records(corpus: Corpus, *, with_proposals: bool = False) -> Iterator[Record]:
    """The reviewed pairs in order. With proposals, every pair that is not excluded."""
    pairs = SentencePair.objects.of(corpus)
    pairs = pairs.usable() if with_proposals else pairs.reviewed()
    rows = pairs.values_list("source", "target", "links", "paragraph_id").iterator()
    for batch in batches((Record(*row) for row in rows), 5000):
        if unlinked := [record for record in batch if record.links is None]:
            works = [Pair(record.source, record.target) for record in unlinked]
            for record, links in zip(
                unlinked, import_string(settings.PROPOSER)(corpus, works), strict=True
            ):
                record.links = links
        yield from batch
