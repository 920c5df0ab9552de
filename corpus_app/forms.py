from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, Document, State

_TEAM_STATES = State.SUBMITTED, State.RETURNED, State.HALF_DONE, State.DISPUTED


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
        fields = [
            *("name", "description", "is_public", "translator_includes_unreviewed"),
            *("requires_approval", "second_opinion_percent"),
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, data: QueryDict | None, instance: Corpus) -> None:
        super().__init__(data, instance=instance)
        if not instance.is_team:
            del self.fields["requires_approval"], self.fields["second_opinion_percent"]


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
        if corpus.is_team:
            self.fields["annotator"] = forms.ModelChoiceField(
                User.objects.filter(Exists(corpus.pairs.filter(annotator=OuterRef("pk")))),
                label=_("Person"),
                empty_label=_("Everyone"),
                required=False,
            )
        else:
            choices = self.fields["state"].choices  # type: ignore[attr-defined]
            self.fields["state"].choices = [c for c in choices if c[0] not in _TEAM_STATES]  # type: ignore[attr-defined]
        self.fields["document"].queryset = corpus.documents.filter(is_hidden=False)  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.widget.attrs |= {"data-submit-on-change": True, "aria-label": field.label}
