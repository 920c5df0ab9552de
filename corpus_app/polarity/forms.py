from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.raw import read_file
from corpus_app.models import Corpus
from corpus_app.polarity.files import read_lexicons
from corpus_app.text.errors import InputError


class LexiconForm(forms.Form):
    file = forms.FileField(label=_("File"))

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.corpus = corpus

    def clean(self) -> None:
        if not self.errors:
            try:
                self.by_side = read_lexicons(self.corpus, read_file(self.cleaned_data["file"]))
            except InputError as error:
                problems = [gettext("Nothing was imported."), error.worded(gettext)]
                raise forms.ValidationError(problems) from error
