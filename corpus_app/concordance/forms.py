from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.concordance.hits import RenderingKey, summarize
from corpus_app.concordance.preview import MAX_PREVIEWED, Preview, Seen, Unseen, preview
from corpus_app.concordance.search import MAX_QUERY_LENGTH, Search
from corpus_app.models import Corpus, State
from corpus_app.models.corrections import KINDS
from corpus_app.text.corrections import Correction, Kind
from corpus_app.text.phrases import tidy
from corpus_app.text.search import fold

_TEXT = {"class": "corpus-text", "autocomplete": "off"}
_OPTION = forms.CheckboxInput({"data-submit-on-change": True})
_ROW = "row_side", "row_phrase", "row_translation"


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
        if len(value) > MAX_PREVIEWED:
            message = gettext("Tick %(limit)s pairs at most, or none to correct them all.")
            raise forms.ValidationError(message % {"limit": MAX_PREVIEWED})
        return [list(map(int, self.row.clean(row).split("-"))) for row in value]


class ConcordanceForm(forms.Form):
    query = TidyText()
    side = _filter(_("Language"), coerce=int, empty_value=None)
    opposite = TidyText()
    state = _filter(
        _("State"),
        choices=[("", _("Any state")), *(c for c in State.choices if c[0] != State.MERGED)],
    )
    document_id = _filter(_("Document"), coerce=int, empty_value=None)
    exact_tones = forms.BooleanField(required=False, widget=_OPTION)
    whole_words = forms.BooleanField(required=False, widget=_OPTION)
    # One row of “How it was translated”.
    row_side = forms.IntegerField(min_value=0, max_value=1, required=False)
    row_phrase = forms.CharField(required=False)
    row_translation = forms.CharField(required=False)

    def __init__(self, corpus: Corpus, data: QueryDict) -> None:
        super().__init__(data)
        self.corpus = corpus
        _offer(self, "side", [("", gettext("Both languages")), *_sides(corpus)])
        _offer(self, "document_id", corpus.documents.shown().choices())

    def search(self) -> Search:
        search, row = self.search_of_all_rows(), self.row()
        return replace(search, pair_ids=summarize(search).pair_ids(row)) if row else search

    def search_of_all_rows(self) -> Search:
        """One that finds nothing, if the form is not valid."""
        if not self.is_valid():
            return Search(self.corpus, "")
        fields = {name: value for name, value in self.cleaned_data.items() if name not in _ROW}
        return Search(self.corpus, **fields)

    def row(self) -> RenderingKey | None:
        if not self.is_valid() or self.cleaned_data["row_side"] is None:
            return None
        return RenderingKey(*(self.cleaned_data[name] for name in _ROW))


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
    # Those that were ticked in Search.
    pair = Numbers(1)

    def __init__(self, search: Search, data: Mapping[str, Any]) -> None:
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

    def preview(self) -> Preview:
        """Of the ticked pairs or, if none is ticked, of all that the search finds."""
        pairs = replace(self.search, side=self.cleaned_data["corrected_side"]).pairs()
        if ticked := [pk for (pk,) in self.cleaned_data["pair"]]:
            pairs = pairs.filter(pk__in=ticked)
        return preview(self.search.corpus, self.correction(), pairs, are_ticked=bool(ticked))


class ApplyForm(forms.Form):
    """What is ticked in a preview."""

    request_id = forms.UUIDField()
    seen = Numbers(len(Seen._fields))
    unseen = Numbers(len(Unseen._fields))
    confirm = forms.BooleanField(required=False)

    def clean_seen(self) -> list[Seen]:
        return [Seen(*numbers) for numbers in self.cleaned_data["seen"]]

    def clean_unseen(self) -> Unseen | None:
        return next((Unseen(*numbers) for numbers in self.cleaned_data["unseen"]), None)

    def has_ticks(self) -> bool:
        return self.is_valid() and bool(self.cleaned_data["seen"] or self.cleaned_data["unseen"])


def _sides(corpus: Corpus, sides: tuple[int, ...] = (0, 1)) -> list[tuple[int, str]]:
    return [(side, (corpus.source_name, corpus.target_name)[side]) for side in sides]


def _offer(form: forms.Form, name: str, choices: list[Any]) -> None:
    cast(forms.ChoiceField, form.fields[name]).choices = choices
