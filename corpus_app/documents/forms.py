from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.records import tidy_lines
from corpus_app.models import Corpus, Document
from corpus_app.text.phrases import tidy


class DocumentForm(forms.ModelForm[Document]):
    class Meta:
        model = Document
        fields = ["title", "credit", "licence", "is_publishable", "teaches_translator"]
        widgets = {"credit": forms.Textarea({"rows": 3})}

    def clean(self) -> dict[str, Any]:
        for name, tidied in ("title", tidy), ("credit", tidy_lines), ("licence", tidy):
            if name in self.cleaned_data:
                self.cleaned_data[name] = tidied(self.cleaned_data[name])
        return self.cleaned_data


def document_field(corpus: Corpus) -> forms.Field:
    return forms.ModelChoiceField(
        corpus.documents.shown(),
        label=_("Document"),
        empty_label=_("All documents"),
        required=False,
    )
