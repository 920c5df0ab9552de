"""The bar above the editor and the sheet, which chooses a queue and shows the progress."""

from django import forms

from alignment_app.queue import Order, Queue, Task
from corpus_app.access import MemberRequest
from corpus_app.models import Corpus
from corpus_app.pairs import progress

_document_id = forms.IntegerField(min_value=1, max_value=2**22, required=False)


def queue_for(request: MemberRequest, corpus: Corpus, page: str, default: Order) -> Queue:
    """The queue that the address asks for. Each page remembers the order last chosen on it."""
    order = request.session.get(f"{page}_order", default)
    if request.GET.get("order") in Order.values and request.GET["order"] != order:
        order = request.session[f"{page}_order"] = request.GET["order"]
    task = Task(request.GET["task"]) if request.GET.get("task") in Task.values else Task.ALIGN
    document_id = _document_id.clean(request.GET.get("document"))
    return Queue(corpus, request.user, Order(order), document_id, task)


def bar_context(corpus: Corpus) -> dict[str, object]:
    documents = progress.by_document(corpus)
    return {"documents": documents, "progress": progress.summed(documents), "orders": Order}
