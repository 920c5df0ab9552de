from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from corpus_app.documents.forms import document_field
from corpus_app.models import Corpus, State

_TEAM_STATES = State.SUBMITTED, State.RETURNED, State.HALF_DONE, State.DISPUTED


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
