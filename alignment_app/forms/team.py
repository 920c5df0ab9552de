"""What an admin sets up for a team."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.documents.forms import document_field
from corpus_app.models import Corpus, Role
from corpus_app.pairs.team import workers


class PracticeSetForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    size = forms.IntegerField(label=_("Number of pairs"), min_value=1, max_value=200, initial=20)

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["document"] = document_field(corpus)


class AssignmentForm(forms.Form):
    def __init__(self, corpus: Corpus, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["people"] = _people_field(corpus, required=False)


class SharingForm(forms.Form):
    people_each = forms.TypedChoiceField(
        label=_("People for each document"), choices=[(1, "1"), (2, "2"), (3, "3")], coerce=int
    )

    def __init__(self, corpus: Corpus, data: Any) -> None:
        super().__init__(data)
        self.fields["people"] = _people_field(corpus, required=True)
        # A teacher takes no share unasked, but a team of reviewers has nobody else.
        members = workers(corpus).values_list("user", flat=True)
        ticked = list(members.filter(role=Role.ANNOTATOR) or members)
        in_twos = corpus.second_opinion_percent and len(ticked) > 1
        self.initial = {"people": ticked, "people_each": 2 if in_twos else 1}


def _people_field(corpus: Corpus, *, required: bool) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=_("People"),
        choices=workers(corpus).order_by("user__username").values_list("user", "user__username"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=required,
        error_messages={"required": _("Tick at least one person.")},
    )
