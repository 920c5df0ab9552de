from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, Document, Release
from corpus_app.releases.selection import column_names


class ReleaseForm(forms.Form):
    name = Release._meta.get_field("name").formfield()
    documents = forms.ModelMultipleChoiceField(
        Document.objects.none(),
        label=_("Documents"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    other_columns = forms.MultipleChoiceField(
        label=_("Other columns to put in"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("They came with imported tables. Check them for personal details first."),
    )
    authors = forms.CharField(
        label=_("Authors"),
        widget=forms.Textarea({"rows": 2}),
        required=False,
        help_text=_("One on each line, as they are to be cited."),
    )
    credits_people = forms.BooleanField(
        label=_("Name the people who worked on it"),
        required=False,
        help_text=_("Their names go into the data card, so ask them first."),
    )

    def __init__(self, corpus: Corpus, data: Any = None) -> None:
        publishable = corpus.documents.publishable()
        super().__init__(data, initial={"documents": [document.pk for document in publishable]})
        self.fields["documents"].queryset = publishable  # type: ignore[attr-defined]
        columns = [(name, name) for name in column_names(corpus)]
        self.fields["other_columns"].choices = columns  # type: ignore[attr-defined]

    def document_ids(self) -> set[int]:
        """As they are ticked now, whether or not the rest of the form is filled in."""
        if not self.is_bound:
            return set(self.initial["documents"])
        self.is_valid()
        return {document.pk for document in self.cleaned_data.get("documents", ())}
