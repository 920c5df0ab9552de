from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.records import tidy_lines
from corpus_app.models.links import MAX_KEY_LENGTH
from corpus_app.text.phrases import tidy
from translate_app.dictionary.lookup import UNLINKED
from translate_app.dictionary.notes import MAX_NOTE_LENGTH
from translate_app.models import EntryClass, EntryKind, EntryStatus

_UNDO_STEPS = 100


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


class EntryNoteForm(forms.Form):
    kind = forms.ChoiceField(choices=EntryKind)
    side = forms.IntegerField(min_value=0, max_value=1)
    key = forms.CharField(max_length=MAX_KEY_LENGTH, strip=False)
    version = forms.IntegerField(min_value=0)
    status = forms.ChoiceField(choices=EntryStatus, required=False)
    text = forms.CharField(max_length=MAX_NOTE_LENGTH, required=False)

    def clean_text(self) -> str:
        return tidy_lines(self.cleaned_data["text"])


class VerdictForm(forms.Form):
    # Set when the judge works through just one row of the evaluation's table.
    row = forms.IntegerField(required=False, min_value=0, max_value=100)
    digest = forms.CharField(required=False, max_length=32)
    verdict = forms.CharField(required=False)
    # The digests that were judged on this page, oldest first. Undo takes back the last.
    given = forms.CharField(required=False)

    def clean_given(self) -> list[str]:
        return list(self.cleaned_data["given"].split()[-_UNDO_STEPS:])
