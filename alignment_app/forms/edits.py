"""Questions about the work on screen, and edits to its text. None of them stores anything."""

from django import forms

from alignment_app.editor import edits
from alignment_app.forms.fields import TaggedSpansField, WorkOnScreenForm
from corpus_app.text.languages import Profile
from corpus_app.text.limits import MAX_CHARACTERS, MAX_READING, check_length, check_pair
from corpus_app.text.pairs import Pair
from corpus_app.text.readings.editing import as_spelled_in, carry_reading
from corpus_app.text.readings.writing import TARGETS

# Room for the markers and escapes of the longest sentence allowed.
_MAX_LINE = 5 * MAX_CHARACTERS
_OF_TEXT = "lines", "split", "merge", "lengthen", "shorten", "retype", "insert"
_OF_LAYERS = "phrase-reading", "whole-reading", "tags"


class PhraseForm(WorkOnScreenForm):
    """One phrase of the work on screen."""

    side = forms.IntegerField(min_value=0, max_value=1)
    position = forms.IntegerField(min_value=0)


class ReadingsForm(WorkOnScreenForm):
    script = forms.ChoiceField(choices=[(script, script) for script in TARGETS])
    # Of the source phrase whose likely readings are wanted.
    position = forms.IntegerField(min_value=0, required=False)


class EditForm(PhraseForm):
    """One change to the text of the work on screen, which the server applies but does not store."""

    edit = forms.ChoiceField(choices=[(edit, edit) for edit in (*_OF_TEXT, *_OF_LAYERS)])
    piece = forms.IntegerField(min_value=1, required=False)
    text = forms.CharField(max_length=MAX_READING, required=False)
    spans = TaggedSpansField(required=False)
    source_line = forms.CharField(max_length=_MAX_LINE, required=False)
    target_line = forms.CharField(max_length=_MAX_LINE, required=False)

    def edited_work(self) -> Pair:
        work = self._apply()
        check_pair(work)
        return work

    def edited_reading(self, reading: str, edited: Pair, profile: Profile) -> str:
        """`reading` is that of the work before the edit."""
        chosen = self.cleaned_data
        old, position = chosen["work"].source, chosen["position"]
        match chosen["edit"]:
            case "phrase-reading":
                return edits.read_phrase(edited, reading, position, chosen["text"], profile)
            case "whole-reading":
                return as_spelled_in(reading, chosen["text"], old, profile)
            case "lines":
                line = chosen["source_line"] if chosen["side"] == 0 else ""
                numbers = edits.numbers_in(line, old, edited.source)
                return carry_reading(old, reading, edited.source, profile, numbers=numbers)
            case _:
                return carry_reading(old, reading, edited.source, profile, edited_at=position)

    def _apply(self) -> Pair:
        chosen = self.cleaned_data
        work: Pair = chosen["work"]
        side, position = chosen["side"], chosen["position"]
        if chosen["edit"] in _OF_LAYERS:
            return work
        check_length(len(chosen["text"]))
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
