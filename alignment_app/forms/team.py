"""What an admin sets up for a team."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from alignment_app.models import Assignment
from corpus_app.documents.forms import document_field
from corpus_app.models import Corpus, Role


class PracticeSetForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    size = forms.IntegerField(label=_("Number of pairs"), min_value=1, max_value=200, initial=20)

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["document"] = document_field(corpus)


class AssignmentForm(forms.Form):
    """A row of tick boxes for each document, named by its id."""

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        annotators = corpus.memberships.filter(role__gte=Role.ANNOTATOR).order_by("user__username")
        people = list(annotators.values_list("user", "user__username"))
        for document in corpus.documents.shown().prefetch_related("assignments"):
            self.fields[str(document.pk)] = forms.MultipleChoiceField(
                label=document.title,
                choices=people,
                initial=[assignment.user_id for assignment in document.assignments.all()],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def assignments(self) -> list[Assignment]:
        return [
            Assignment(document_id=int(document), user_id=int(user))
            for document, users in self.cleaned_data.items()
            for user in set(users)
        ]
