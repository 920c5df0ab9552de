"""What the pages send. Positions count from 0."""

from alignment_app.forms.actions import (
    BoundaryForm,
    OutcomeForm,
    SheetRowForm,
    WorkForm,
    WriteForm,
)
from alignment_app.forms.edits import EditForm, PhraseForm, ReadingsForm
from alignment_app.forms.fields import WorkOnScreenForm
from alignment_app.forms.team import AssignmentForm, PracticeSetForm, SharingForm

__all__ = [
    "AssignmentForm",
    "BoundaryForm",
    "EditForm",
    "OutcomeForm",
    "PhraseForm",
    "PracticeSetForm",
    "ReadingsForm",
    "SharingForm",
    "SheetRowForm",
    "WorkForm",
    "WorkOnScreenForm",
    "WriteForm",
]
