from django import forms

from corpus_app.pairing.operations import Operation


class PlaceForm(forms.Form):
    """Where to show the document: see `window.find`."""

    at = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    number = forms.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    go = forms.CharField(max_length=8, required=False)


class OperationForm(PlaceForm):
    operation = forms.TypedChoiceField(choices=[(o, o) for o in Operation], coerce=Operation)
    # Each is an id and a version, as in `7:0 8:2`.
    pairs = forms.RegexField(r"^([0-9]{1,10}:[0-9]{1,9}( |$))+$", strip=True, required=False)
    side = forms.IntegerField(min_value=0, max_value=1)
    step = forms.SlugField(max_length=32, required=False)

    def clean_pairs(self) -> list[tuple[int, int]]:
        halves = (pair.split(":") for pair in self.cleaned_data["pairs"].split())
        return [(int(pk), int(version)) for pk, version in halves]
