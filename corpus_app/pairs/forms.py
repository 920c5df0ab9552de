from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from corpus_app.documents.forms import document_field
from corpus_app.models import Corpus, PairQuerySet, State
from corpus_app.pairs.states import IN_REVIEW

_DOUBTFUL = "doubtful"


class PairFilterForm(forms.Form):
    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        left_out = State.MERGED, *(() if corpus.is_team else IN_REVIEW)
        states = [(state.value, state.label) for state in State if state not in left_out]
        states.append((_DOUBTFUL, _("Doubtful pairing")))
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

    def narrow(self, pairs: PairQuerySet) -> PairQuerySet:
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        if chosen.get("state") == _DOUBTFUL:
            del chosen["state"]
            pairs = pairs.doubtful()
        return pairs.filter(**chosen)
