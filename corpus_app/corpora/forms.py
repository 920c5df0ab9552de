from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from corpus_app.models import Corpus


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
            *("requires_approval", "second_opinion_percent"),
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, data: QueryDict | None, instance: Corpus) -> None:
        super().__init__(data, instance=instance)
        if not instance.is_team:
            del self.fields["requires_approval"], self.fields["second_opinion_percent"]
