from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, Document, State


class NewCorpusForm(forms.ModelForm[Corpus]):
    class Meta:
        model = Corpus
        fields = ["name", "slug", "source_language", "target_language"]
        help_texts = {
            "source_language": _("A language tag: nan is Taiwanese, hak Hakka, yue Cantonese."),
            "target_language": _("cmn is Mandarin."),
        }


class CorpusSettingsForm(forms.ModelForm[Corpus]):
    class Meta:
        model = Corpus
        fields = ["name", "description", "is_public", "translator_includes_unreviewed"]
        widgets = {"description": forms.Textarea({"rows": 3})}


class PairFilterForm(forms.Form):
    document = forms.ModelChoiceField(
        Document.objects.none(), label=_("Document"), empty_label=_("All documents"), required=False
    )
    state = forms.ChoiceField(
        label=_("State"),
        choices=[
            ("", _("Every state")),
            *((state.value, state.label) for state in State if state != State.MERGED),
        ],
        required=False,
    )

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["document"].queryset = corpus.documents.filter(is_hidden=False)  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.widget.attrs |= {"data-submit-on-change": True, "aria-label": field.label}
