"""Phrases and links as the editor's scripts write them, in JSON."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import tidy

_UNREADABLE = _("The pair could not be read.")


class WorkField(forms.JSONField):
    """`{"source": [...], "target": [...], "links": [[0, 0]]}`, and perhaps a "reading"."""

    def clean(self, value: Any) -> tuple[Pair, str | None]:
        match super().clean(value):
            case {"source": [*source], "target": [*target], "links": links, **rest} if all(
                isinstance(phrase, str) for phrase in source + target
            ) and isinstance(reading := rest.get("reading"), str | None):
                pair = Pair(list(map(tidy, source)), list(map(tidy, target)), _links(links))
            case _:
                raise forms.ValidationError(_UNREADABLE)
        try:
            check_pair(pair)
        except InputError as error:
            raise forms.ValidationError(error.worded(gettext)) from error
        return pair, reading and tidy(reading)


class WorkOnScreenForm(forms.Form):
    """Gives `work`, and its `reading`, which is None where none was sent."""

    work = WorkField()

    def clean_work(self) -> Pair:
        sent: tuple[Pair, str | None] = self.cleaned_data["work"]
        work, self.cleaned_data["reading"] = sent
        return work


class ProposalField(forms.JSONField):
    """None where nothing was proposed, which `[]`, a proposal of no links, is not."""

    def clean(self, value: Any) -> list[Link] | None:
        return _links(super().clean(value) or []) if value else None


def _links(value: object) -> list[Link]:
    if not isinstance(value, list) or not all(map(_is_link, value)):
        raise forms.ValidationError(_UNREADABLE)
    return sorted({(source, target) for source, target in value})


def _is_link(value: object) -> bool:
    return isinstance(value, list) and [type(position) for position in value] == [int, int]
