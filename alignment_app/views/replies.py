"""How the editor's requests are read, and how they are refused."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext

from alignment_app.payloads import conflict_payload
from alignment_app.queue import Order, Queue, Task
from corpus_app.access import MemberRequest
from corpus_app.changes import StaleVersion
from corpus_app.models import Corpus
from corpus_app.review import as_seen_by
from corpus_app.text.errors import InputError

Form = TypeVar("Form", bound=forms.Form)

_document_id = forms.IntegerField(min_value=1, max_value=2**22, required=False)


def explains_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Bad input gives 400 with its cause, and a stale write 409 with the version that stands."""

    @functools.wraps(view)
    def wrapped(request: MemberRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except forms.ValidationError as error:
            return JsonResponse({"error": " ".join(error.messages)}, status=400)
        except InputError as error:
            reply = {"error": error.worded(gettext), "side": getattr(error, "line", None)}
            return JsonResponse(reply, status=400)
        except StaleVersion as stale:
            return JsonResponse(
                conflict_payload(as_seen_by(stale.pair, request.user), stale.version), status=409
            )

    return wrapped


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise forms.ValidationError([str(e) for errors in form.errors.values() for e in errors])
    return form


def queue_for(request: MemberRequest, corpus: Corpus, page: str, default: Order) -> Queue:
    """The queue that the address asks for. Each page remembers the order last chosen on it."""
    order = request.session.get(f"{page}_order", default)
    if request.GET.get("order") in Order.values and request.GET["order"] != order:
        order = request.session[f"{page}_order"] = request.GET["order"]
    task = Task(request.GET["task"]) if request.GET.get("task") in Task.values else Task.ALIGN
    document_id = _document_id.clean(request.GET.get("document"))
    return Queue(corpus, request.user, Order(order), document_id, task)
