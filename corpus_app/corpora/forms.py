from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from corpus_app.learning.encoder import is_installed
from corpus_app.models import Corpus
from corpus_app.training import vectors

_ENCODERS = {
    "google-bert/bert-base-chinese": _("Chinese BERT, for text in Han (0.4 GB)"),
    "sentence-transformers/LaBSE": _("LaBSE, for any two languages (1.9 GB)"),
}


def encoder_choices(corpus: Corpus) -> dict[str, StrOrPromise]:
    """Only the command can choose another, since that has the server read any folder or model."""
    own = {corpus.encoder: corpus.encoder} if corpus.encoder else {}
    return {"": _("None"), **own, **(_ENCODERS if is_installed() else {})}


class NewCorpusForm(forms.ModelForm[Corpus]):
    class Meta:
        model = Corpus
        fields = ["name", "slug", "source_language", "target_language"]
        widgets = {"name": forms.TextInput({"autofocus": True})}
        help_texts = {
            "source_language": _("A language tag: nan is Taiwanese, hak Hakka, yue Cantonese."),
            "target_language": _("cmn is Mandarin."),
        }


class CorpusSettingsForm(forms.ModelForm[Corpus]):
    class Meta:
        model = Corpus
        fields = [
            *("name", "description", "is_public", "translator_includes_unreviewed"),
            *("requires_approval", "second_opinion_percent", "encoder"),
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, data: QueryDict | None, instance: Corpus) -> None:
        super().__init__(data, instance=instance)
        if not instance.is_team:
            del self.fields["requires_approval"], self.fields["second_opinion_percent"]
        choices = encoder_choices(instance)
        self.fields["encoder"] = forms.ChoiceField(
            label=_("Pretrained encoder"),
            choices=choices,
            required=False,
            help_text=_encoder_help(instance),
        )
        if len(choices) == 1:
            del self.fields["encoder"]


def _encoder_help(corpus: Corpus) -> StrOrPromise:
    progress = vectors.progress(corpus)
    if "problem" in progress:
        # Django takes help texts for HTML.
        return escape(progress["problem"])
    if progress:
        return _("It has read %(done)s of %(wanted)s pairs.") % progress
    return _(
        "Gives better spacing and links. It is downloaded once from Hugging Face, and then works"
        " in the background on this computer."
    )
