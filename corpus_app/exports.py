"""Exports, streamed from one query so that they see one state of the corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from corpus_app.db.bulk import batches
from corpus_app.formats import jsonl, langgeh, pharaoh, tmx
from corpus_app.formats.records import Heading, Origin, Record, Spacing
from corpus_app.formats.spreadsheets import TSV_TYPE, XLSX_TYPE
from corpus_app.formats.tables import writers
from corpus_app.formats.tables.export_columns import CONVERSION, CONVERTED_FROM
from corpus_app.models import Corpus, Document, PairQuerySet, SentencePair, State
from corpus_app.pairs.proposals import linked
from corpus_app.text.proposals import StoredPair
from corpus_app.text.readings.writing import Target

_TEXT_TYPE = "text/plain; charset=utf-8"
_CHUNK_BYTES = 2**16
_PROPOSALS_AT_A_TIME = 2000
# Their readers would refuse a file with one more line or field.
_WITHOUT_READINGS = "langgeh", "pharaoh"


class Format(NamedTuple):
    write: Callable[[Iterable[Record], Heading], Iterator[bytes]]
    extension: str
    content_type: str
    label: StrOrPromise


FORMATS = {
    "langgeh": Format(langgeh.write, "txt", _TEXT_TYPE, _("LangGeh text, in bracket notation")),
    "xlsx": Format(writers.write_xlsx, "xlsx", XLSX_TYPE, _("Excel workbook")),
    "tsv": Format(writers.write_tsv, "tsv", TSV_TYPE, _("TSV table")),
    "jsonl": Format(jsonl.write, "jsonl", "application/jsonl", _("JSON Lines, with every detail")),
    "tmx": Format(tmx.write, "tmx", "application/x-tmx+xml", _("TMX, for translation memories")),
    "pharaoh": Format(pharaoh.write, "pharaoh.txt", _TEXT_TYPE, _("Tokens and Pharaoh links")),
}


def export(
    corpus: Corpus, format_name: str, *, with_proposals: bool = False, script: Target | None = None
) -> Iterator[bytes]:
    """The reviewed pairs in order. With proposals, every pair that is not excluded.

    With a `script`, the first language is converted to it.
    """
    documents = list(corpus.documents.shown())
    names = dict.fromkeys(corpus.documents.shown().column_names())
    pairs = SentencePair.objects.of(corpus)
    found = records_of(pairs.usable() if with_proposals else pairs.reviewed(), documents)
    records = _with_proposals(corpus, (record for _pk, record in found))
    # The word layer is imported late, so that an export that needs none starts quickly.
    if script:
        from corpus_app.words.conversion import check_is_taiwanese
        from corpus_app.words.exports import in_script

        check_is_taiwanese(corpus)
        names |= dict.fromkeys([CONVERTED_FROM, CONVERSION])
        records = in_script(corpus, records, script)
    # Words and readings take time and room, so a corpus that has no readings gets none.
    adds_readings = (
        with_proposals
        and not script
        and format_name not in _WITHOUT_READINGS
        and pairs.exclude(reading="").exists()
    )
    if adds_readings:
        from corpus_app.words.exports import with_proposed_readings

        records = with_proposed_readings(corpus, records, with_words=format_name == "jsonl")
    heading = Heading(corpus.languages, list(names), adds_readings)
    return chunks(FORMATS[format_name].write(records, heading))


def records_of(pairs: PairQuerySet, documents: Sequence[Document]) -> Iterator[tuple[int, Record]]:
    """The pairs of these documents with their ids. Documents and paragraphs count from 1."""
    by_id = {document.pk: document for document in documents}
    origins: dict[int, Origin] = {}
    spacings = {(a.value, b.value): (a, b) for a in Spacing for b in Spacing}
    paragraph, last_paragraph_id = 0, None
    rows = pairs.values_list(
        *("pk", "document_id", "paragraph_id", "state", "source_spacing", "target_spacing"),
        *("source", "target", "links", "reading", "other_columns"),
        *("source_written", "target_written", "imported_id", "tags"),
    )
    for row in rows.iterator():
        pk, document_id, paragraph_id, state, *spacing = row[:6]
        source, target, links, reading, others = row[6:11]
        # It was imported after the documents were listed.
        if document_id not in by_id:
            continue
        if document_id not in origins:
            d = by_id[document_id]
            origins[d.pk] = Origin(d.title, d.credit, d.licence, d.is_publishable, len(origins) + 1)
        paragraph += paragraph_id != last_paragraph_id
        last_paragraph_id = paragraph_id
        record = Record(source, target, links, paragraph, reading=reading, other_columns=others)
        record.spacing, record.origin = spacings[spacing[0], spacing[1]], origins[document_id]
        record.written, record.tags = row[11:13], row[14]
        record.lasting_id = by_id[document_id].corpus.lasting_id(pk, row[13])
        record.is_draft = state != State.REVIEWED
        yield pk, record


def chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Whole pieces, gathered to a size that is worth a write."""
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    if chunk:
        yield bytes(chunk)


def _with_proposals(corpus: Corpus, records: Iterable[Record]) -> Iterator[Record]:
    for batch in batches(records, _PROPOSALS_AT_A_TIME):
        pairs = linked(corpus, [StoredPair(r.source, r.target, r.links) for r in batch])
        for record, pair in zip(batch, pairs, strict=True):
            record.links = pair.links
            yield record
