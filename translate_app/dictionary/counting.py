"""Keeping entries up to date with the phrase links, by recounting only the keys that changed.

Links change through a revision, or when a document comes or goes. Every reader catches up
first, so saving a pair does no work for the dictionary.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from corpus_app.db.bulk import batches
from corpus_app.models import Corpus, Document, PhraseLink, Revision, SentencePair, State
from corpus_app.models.links import link_fields
from corpus_app.text.pairs import Pair
from corpus_app.worker import queues
from translate_app.dictionary.entries import recount
from translate_app.dictionary.keys import KEY_COLUMNS
from translate_app.models import Tally

# A count's work is estimated as changed pairs times all links, since recounting a common key
# reads all of that key's links.
_MOST_WORK_FOR_A_PAGE = 20_000_000
_LINKS_A_PAIR = 6
# On PostgreSQL a revision may commit after one with a higher id. So the tally lists this many of
# the newest counted ids one by one, and a latecomer among them is noticed.
RECENT_REVISIONS = 1000


class _Backlog(NamedTuple):
    """A tally, and what the corpus holds now."""

    tally: Tally
    documents: list[int]
    # The ids after the tally's settled revision, in order.
    revisions: list[int]

    @property
    def changed_documents(self) -> set[int]:
        return {*self.documents} ^ {*self.tally.documents}

    @property
    def new_revisions(self) -> set[int]:
        return {*self.revisions} - {*self.tally.recent_revisions}


def catch_up(corpus: Corpus) -> Tally:
    """Bring the entries up to date."""
    return _count(corpus, _backlog(corpus))


def recount_without(document: Document) -> None:
    """For a hidden document that is about to be erased: every key that it has ever had.

    Even if the tally does not list it, because an interrupted count may have included some of its
    links. The rest of the backlog, which may be the whole corpus, can wait.
    """
    corpus = document.corpus
    Tally.objects.get_or_create(corpus=corpus)
    revisions = Revision.objects.filter(pair__document=document, state=State.REVIEWED)
    links = PhraseLink.objects.filter(pair__document=document)
    _recount(corpus, _keys_of(corpus, (own.work for own in revisions.iterator()), links))


def catch_up_for_page(corpus: Corpus) -> tuple[Tally, bool]:
    """Leaves a long count to a background job. Also says whether the entries are behind."""
    backlog = _backlog(corpus)
    pairs = SentencePair.objects.reviewed().filter(document__in=backlog.changed_documents).count()
    pairs += len(backlog.new_revisions)
    links = backlog.tally.totals.get("0", {}).get("running", 0) + _LINKS_A_PAIR * pairs
    if pairs * links <= _MOST_WORK_FOR_A_PAGE:
        return _count(corpus, backlog), False
    jobs = DBTaskResult.objects.filter(task_path=count_entries.module_path, finished_at=None)
    if all(job.args_kwargs["args"] != [corpus.pk] for job in jobs):
        count_entries.enqueue(corpus.pk)
    return backlog.tally, True


# Someone is waiting for it, so it does not queue behind training.
@task(queue_name=queues.FILES)
def count_entries(corpus_id: int) -> None:
    for corpus in Corpus.objects.filter(pk=corpus_id):
        catch_up(corpus)


def _backlog(corpus: Corpus) -> _Backlog:
    tally, _ = Tally.objects.get_or_create(corpus=corpus)
    documents = corpus.documents.shown().values_list("pk", flat=True)
    later = corpus.revisions.filter(pk__gt=tally.settled_revision).values_list("pk", flat=True)
    return _Backlog(tally, list(documents), sorted(later))


def _count(corpus: Corpus, backlog: _Backlog) -> Tally:
    tally, documents, revisions = backlog.tally, backlog.changed_documents, backlog.new_revisions
    if not documents and not revisions:
        return tally
    if tally.totals:
        links = PhraseLink.objects.filter(pair__document__in=documents)
        _recount(corpus, _keys_of(corpus, _reviewed_versions(revisions), links))
    else:
        # Nothing has been counted yet, so the history need not be read.
        _recount(corpus, _keys_of(corpus, [], PhraseLink.objects.filter(corpus=corpus)))
    stored = Tally.objects.filter(pk=tally.pk)
    stored.update(
        documents=backlog.documents,
        settled_revision=max(backlog.revisions[:-RECENT_REVISIONS], default=tally.settled_revision),
        recent_revisions=backlog.revisions[-RECENT_REVISIONS:],
    )
    return stored.get()


def _recount(corpus: Corpus, changed: Iterable[tuple[str, str]]) -> None:
    """Takes the two keys of every link that may have come or gone."""
    keys: tuple[set[str], set[str]] = set(), set()
    for source, target in changed:
        keys[0].add(source)
        keys[1].add(target)
    for side in 0, 1:
        for batch in batches(sorted(keys[side] - {""})):
            recount(corpus, side, batch)


def _keys_of(
    corpus: Corpus, versions: Iterable[Pair], links: QuerySet[PhraseLink]
) -> Iterator[tuple[str, str]]:
    for pair in versions:
        for link in link_fields(pair, corpus.profiles):
            yield link.source_key, link.target_key
    # Not DISTINCT: PostgreSQL underestimates the keys, and took over a minute for two million rows.
    yield from links.values_list(*KEY_COLUMNS).iterator(chunk_size=20_000)


def _reviewed_versions(revisions: Iterable[int]) -> Iterator[Pair]:
    """Every version in which the revised pairs have been reviewed, and so in the dictionary."""
    for batch in batches(revisions):
        pairs = Revision.objects.filter(pk__in=batch).values("pair")
        for revision in Revision.objects.filter(pair__in=pairs, state=State.REVIEWED):
            yield revision.work
