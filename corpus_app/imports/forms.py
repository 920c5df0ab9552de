"""Choosing files to import, and how to read them."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from corpus_app.formats.raw import ENCODING_NAMES, MAX_MEGABYTES, File, read_file
from corpus_app.formats.records import Layout
from corpus_app.formats.sentences.spaces import Spaces
from corpus_app.formats.tables.columns import ROLES
from corpus_app.imports.read import ImportOptions
from corpus_app.models import Corpus, Document, ImportJob

_PARALLEL, _PROSE, _ALTERNATING = "parallel", "prose", "alternating"
# Shown only where the upload gives a reason to.
_OFFERED = "encoding", "prose", "alternating", "split_examples"


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    # Not a FileField, which takes only one.
    file = forms.Field(label=_("Files"), widget=_FilesInput, required=False)
    text = forms.CharField(
        label=_("Or paste text"),
        widget=forms.Textarea({"rows": 5, "class": "corpus-text"}),
        required=False,
        strip=False,
        help_text=_("Such as two columns copied from a spreadsheet."),
    )
    holds = forms.ChoiceField(label=_("It holds"), required=False)

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        limit = gettext("One or several, up to %(limit)s MB in all.")
        self.fields["file"].help_text = limit % {"limit": MAX_MEGABYTES}
        alone = gettext("%(language)s alone, to be translated here")
        self.fields["holds"].choices = [  # type: ignore[attr-defined]
            ("", gettext("both languages")),
            (_PARALLEL, gettext("one file for each language, line for line")),
            (_PROSE, gettext("one file for each language, as running prose")),
            (_ALTERNATING, gettext("the two languages in alternate lines")),
            (0, alone % {"language": corpus.source_name}),
            (1, alone % {"language": corpus.target_name}),
        ]

    def chosen_files(self) -> list[File]:
        files = [read_file(upload) for upload in self.cleaned_data["file"] or []]
        if (text := self.cleaned_data["text"]).strip():
            files.append(File(gettext("Pasted text"), text.encode()))
        return files

    def options(self) -> ImportOptions:
        holds = self.cleaned_data["holds"]
        only_side = int(holds) if holds.isdigit() else None
        return ImportOptions(
            line_parallel=holds == _PARALLEL,
            prose=holds == _PROSE,
            alternating=holds == _ALTERNATING,
            only_side=only_side,
        )


class OptionsForm(forms.Form):
    """Beside a preview. It has only the fields that mean something for that upload."""

    prose = forms.BooleanField(
        label=_("Read the files as running prose"),
        required=False,
        help_text=_("Their paragraphs need not match. The sentences are paired for you."),
    )
    alternating = forms.BooleanField(
        label=_("Read alternate lines as the two languages"), required=False
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=[("", _("tell from the text")), *ENCODING_NAMES.items()],
        required=False,
    )
    split_examples = forms.BooleanField(
        label=_("Split rows that hold several examples, as in a/b"), required=False
    )
    has_header = forms.BooleanField(label=_("The first row is a header"), required=False)
    rows_are_paragraphs = forms.BooleanField(
        label=_("Rows are paragraphs, to be cut into sentences"), required=False
    )
    spaces = forms.ChoiceField(
        label=_("Its spaces separate"),
        choices=[
            ("", _("tell from the text")),
            (Spaces.PHRASES.value, _("phrases")),
            (Spaces.WORDS.value, _("words")),
        ],
        required=False,
        help_text=_("Text without spaces is spaced for you."),
    )
    updates = forms.TypedChoiceField(
        label=_("Import it as"), coerce=int, empty_value=None, required=False
    )
    overwrite = forms.BooleanField(
        label=_("Let the file overwrite people's work"),
        required=False,
        help_text=_("Their versions stay in each pair's history."),
    )
    as_reviewed = forms.BooleanField(
        label=_("Its links are already reviewed"),
        required=False,
        help_text=_("Otherwise any links in the file are a draft, for someone to confirm."),
    )
    exclude_definitions = forms.BooleanField(
        label=_("Exclude the pairs that look like definitions"),
        required=False,
        help_text=_("They are kept, but stay out of the queue, the dictionary and exports."),
    )
    is_reference = forms.BooleanField(
        label=_("Reference text: it only teaches the models"),
        required=False,
        help_text=_("It is never queued, searched, exported or released."),
    )
    title = Document._meta.get_field("title").formfield(required=False)
    credit = forms.CharField(
        label=_("Source and credit"), widget=forms.Textarea({"rows": 2}), required=False
    )
    licence = Document._meta.get_field("licence").formfield()
    is_publishable = Document._meta.get_field("is_publishable").formfield()

    def __init__(self, job: ImportJob, data: Any = None) -> None:
        super().__init__(data, initial=dict(job.options))
        self._options = ImportOptions(**job.options)
        # People fill these in while the file is read again, and the reply must not reset them.
        for field in self.document_fields():
            field.field.widget.attrs["hx-preserve"] = "true"
        if layout := job.outcome.get("layout"):
            self._add_columns(job.corpus, Layout(**layout))
        if not layout or layout["is_header_fixed"]:
            del self.fields["has_header"]
        for option in set(_OFFERED).difference(job.outcome.get("offers", ())):
            del self.fields[option]
        self._add_update(job.outcome)
        if not job.outcome.get("linked"):
            del self.fields["as_reviewed"]
        if not job.outcome.get("definition_count"):
            del self.fields["exclude_definitions"]
        if not job.outcome.get("has_rows"):
            del self.fields["rows_are_paragraphs"]
        if titles := job.outcome.get("titles"):
            self.fields["title"].widget.attrs["placeholder"] = titles[0]
        if job.outcome.get("document_count", 0) > 1:
            del self.fields["title"]

    def column_fields(self) -> list[forms.BoundField]:
        return self._present(*ROLES)

    def format_fields(self) -> list[forms.BoundField]:
        return self._present(
            "updates", "overwrite", *_OFFERED, "has_header", "rows_are_paragraphs", "spaces"
        )

    def document_fields(self) -> list[forms.BoundField]:
        return self._present(
            *("as_reviewed", "exclude_definitions", "title", "credit", "licence"),
            *("is_publishable", "is_reference"),
        )

    def options(self) -> ImportOptions:
        values = dict(self.cleaned_data)
        columns = {role: values.pop(role) for role in ROLES if role in values}
        # Columns count as picked only once someone changes one. Until then the report goes on
        # saying how they were recognised.
        if not columns.keys().isdisjoint(self.changed_data):
            values["columns"] = columns
        if "has_header" not in self.changed_data:
            values.pop("has_header", None)
        return replace(self._options, **values)

    def _add_update(self, outcome: dict[str, Any]) -> None:
        if not (outcome.get("keeps_work") or self._options.overwrite):
            del self.fields["overwrite"]
        if not outcome.get("look_alike"):
            del self.fields["updates"]
            return
        pk, title = outcome["look_alike"]
        self.fields["updates"].choices = [  # type: ignore[attr-defined]
            (pk, gettext("an update of “%(title)s”") % {"title": title}),
            (0, gettext("a new document")),
        ]
        self.initial = {**self.initial, "updates": 0 if outcome["count"] else pk}

    def _add_columns(self, corpus: Corpus, layout: Layout) -> None:
        labels = [
            *(corpus.source_name, corpus.target_name, gettext("Romanized reading")),
            *(gettext("Pharaoh links"), gettext("Document"), gettext("Paragraph")),
        ]
        choices = [("", "—"), *((str(n), label) for n, label in enumerate(layout.labels(), 1))]
        self.initial = {**self.initial, "has_header": layout.has_header}
        for role, label in zip(ROLES, labels, strict=True):
            number = str(layout.columns[role] + 1) if role in layout.columns else ""
            self.fields[role] = forms.ChoiceField(
                label=label, choices=choices, required=False, initial=number
            )

    def _present(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]
