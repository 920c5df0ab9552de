"""Writes to a pair, each naming the version that it started from."""

from django import forms
from django.contrib.auth.models import User

from alignment_app.forms.fields import ProposalField, WorkOnScreenForm
from corpus_app.models import State
from corpus_app.pairs.actions import Write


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
            self.cleaned_data.get("reading"),
            self.cleaned_data.get("tags"),
        )


class WorkForm(WriteForm, WorkOnScreenForm):
    # Whether the work differs from what the server last sent.
    is_edited = forms.BooleanField(required=False)
    proposal = ProposalField(required=False)


class OutcomeForm(WorkForm):
    outcome = forms.ChoiceField(
        choices=[
            (outcome, outcome)
            for outcome in (
                *("confirm", "save", "restore", "skip", "return", "untranslated"),
                *(State.FLAGGED.value, State.BAD_TRANSLATION.value, State.DEFINITION.value),
            )
        ]
    )
    comment = forms.CharField(max_length=2000, required=False)
    # A repeat that only asks whether the first try was stored, and must not be carried out now.
    is_inquiry = forms.BooleanField(required=False)


class SheetRowForm(WorkForm):
    pair = forms.IntegerField(min_value=1, max_value=2**63 - 1)
    is_ticked = forms.BooleanField(required=False)

    def has_changed(self) -> bool:
        # A formset would otherwise pass over an empty row without checking it.
        return True


class BoundaryForm(WriteForm):
    source_cut = forms.IntegerField(min_value=0)
    target_cut = forms.IntegerField(min_value=0)
    next_id = forms.IntegerField(required=False)
    next_version = forms.IntegerField(required=False)
