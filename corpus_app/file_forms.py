from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.files import MAX_MEGABYTES
from corpus_app.formats.phrasing import Spaces
from corpus_app.models import Corpus, Document


class DocumentForm(forms.ModelForm[Document]):
    class Meta:
        model = Document
        fields = ["title", "credit", "licence", "is_publishable"]
        widgets = {"credit": forms.Textarea({"rows": 3})}


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), allow_empty_file=True)
    only_side = forms.TypedChoiceField(
        label=_("It holds"), coerce=int, empty_value=None, required=False
    )
    spaces = forms.TypedChoiceField(
        label=_("Its spaces separate"),
        choices=[
            ("", _("phrases, but words in fully romanized text")),
            (Spaces.PHRASES.value, _("phrases")),
            (Spaces.WORDS.value, _("words")),
        ],
        coerce=Spaces,
        empty_value=None,
        required=False,
        help_text=_("Text without spaces is spaced for you."),
    )
    as_reviewed = forms.BooleanField(
        label=_("Its links are already reviewed"),
        required=False,
        help_text=_("Otherwise any links in the file are a draft, for someone to confirm."),
    )

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].help_text = gettext("Up to %(limit)s MB.") % {"limit": MAX_MEGABYTES}
        alone = gettext("%(language)s alone, to be translated here")
        self.fields["only_side"].choices = [  # type: ignore[attr-defined]
            ("", gettext("both languages")),
            (0, alone % {"language": corpus.source_name}),
            (1, alone % {"language": corpus.target_name}),
        ]
