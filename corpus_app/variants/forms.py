from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.raw import read_file
from corpus_app.models.variants import MAX_VARIANT_LENGTH
from corpus_app.text.errors import InputError
from corpus_app.text.phrases import tidy
from corpus_app.variants.imports import check_variant, read_variants

_TEXT = forms.TextInput({"class": "corpus-text", "autocomplete": "off"})


class VariantForm(forms.Form):
    word = forms.CharField(label=_("Word"), max_length=MAX_VARIANT_LENGTH, widget=_TEXT)
    variant = forms.CharField(label=_("Also written"), max_length=MAX_VARIANT_LENGTH, widget=_TEXT)

    def clean(self) -> None:
        if not self.errors:
            self.pair = tidy(self.cleaned_data["word"]), tidy(self.cleaned_data["variant"])
            try:
                check_variant(*self.pair)
            except InputError as error:
                raise forms.ValidationError(error.worded(gettext)) from error


class VariantFilesForm(forms.Form):
    variants = forms.FileField(label=_("Variant table (JSON)"))
    headwords = forms.FileField(label=_("Headwords, with the columns 主編碼 and 詞目"))

    def clean(self) -> None:
        if not self.errors:
            given = self.cleaned_data["variants"], self.cleaned_data["headwords"]
            try:
                self.table = read_variants(*map(read_file, given))
            except InputError as error:
                problems = [gettext("Nothing was imported."), error.worded(gettext)]
                raise forms.ValidationError(problems) from error
