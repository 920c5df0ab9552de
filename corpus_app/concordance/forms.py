from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.concordance.corrections import MAX_PAIRS, Seen
from corpus_app.concordance.search import MAX_QUERY_LENGTH, Search
from corpus_app.models import Corpus, PairQuerySet, State
from corpus_app.models.corrections import KINDS
from corpus_app.text.corrections import Correction, Kind
from corpus_app.text.phrases import tidy
from corpus_app.text.search import fold

_TEXT = {"class": "corpus-text", "autocomplete": "off"}


def _filter(label: Any, **details: Any) -> forms.TypedChoiceField:
    widget = forms.Select({"aria-label": label, "data-submit-on-change": True})
    return forms.TypedChoiceField(required=False, widget=widget, **details)


class TidyText(forms.CharField):
    def __init__(self, **details: Any) -> None:
        super().__init__(required=False, max_length=MAX_QUERY_LENGTH, **details)

    def to_python(self, value: Any) -> str:
        return tidy(value or "")


class Numbers(forms.Field):
    """Ticked boxes, each with `size` numbers joined by hyphens."""

    widget = forms.MultipleHiddenInput

    def __init__(self, size: int) -> None:
        super().__init__(required=False)
        self.row = forms.RegexField("^" + "-".join(["[0-9]{1,18}"] * size) + "$")

    def to_python(self, value: Any) -> list[list[int]]:
        return [list(map(int, self.row.clean(row).split("-"))) for row in value[:MAX_PAIRS]]


class SearchForm(forms.Form):
    query = TidyText()
    side = _filter(_("Language"), coerce=int, empty_value=None)
    opposite = TidyText()
    state = _filter(
        _("State"),
        choices=[("", _("Any state")), *(c for c in State.choices if c[0] != State.MERGED)],
    )
    document_id = _filter(_("Document"), coerce=int, empty_value=None)

    def __init__(self, corpus: Corpus, data: QueryDict) -> None:
        super().__init__(data)
        self.corpus = corpus
        documents = corpus.documents.shown().values_list("pk", "title")
        _offer(self, "side", [("", gettext("Both languages")), *_sides(corpus)])
        _offer(self, "document_id", [("", gettext("All documents")), *documents])

    def search(self) -> Search:
        """One that finds nothing, if the form is not valid."""
        if not self.is_valid():
            return Search(self.corpus, "")
        return Search(self.corpus, **self.cleaned_data)


class CorrectionForm(forms.Form):
    kind = forms.TypedChoiceField(
        label=_("Correction"), choices=KINDS, coerce=Kind, widget=forms.RadioSelect
    )
    corrected_side = forms.TypedChoiceField(label=_("In"), coerce=int)
    replacement = TidyText(
        label=_("Replace it with"),
        help_text=_("Leave this empty to delete it."),
        widget=forms.TextInput(_TEXT),
    )
    halves = TidyText(
        label=_("Split it as"),
        help_text=_("Type it with a space where it should be split."),
        widget=forms.TextInput(_TEXT),
    )
    counterpart = TidyText(
        label=_("Link it to the phrase that holds"),
        help_text=_("Its other links are removed."),
        widget=forms.TextInput(_TEXT),
    )
    any_spelling = forms.BooleanField(
        label=_("Also where it is spelled differently"),
        required=False,
        help_text=_("With another tone, case or romanization, or with 台 for 臺."),
    )
    # Neither is shown as a field: the pages have a tick box for each pair.
    pair = Numbers(1)
    seen = Numbers(3)

    def __init__(self, search: Search, data: QueryDict) -> None:
        initial = {
            "kind": Kind.REPLACE.value,
            "corrected_side": lambda: int(not replace(search, side=0).pairs().exists()),
            "replacement": search.query,
            "halves": search.query,
            "counterpart": search.opposite,
        }
        is_sent = "kind" in data
        super().__init__(data if is_sent else None, initial=None if is_sent else initial)
        self.search = search
        _offer(self, "corrected_side", _sides(search.corpus, search.sides))

    def clean(self) -> None:
        data = self.cleaned_data
        halves, profile = data.get("halves", ""), self.search.corpus.profiles[0]
        if data.get("kind") == Kind.SPLIT and (
            " " not in halves or fold(halves, profile) != self.search.keys[0]
        ):
            self.add_error("halves", gettext("Type the text that you searched for, with a space."))
        if data.get("kind") == Kind.LINK and not fold(data.get("counterpart", ""), profile):
            self.add_error("counterpart", gettext("Type the text to link it to."))

    def details(self) -> dict[str, list[forms.BoundField]]:
        """The fields that go beside the kind, in the shape that `fields.html` takes."""
        return {
            "visible_fields": [field for field in self.visible_fields() if field.name != "kind"]
        }

    def correction(self) -> Correction:
        data = self.cleaned_data
        names = {Kind.REPLACE: "replacement", Kind.SPLIT: "halves", Kind.LINK: "counterpart"}
        text = data[names[data["kind"]]] if data["kind"] in names else ""
        return Correction(
            self.search.query, data["corrected_side"], data["kind"], text, data["any_spelling"]
        )

    def pairs(self) -> PairQuerySet:
        """The ticked pairs or, if none is ticked, all that the search finds."""
        pairs = replace(self.search, side=self.cleaned_data["corrected_side"]).pairs()
        ticked = [pk for (pk,) in self.cleaned_data["pair"]]
        return pairs.filter(pk__in=ticked) if ticked else pairs

    def previewed(self) -> list[Seen]:
        return [Seen(*numbers) for numbers in self.cleaned_data["seen"]]


def _sides(corpus: Corpus, sides: tuple[int, ...] = (0, 1)) -> list[tuple[int, str]]:
    return [(side, (corpus.source_name, corpus.target_name)[side]) for side in sides]


def _offer(form: forms.Form, name: str, choices: list[Any]) -> None:
    cast(forms.ChoiceField, form.fields[name]).choices = choices
