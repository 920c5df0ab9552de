from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus
from corpus_app.models.codes import MAX_CODE_LENGTH, MAX_HIT_LENGTH
from corpus_app.queries.results import MAX_WINDOW, HitOrder, LinkFilter, Query
from corpus_app.text.limits import MAX_CHARACTERS
from corpus_app.text.phrases import tidy
from corpus_app.text.queries.language import MAX_LENGTH

_LARGEST = 2**31 - 1


class QueryForm(forms.Form):
    query = forms.CharField(max_length=MAX_LENGTH)
    side = forms.TypedChoiceField(label=_("Language"), coerce=int)
    linked_to = forms.CharField(label=_("Linked to"), max_length=MAX_LENGTH)
    links = forms.ChoiceField(label=_("Links"), choices=[("", _("Any")), *LinkFilter.choices])
    document = forms.TypedChoiceField(label=_("Document"), coerce=int)
    column = forms.ChoiceField(label=_("Column"))
    value = forms.CharField(label=_("Its value"), max_length=MAX_CHARACTERS)
    sample = forms.IntegerField(label=_("Size of a random sample"), min_value=1, max_value=_LARGEST)
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=_LARGEST)
    reviewed = forms.BooleanField(label=_("Reviewed pairs only"))
    order = forms.ChoiceField(label=_("Order"), choices=HitOrder.choices)
    before = forms.IntegerField(label=_("Words before"), min_value=0, max_value=MAX_WINDOW)
    after = forms.IntegerField(label=_("Words after"), min_value=0, max_value=MAX_WINDOW)

    def __init__(self, corpus: Corpus, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.columns = corpus.documents.shown().column_names()
        choices: dict[str, list[Any]] = {
            "side": corpus.side_choices,
            "document": corpus.documents.shown().choices(),
            "column": [("", _("Any")), *((name, name) for name in self.columns)],
        }
        for name, field in self.fields.items():
            field.required = False
            if isinstance(field, forms.ChoiceField) and name in choices:
                field.choices = choices[name]
        for name in "seed", "before", "after":
            self.fields[name].widget.attrs["placeholder"] = getattr(Query, name)

    def chosen(self) -> Query:
        given = {name: own for name, own in self.cleaned_data.items() if own not in ("", None)}
        texts: dict[str, Any] = {
            name: tidy(given.get(name, "")) for name in ("query", "linked_to", "value")
        }
        return Query(**given | texts)

    @property
    def has_filters(self) -> bool:
        names = "linked_to", "links", "document", "column", "sample", "reviewed"
        return any(self.data.get(name) for name in names)


class CodeForm(forms.Form):
    pair = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    side = forms.IntegerField(min_value=0, max_value=1)
    text = forms.CharField(max_length=MAX_HIT_LENGTH)
    occurrence = forms.IntegerField(min_value=0, max_value=MAX_CHARACTERS)
    code = forms.CharField(max_length=MAX_CODE_LENGTH, required=False)
