from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.text.phrases import tidy
from translate_app.dictionary.lookup import UNLINKED
from translate_app.models import EntryClass


class SearchForm(forms.Form):
    query = forms.CharField(required=False)
    entry_class = forms.ChoiceField(
        required=False,
        choices=[("", _("All classes")), *EntryClass.choices, (UNLINKED, _("No counterpart"))],
        widget=forms.Select({"aria-label": _("Class")}),
    )
    punctuation = forms.BooleanField(required=False)

    def clean_query(self) -> str:
        return tidy(self.cleaned_data["query"])


class VerdictForm(forms.Form):
    # One row of the evaluation's table, where the judge keeps to it.
    row = forms.IntegerField(required=False, min_value=0, max_value=100)
    digest = forms.CharField(required=False, max_length=32)
    verdict = forms.CharField(required=False)
