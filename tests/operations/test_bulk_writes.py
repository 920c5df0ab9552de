"""Many rows written at once come back as they were, and what is shown has reached the disk."""

import pytest
from django.db import IntegrityError, connection, transaction

from corpus_app.db.bulk import insert_rows
from corpus_app.imports.store import DOCUMENTS
from corpus_app.models import Document, Paragraph, ReferencePair

COLUMNS = ["document", "source", "target", "links", "source_spacing", "target_spacing", "reading"]
# What SQL, or the text that COPY reads, would take for its own.
TEXTS = ["", "𪜶", "a\tb\nc\r", "\\N", "\\.", "%s ? 100%", "'\""]
FULL = 2


@pytest.mark.parametrize("count", [0, 1, 141, 142, 143, 284, 500])
def test_rows_keep_their_order_and_text(pairs, count):
    rows = [
        (pairs[0].document_id, str(n), "乙", None, "author", "author", TEXTS[n % len(TEXTS)])
        for n in range(count)
    ]
    insert_rows(ReferencePair, COLUMNS, rows)
    found = ReferencePair.objects.order_by("pk").values_list("source", "links", "reading")
    assert list(found) == [([row[1]], None, row[-1]) for row in rows]


def test_a_refused_row_raises_djangos_error(pairs):
    with pytest.raises(IntegrityError), transaction.atomic():
        insert_rows(Paragraph, ["document", "number"], [(pairs[0].document_id, None)])


def flushing():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA synchronous").fetchone()[0]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="A setting of SQLite's.")
@pytest.mark.django_db(transaction=True)
def test_only_hidden_rows_do_not_wait_for_the_disk(corpus):
    seen = []
    with DOCUMENTS.filling([Document(corpus=corpus, title="甲")], lambda: seen.append(flushing())):
        assert flushing() < FULL
    assert seen == [FULL]
    with pytest.raises(KeyError), DOCUMENTS.filling([Document(corpus=corpus, title="乙")]):
        raise KeyError
    assert flushing() == FULL
