"""Phrases and links as the editor's scripts write them, in JSON."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.text.errors import InputError
from corpus_app.text.limits import MAX_CHARACTERS, check_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import tidy
from corpus_app.text.syntax.given import TaggedSpan, check_tags

_UNREADABLE = _("The pair could not be read.")


class WorkField(forms.JSONField):
    """`{"source": [...], "target": [...], "links": [[0, 0]]}`, and maybe "reading" and "tags"."""

    def clean(self, value: Any) -> tuple[Pair, str | None, str | None]:
        match super().clean(value):
            case {"source": [*source], "target": [*target], "links": links, **rest} if all(
                isinstance(phrase, str) for phrase in source + target
            ):
                reading, tags = _text_or_none(rest.get("reading")), _text_or_none(rest.get("tags"))
                pair = Pair(list(map(tidy, source)), list(map(tidy, target)), _links(links))
            case _:
                raise forms.ValidationError(_UNREADABLE)
        try:
            check_pair(pair)
            check_tags(tags or "")
        except InputError as error:
            raise forms.ValidationError(error.worded(gettext)) from error
        return pair, reading and tidy(reading), tags


class WorkOnScreenForm(forms.Form):
    """Gives `work`, and its `reading` and `tags`, each None where none was sent."""

    work = WorkField()

    def clean_work(self) -> Pair:
        sent: tuple[Pair, str | None, str | None] = self.cleaned_data["work"]
        work, self.cleaned_data["reading"], self.cleaned_data["tags"] = sent
        return work


class ProposalField(forms.JSONField):
    """None where nothing was proposed, which `[]`, a proposal of no links, is not."""

    def clean(self, value: Any) -> list[Link] | None:
        return _links(super().clean(value) or []) if value else None


class TaggedSpansField(forms.JSONField):
    """`[[side, start, end, tag], …]`, given as a list for each side."""

    def clean(self, value: Any) -> list[list[TaggedSpan]]:
        sides: list[list[TaggedSpan]] = [[], []]
        spans = super().clean(value) or []
        for span in spans if isinstance(spans, list) else [spans]:
            match span:
                case [0 | 1 as side, int(start), int(end), str(tag)] if (
                    0 <= start < end <= MAX_CHARACTERS
                ):
                    sides[int(side)].append(TaggedSpan(start, end, tag))
                case _:
                    raise forms.ValidationError(_UNREADABLE)
        return sides


def _text_or_none(value: object) -> str | None:
    if not isinstance(value, str | None):
        raise forms.ValidationError(_UNREADABLE)
    return value


def _links(value: object) -> list[Link]:
    if not isinstance(value, list) or not all(map(_is_link, value)):
        raise forms.ValidationError(_UNREADABLE)
    return sorted({(source, target) for source, target in value})


def _is_link(value: object) -> bool:
    return isinstance(value, list) and [type(position) for position in value] == [int, int]
