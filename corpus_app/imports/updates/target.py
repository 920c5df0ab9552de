"""Telling which document a file is a corrected version of."""

from collections import Counter
from collections.abc import Sequence

from corpus_app.formats.records import Record
from corpus_app.imports.updates.plan import Outcome, Update, plan_update
from corpus_app.models import Corpus, Document, SentencePair
from corpus_app.text.search import search_key

_ROWS_SAMPLED = 40


def earlier_version(
    corpus: Corpus, new: Document, records: Sequence[Record], *, overwrite: bool
) -> Update | None:
    """The update of the document that shares most of its rows with the file, if there is one."""
    documents = corpus.documents.shown()
    same = documents.filter(content_hash=new.content_hash).first()
    if same:
        return plan_update(same, records, overwrite=overwrite)
    candidates = [*documents.filter(title=new.title).reverse()[:1]]
    # Only a file that is one document may have been renamed, and looking takes a scan.
    if records[0].origin is None and documents.exists():
        candidates += documents.filter(pk=_holder_of(corpus, records))
    for document in dict.fromkeys(candidates):
        if records[0].origin or 2 * len(records) > document.pairs.standing().count():
            update = plan_update(document, records, overwrite=overwrite)
            has_grown = (
                new.title == document.title and 0 < len(update.rows) <= update.matching.same_count
            )
            if has_grown or _is_mostly_the_same(update):
                return update
    return None


def is_certain(update: Update, new: Document) -> bool:
    """Whether to update unasked: the file has the document's name, or only adds to it."""
    outcomes, document = update.counts().keys(), update.document
    # Two documents of one file may have the same text, so that alone does not make them one.
    is_own_file = update.records[0].origin is None
    only_adds = (bool(outcomes) or is_own_file) and outcomes <= {Outcome.NEW, Outcome.ANNOTATED}
    return only_adds or new.title == document.title or new.content_hash == document.content_hash


def _holder_of(corpus: Corpus, records: Sequence[Record]) -> int:
    sample = records[:: len(records) // _ROWS_SAMPLED + 1]
    keys = [search_key(record.target, corpus.profiles[1]) for record in sample if record.target]
    pairs = SentencePair.objects.of(corpus).filter(target_search__in=keys).order_by()
    found = Counter(pk for pk, _ in set(pairs.values_list("document", "target_search")))
    return next((pk for pk, count in found.most_common(1) if 4 * count > len(keys)), 0)


def _is_mostly_the_same(update: Update) -> bool:
    matching = update.matching
    same = matching.same_count + len(matching.regrouped_records)
    gone = sum(difference.number is None for difference in update.differences)
    return 2 * same > max(len(update.records), len(matching.row_of) + gone)
