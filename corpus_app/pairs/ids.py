"""Lasting ids, such as `k3m9x2-125`, by which people cite a pair.

An id is the corpus's code and the pair's number there. A pair that came from an export keeps the
id that it had.
"""

from corpus_app.formats.records import LASTING_ID
from corpus_app.models import Corpus, SentencePair, State


def pair_with_id(corpus: Corpus, text: str) -> SentencePair | None:
    """If it has been joined to another since, that other."""
    if not (found := LASTING_ID.fullmatch(text.strip().lower())):
        return None
    pairs = SentencePair.objects.of(corpus)
    pair = pairs.filter(pk=found[2], imported_id=None).first() if found[1] == corpus.code else None
    pair = pair or pairs.filter(imported_id=found[0]).first()
    if pair and pair.state == State.MERGED:
        return pairs.standing().filter(document=pair.document_id, position__lt=pair.position).last()
    return pair
