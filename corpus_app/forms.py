from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus, State

_TEAM_STATES = State.SUBMITTED, State.RETURNED, State.HALF_DONE, State.DISPUTED


class NewCorpusForm(forms.ModelForm[Corpus]):
    class Meta:
        model = Corpus
        fields = ["name", "slug", "source_language", "target_language"]
        widgets = {"name": forms.TextInput({"autofocus": True})}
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
    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        left_out = State.MERGED, *(() if corpus.is_team else _TEAM_STATES)
        states = [(state.value, state.label) for state in State if state not in left_out]
        self.fields["document"] = document_field(corpus)
        self.fields["state"] = forms.ChoiceField(
            label=_("State"), choices=[("", _("Every state")), *states], required=False
        )
        if corpus.is_team:
            self.fields["annotator"] = forms.ModelChoiceField(
                User.objects.filter(Exists(corpus.pairs.filter(annotator=OuterRef("pk")))),
                label=_("Person"),
                empty_label=_("Everyone"),
                required=False,
            )
        for field in self.fields.values():
            field.widget.attrs |= {"data-submit-on-change": True, "aria-label": field.label}


def document_field(corpus: Corpus) -> forms.Field:
    return forms.ModelChoiceField(
        corpus.documents.filter(is_hidden=False),
        label=_("Document"),
        empty_label=_("All documents"),
        required=False,
    )
