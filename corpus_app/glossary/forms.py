from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.raw import read_file
from corpus_app.glossary.imports import ROLES, read_glossary
from corpus_app.models import Corpus, Glossary
from corpus_app.text.errors import InputError


class DetailsForm(forms.ModelForm[Glossary]):
    class Meta:
        model = Glossary
        fields = ["title", "credit", "licence", "is_publishable"]
        widgets = {"credit": forms.Textarea({"rows": 2})}


class GlossaryForm(DetailsForm):
    file = forms.FileField(
        label=_("File"),
        allow_empty_file=True,
        help_text=_(
            "CSV, TSV or Excel, with a term and its translation or its reading in each row."
        ),
    )
    source = forms.CharField(required=False, max_length=100)
    target = forms.CharField(
        required=False,
        max_length=100,
        help_text=_("A name or a number. Needed only if the header does not name the languages."),
    )
    reading = forms.CharField(label=_("Column for readings"), required=False, max_length=100)
    field_order = ["file", "source", "target", "reading"]

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.corpus = corpus
        self.fields["title"].required = False
        for name, language in ("source", corpus.source_name), ("target", corpus.target_name):
            self.fields[name].label = gettext("Column for %(language)s") % {"language": language}

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        try:
            file = read_file(data["file"])
        except InputError as error:
            raise forms.ValidationError(error.worded(gettext)) from error
        data["title"] = data["title"] or file.name
        self.words = read_glossary(self.corpus, file, {n: data[n] for n in ROLES})
        if self.words.problems:
            raise forms.ValidationError([gettext("Nothing was imported."), *self.words.problems])
