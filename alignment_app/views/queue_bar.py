"""The bar above the editor and the sheet, which chooses a queue and shows the progress."""

from django import forms

from alignment_app.queue import Order, Queue, Task
from alignment_app.queue.assignments import documents_of
from corpus_app.access import MemberRequest
from corpus_app.models import Corpus
from corpus_app.pairs.progress import Progress

# The corpus's own page leads to the rest.
_DOCUMENTS_LISTED = 200
_document_id = forms.IntegerField(min_value=1, max_value=2**22, required=False)


def queue_for(request: MemberRequest, corpus: Corpus, page: str, default: Order) -> Queue:
    """The queue that the address asks for. Each page remembers the order last chosen on it."""
    order = request.session.get(f"{page}_order", default)
    if request.GET.get("order") in Order.values and request.GET["order"] != order:
        order = request.session[f"{page}_order"] = request.GET["order"]
    task = Task(request.GET["task"]) if request.GET.get("task") in Task.values else Task.ALIGN
    document_id = _document_id.clean(request.GET.get("document"))
    return Queue(corpus, request.user, Order(order), document_id, task)


def bar_context(queue: Queue, progress: Progress) -> dict[str, object]:
    """The menu has the person's own documents, then others, and always the chosen one."""
    corpus = queue.corpus
    own = list(documents_of(corpus, queue.user).values_list("pk", "title")[:_DOCUMENTS_LISTED])
    titles = corpus.documents.shown().values_list("pk", "title")
    others = dict(titles.exclude(assignments__user=queue.user)[:_DOCUMENTS_LISTED])
    if queue.document_id and queue.document_id not in dict(own):
        others |= dict(titles.filter(pk=queue.document_id))
    return {
        "own_documents": own,
        "other_documents": others.items(),
        "progress": progress,
        "orders": Order,
    }
