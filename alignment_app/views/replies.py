"""How the editor's requests are read, and how they are refused."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext

from alignment_app.editor.payloads import Payload, conflict_payload
from alignment_app.editor.readings import readings_payload
from alignment_app.editor.tags import tagged_payload
from corpus_app.access import MemberRequest
from corpus_app.models import SentencePair
from corpus_app.pairs.actions import StaleVersion
from corpus_app.text.errors import InputError
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.writing import TARGETS, Target
from corpus_app.words.layer import Sentence

Form = TypeVar("Form", bound=forms.Form)


def explains_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives 400 or 403 with the cause, and for a stale write 409 with the version that stands."""

    @functools.wraps(view)
    def wrapped(request: MemberRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except forms.ValidationError as error:
            return JsonResponse({"error": " ".join(error.messages)}, status=400)
        except InputError as error:
            reply = {"error": error.worded(gettext), "side": getattr(error, "line", None)}
            return JsonResponse(reply, status=400)
        except PermissionDenied:
            if not request.htmx:
                raise
            cause = gettext("Your role does not allow this. The corpus's admin can change it.")
            return JsonResponse({"error": cause}, status=403)
        except StaleVersion as stale:
            return JsonResponse(
                conflict_payload(stale.pair, stale.version, request.user), status=409
            )

    return wrapped


def with_layers(request: MemberRequest, pair: SentencePair, work: Payload) -> Payload:
    """Adds the readings and the tags if the browser shows them, to be drawn with the phrases."""
    source, target = ([phrase["text"] for phrase in side] for side in work["sides"])
    if (script := cast(Target, request.headers.get("X-Readings"))) in TARGETS:
        sentence = Sentence(source, work["reading"], pair.source_spacing)
        work = work | {"readings": readings_payload(pair.corpus, sentence, script)}
    if request.headers.get("X-Tags"):
        tagged = tagged_payload(pair, Pair(source, target), work["reading"], work["tags"])
        work = work | {"tagged": tagged}
    return work


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise forms.ValidationError([str(e) for errors in form.errors.values() for e in errors])
    return form
