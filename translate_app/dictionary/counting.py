"""Keeping entries up with the phrase links, by recounting only the keys that changed.

Links change through a revision, or when a document comes or goes. Every reader catches up
first, so a save pays nothing for the dictionary.
"""

from collections.abc import Iterable, Iterator

from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from corpus_app.db.bulk import batches
from corpus_app.models import Corpus, Document, PhraseLink, Revision, SentencePair, State
from corpus_app.models.links import link_keys
from corpus_app.models.revisions import SETTLING_TIME
from corpus_app.text.pairs import Pair
from corpus_app.worker import queues
from translate_app.dictionary.entries import recount
from translate_app.dictionary.keys import KEY_COLUMNS
from translate_app.models import Tally

# Changed pairs times all links, since recounting a common key reads all of its links.
_MOST_WORK_FOR_A_PAGE = 20_000_000
_LINKS_A_PAIR = 6


def catch_up(corpus: Corpus, leaving: Document | None = None) -> Tally:
    """`leaving` is about to be erased. A count that was cut short may have taken some of it in."""
    tally, _ = Tally.objects.get_or_create(corpus=corpus)
    documents = _shown_documents(corpus)
    changed = {*documents} ^ {*tally.documents} | ({leaving.pk} if leaving else set())
    settled_before = timezone.now() - SETTLING_TIME
    later = corpus.revisions.filter(pk__gt=tally.settled_revision)
    times = dict(later.values_list("pk", "created_at").iterator())
    revisions = times.keys() - set(tally.recent_revisions)
    settled = max((pk for pk in times if times[pk] < settled_before), default=0)
    if not changed and not revisions and not settled:
        return tally

    keys: tuple[set[str], set[str]] = set(), set()
    for source, target in _changed_keys(tally, changed, revisions):
        keys[0].add(source)
        keys[1].add(target)
    for side in 0, 1:
        for batch in batches(sorted(keys[side] - {""})):
            recount(corpus, side, batch)
    stored = Tally.objects.filter(pk=tally.pk)
    stored.update(
        documents=documents,
        settled_revision=settled or tally.settled_revision,
        recent_revisions=[pk for pk in times if pk > settled],
    )
    return stored.get()


def catch_up_for_page(corpus: Corpus) -> tuple[Tally, bool]:
    """A long count is left to a background job. Also says whether the entries are behind."""
    tally, _ = Tally.objects.get_or_create(corpus=corpus)
    documents = {*_shown_documents(corpus)} ^ {*tally.documents}
    changed = SentencePair.objects.reviewed().filter(document__in=documents)
    later = corpus.revisions.filter(pk__gt=tally.settled_revision)
    # Counted revisions may since have been erased with their document.
    backlog = changed.count() + max(0, later.count() - len(tally.recent_revisions))
    links = tally.totals.get("0", {}).get("running", 0) + _LINKS_A_PAIR * backlog
    if backlog * links <= _MOST_WORK_FOR_A_PAGE:
        return catch_up(corpus), False
    jobs = DBTaskResult.objects.filter(task_path=count_entries.module_path, finished_at=None)
    if all(job.args_kwargs["args"] != [corpus.pk] for job in jobs):
        count_entries.enqueue(corpus.pk)
    return tally, True


# Someone is waiting for it, so it does not queue behind training.
@task(queue_name=queues.FILES)
def count_entries(corpus_id: int) -> None:
    for corpus in Corpus.objects.filter(pk=corpus_id):
        catch_up(corpus)


def _shown_documents(corpus: Corpus) -> list[int]:
    return list(corpus.documents.shown().values_list("pk", flat=True))


def _changed_keys(
    tally: Tally, documents: set[int], revisions: set[int]
) -> Iterator[tuple[str, str]]:
    """The two keys of every link that may have come or gone."""
    if tally.totals:
        links = PhraseLink.objects.filter(pair__document__in=documents)
        for pair in _reviewed_versions(revisions):
            yield from link_keys(pair)
    else:
        # Nothing has been counted yet, so the history need not be read.
        links = PhraseLink.objects.filter(corpus_id=tally.corpus_id)
    # Not DISTINCT: PostgreSQL underestimates the keys, and took over a minute for two million rows.
    yield from links.values_list(*KEY_COLUMNS).iterator(chunk_size=20_000)


def _reviewed_versions(revisions: Iterable[int]) -> Iterator[Pair]:
    """Each form in which the revised pairs have ever been in the dictionary."""
    for batch in batches(revisions):
        pairs = Revision.objects.filter(pk__in=batch).values("pair")
        for revision in Revision.objects.filter(pair__in=pairs, state=State.REVIEWED):
            yield revision.work
