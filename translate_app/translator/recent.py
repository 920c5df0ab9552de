"""The work that a corpus's translator has not been trained on yet. It is read at each use."""

from django.db.models import F

from corpus_app.db.digests import digest
from corpus_app.models import Audience, Corpus, Document, Revision, State, TrainedModel
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.writing import Writing
from corpus_app.training import loaded
from translate_app.engine.decode.recent import RecentWork
from translate_app.translator.data import as_taught

# Training starts long before this many. It bounds the wait where no worker is running.
_MOST_REVISIONS = 4000
_BYTES_A_PAIR = 4000


def recent_work(
    corpus: Corpus, record: TrainedModel, side: int, audience: Audience
) -> RecentWork | None:
    """For the translator of that `record`. None if nothing has changed that the audience sees."""
    later = corpus.revisions.filter(pk__gt=record.facts["changes"][0] or 0).order_by("-pk")
    changes = list(later.values_list("pk", "pair", "pair__document")[:_MOST_REVISIONS])
    if not changes:
        return None
    documents = Document.objects.shown().filter(pk__in={document for _, _, document in changes})
    if audience is Audience.VISITORS:
        documents = documents.filter(is_publishable=True)
    seen = set(documents.values_list("pk", flat=True))
    changes = [change for change in changes if change[2] in seen]

    def read() -> tuple[RecentWork, int]:
        revised = Revision.objects.filter(pair__in={pair for _, pair, _ in changes})
        reviewed = revised.filter(state=State.REVIEWED, pair__is_unedited_draft=False)
        versions = list(reviewed.annotate(standing=F("pair__version")).order_by("pk"))
        writings = [writing and Writing(*writing) for writing in record.facts["writings"]]
        standing: list[Pair] = []
        withdrawn: list[Pair] = []
        pairs = as_taught(corpus, versions, writings, audience)
        for revision, pair in zip(versions, pairs, strict=True):
            kind = standing if revision.version == revision.standing else withdrawn
            kind.append(pair.turned() if side else pair)
        return RecentWork.of(standing, withdrawn, corpus.profiles[side]), _BYTES_A_PAIR * len(pairs)

    name = digest([record.file.name, changes])
    return loaded.get(corpus.pk, f"recent-{side}-{audience.name}", name, read)
