"""What the word layer adds to exported pairs: another script, or proposed readings and words."""

from collections.abc import Iterable, Iterator

from corpus_app.db.bulk import batches
from corpus_app.formats.records import Record
from corpus_app.formats.tables.export_columns import CONVERSION, CONVERTED_FROM
from corpus_app.models import Audience, Corpus
from corpus_app.text.phrases import spaced
from corpus_app.text.readings.writing import Target, Writing
from corpus_app.words.layer import Sentence, proposed_readings, words_of
from corpus_app.words.rewriting import rewritten

_RECORDS_AT_A_TIME = 2000


def in_script(corpus: Corpus, records: Iterable[Record], script: Target) -> Iterator[Record]:
    for batch in batches(records, _RECORDS_AT_A_TIME):
        sources = [Sentence(r.source, r.reading, r.spacing[0]) for r in batch]
        converted = rewritten(corpus, 0, sources, Writing(script), Audience.MEMBERS)
        for record, (phrases, is_proposed) in zip(batch, converted, strict=True):
            if list(phrases) != list(record.source):
                record.other_columns = (record.other_columns or {}) | {
                    CONVERTED_FROM: spaced(record.source),
                    CONVERSION: "proposed" if is_proposed else "exact",
                }
                # Imported again with a reading, proposed characters would teach the converter.
                record.source, record.reading = phrases, ""
                record.written = None, record.written[1]
            yield record


def with_proposed_readings(
    corpus: Corpus, records: Iterable[Record], *, with_words: bool
) -> Iterator[Record]:
    for batch in batches(records, _RECORDS_AT_A_TIME):
        sources = [Sentence(r.source, r.reading, r.spacing[0]) for r in batch]
        readings = proposed_readings(corpus, sources, Audience.MEMBERS)
        for record, reading in zip(batch, readings, strict=True):
            record.proposed_reading = reading
        if with_words:
            targets = [Sentence(r.target, "", r.spacing[1]) for r in batch]
            sides = [
                words_of(corpus, *side, Audience.MEMBERS) for side in enumerate((sources, targets))
            ]
            for record, *words in zip(batch, *sides, strict=True):
                record.words = words
        yield from batch
