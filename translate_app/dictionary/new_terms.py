"""Recurring strings that the dictionary lacks.

The background job finds the strings. What is known is taken out as they are read, so a term
leaves the list as soon as a pair with it is confirmed.
"""

from dataclasses import dataclass
from functools import partial

from corpus_app.glossary.terms import terms_of
from corpus_app.learning.storage import Storable
from corpus_app.models import Audience, Corpus, SentencePair
from corpus_app.text.phrases import running_text
from corpus_app.text.recurring import Candidate, recurring_strings
from corpus_app.text.search import fold
from corpus_app.training.store import ModelStore
from translate_app.dictionary.counting import catch_up_for_page
from translate_app.models import Entry

# The last pairs of a larger corpus, which bounds the job's time and memory.
_PAIRS_READ = 100_000
_CANDIDATES_KEPT = 3000


@dataclass
class _Candidates(Storable):
    by_side: list[list[Candidate]]


_store = ModelStore("new-terms-2", _Candidates.from_arrays)


def refresh(corpus: Corpus) -> None:
    """Does little unless the text has changed: spacing and links make no difference."""
    pairs = SentencePair.objects.of(corpus).usable().written_by_people().reverse()
    rows = list(pairs.values_list("source", "target")[:_PAIRS_READ])
    sides = [[running_text(row[side]) for row in rows] for side in (0, 1)]
    found = map(partial(recurring_strings, limit=_CANDIDATES_KEPT), sides, corpus.profiles)
    _store.update(corpus, sides, lambda: _Candidates(list(found)))


def new_terms(corpus: Corpus, side: int) -> list[Candidate] | None:
    """Those that no entry and no outside glossary has. None until the job has run."""
    if not (trained := _store.current(corpus)):
        return None
    candidates = [Candidate(*row) for row in trained.model.by_side[side]]
    catch_up_for_page(corpus)
    keys = [fold(candidate.text, corpus.profiles[side]) for candidate in candidates]
    entries = Entry.objects.filter(corpus=corpus, side=side, count__gt=0, search_key__in=keys)
    column = ("source_search", "target_search")[side]
    terms = terms_of(corpus, Audience.MEMBERS)
    outside = terms.filter(**{f"{column}__in": keys}).values_list(column, flat=True)
    known = {*entries.values_list("search_key", flat=True), *outside}
    return [candidate for candidate, key in zip(candidates, keys, strict=True) if key not in known]
