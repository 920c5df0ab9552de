"""Questions about the work on screen, and edits to its text. None of them stores anything."""

from django import forms

from alignment_app.editor import edits
from alignment_app.forms.fields import WorkField
from corpus_app.text.limits import MAX_CHARACTERS, check_pair
from corpus_app.text.pairs import Pair

# Room for the markers and escapes of the longest sentence allowed.
_MAX_LINE = 5 * MAX_CHARACTERS


class PhraseForm(forms.Form):
    """One phrase of the work on screen."""

    work = WorkField()
    side = forms.IntegerField(min_value=0, max_value=1)
    position = forms.IntegerField(min_value=0)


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
                return edits.split(work, side, position, chosen["piece"] or 0)
            case "merge":
                return edits.merge(work, side, position)
            case "lengthen" | "shorten" as edit:
                return edits.move_end(work, side, position, forwards=edit == "lengthen")
            case "retype":
                return edits.retype(work, side, position, chosen["text"])
            case "insert":
                return edits.insert(work, side, position, chosen["text"])
            case _:
                source, target = (
                    chosen[name] if name in self.data else None
                    for name in ("source_line", "target_line")
                )
                return edits.read_lines(work, (source, target), numbered_side=side)
