"""What the pages send. Positions count from 0."""

from alignment_app.forms.saving import BoundaryForm, OutcomeForm, SheetRowForm, WorkForm, WriteForm
from alignment_app.forms.team import AssignmentForm, PracticeSetForm
from alignment_app.forms.text import EditForm, PhraseForm

__all__ = [
    "AssignmentForm",
    "BoundaryForm",
    "EditForm",
    "OutcomeForm",
    "PhraseForm",
    "PracticeSetForm",
    "SheetRowForm",
    "WorkForm",
    "WriteForm",
]
