from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus


class LanguageForm(forms.Form):
    side = forms.TypedChoiceField(label=_("Language"), coerce=int)

    def __init__(self, corpus: Corpus, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._offer("side", corpus.side_choices)

    def _offer(self, name: str, choices: list[Any]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]


class TreebankForm(LanguageForm):
    credit = forms.CharField(label=_("Source and credit"), max_length=1000, required=False)
    licence = forms.CharField(label=_("Licence"), max_length=200, required=False)


class TreebankExportForm(LanguageForm):
    document = forms.TypedChoiceField(label=_("Document"), coerce=int, required=False)

    def __init__(self, corpus: Corpus, *arguments: Any, **options: Any) -> None:
        super().__init__(corpus, *arguments, **options)
        self._offer("document", corpus.documents.shown().choices())
