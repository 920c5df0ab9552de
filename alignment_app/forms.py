"""What the editor sends. Positions here count from 0."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from alignment_app import editing
from alignment_app.models import Assignment
from corpus_app.changes import Write
from corpus_app.models import Corpus, Role, State
from corpus_app.text.errors import InputError
from corpus_app.text.limits import MAX_CHARACTERS, check_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import tidy

# Room for the markers and escapes of the longest sentence allowed.
_MAX_LINE = 5 * MAX_CHARACTERS


class WorkField(forms.JSONField):
    """A pair's phrases and links, as `{"source": [...], "target": [...], "links": [[0, 0]]}`."""

    def clean(self, value: Any) -> Pair:
        match super().clean(value):
            case {"source": [*source], "target": [*target], "links": [*links]} if all(
                isinstance(phrase, str) for phrase in source + target
            ) and all(map(_is_link, links)):
                pair = Pair(
                    list(map(tidy, source)), list(map(tidy, target)), sorted(set(map(tuple, links)))
                )
            case _:
                raise forms.ValidationError(_("The pair could not be read."))
        try:
            check_pair(pair)
        except InputError as error:
            raise forms.ValidationError(error.worded(gettext)) from error
        return pair


class WriteForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    request_id = forms.CharField(max_length=64, required=False)

    def write(self, author: User, pair_id: int) -> Write:
        return Write(
            author,
            pair_id,
            self.cleaned_data["version"],
            self.cleaned_data["request_id"],
            self.cleaned_data.get("proposal"),
        )


class WorkForm(WriteForm):
    work = WorkField()
    # Whether the work differs from what the server last sent.
    is_edited = forms.BooleanField(required=False)
    proposal = forms.JSONField(required=False)

    def clean_proposal(self) -> list[Link] | None:
        if not self.data.get(self.add_prefix("proposal")):
            return None
        links = self.cleaned_data["proposal"] or []
        if not isinstance(links, list) or not all(map(_is_link, links)):
            raise forms.ValidationError(_("The pair could not be read."))
        return [(source, target) for source, target in links]


class OutcomeForm(WorkForm):
    outcome = forms.ChoiceField(
        choices=[
            (outcome, outcome)
            for outcome in (
                *("confirm", "save", "restore", "skip", "return"),
                *(State.FLAGGED.value, State.BAD_TRANSLATION.value, State.DEFINITION.value),
            )
        ]
    )
    comment = forms.CharField(max_length=2000, required=False)


class SheetRowForm(WorkForm):
    pair = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    is_ticked = forms.BooleanField(required=False)

    def has_changed(self) -> bool:
        # A formset would otherwise pass over an empty row without checking it.
        return True


class PhraseForm(forms.Form):
    """One phrase of the work on screen."""

    work = WorkField()
    side = forms.IntegerField(min_value=0, max_value=1)
    position = forms.IntegerField(min_value=0)


class BoundaryForm(WriteForm):
    source_cut = forms.IntegerField(min_value=0)
    target_cut = forms.IntegerField(min_value=0)
    next_id = forms.IntegerField(required=False)
    next_version = forms.IntegerField(required=False)


class EditForm(PhraseForm):
    """One change to the text of the work on screen, which the server applies but does not store."""

    edit = forms.ChoiceField(
        choices=[
            (e, e) for e in ("lines", "split", "merge", "lengthen", "shorten", "retype", "insert")
        ]
    )
    piece = forms.IntegerField(min_value=1, required=False)
    text = forms.CharField(max_length=MAX_CHARACTERS, required=False)
    source_line = forms.CharField(max_length=_MAX_LINE, required=False)
    target_line = forms.CharField(max_length=_MAX_LINE, required=False)

    def edited_work(self) -> Pair:
        work = self._apply()
        check_pair(work)
        return work

    def _apply(self) -> Pair:
        chosen = self.cleaned_data
        work, side, position = chosen["work"], chosen["side"], chosen["position"]
        match chosen["edit"]:
            case "split":
                return editing.split(work, side, position, chosen["piece"] or 0)
            case "merge":
                return editing.merge(work, side, position)
            case "lengthen" | "shorten" as edit:
                return editing.move_end(work, side, position, forwards=edit == "lengthen")
            case "retype":
                return editing.retype(work, side, position, chosen["text"])
            case "insert":
                return editing.insert(work, side, position, chosen["text"])
            case _:
                source, target = (
                    chosen[name] if name in self.data else None
                    for name in ("source_line", "target_line")
                )
                return editing.read_lines(work, (source, target), numbered_side=side)


class PracticeSetForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    size = forms.IntegerField(label=_("Number of pairs"), min_value=1, max_value=200, initial=20)

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["document"] = forms.ModelChoiceField(
            corpus.documents.filter(is_hidden=False),
            label=_("Document"),
            empty_label=_("All documents"),
            required=False,
        )


class AssignmentForm(forms.Form):
    """A row of tick boxes for each document, named by its id."""

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        annotators = corpus.memberships.filter(role__gte=Role.ANNOTATOR).order_by("user__username")
        people = list(annotators.values_list("user", "user__username"))
        for document in corpus.documents.filter(is_hidden=False).prefetch_related("assignments"):
            self.fields[str(document.pk)] = forms.MultipleChoiceField(
                label=document.title,
                choices=people,
                initial=[assignment.user_id for assignment in document.assignments.all()],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def assignments(self) -> list[Assignment]:
        return [
            Assignment(document_id=int(document), user_id=int(user))
            for document, users in self.cleaned_data.items()
            for user in set(users)
        ]


def _is_link(value: object) -> bool:
    return isinstance(value, list) and [type(position) for position in value] == [int, int]
