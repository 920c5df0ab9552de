"""Fields that several endpoints take or give."""

from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers

from corpus_app.models import Role, State
from corpus_app.text.limits import MAX_CHARACTERS, MAX_PHRASES
from corpus_app.text.pairs import Link
from corpus_app.text.phrases import tidy
from corpus_app.text.syntax.trees import TAGS

# What one request may give a model to work on, so that it cannot hold up other people.
MAX_BATCH = 200
MAX_BATCH_CHARACTERS = 20_000


def check_batch(characters: int) -> None:
    if characters > MAX_BATCH_CHARACTERS:
        message = gettext("Send at most %(limit)s characters at a time.")
        raise serializers.ValidationError(message % {"limit": MAX_BATCH_CHARACTERS})


class NumberField(serializers.IntegerField):
    """An id or a version, small enough for any column of either database."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**31 - 1, **options)


class TextField(serializers.CharField):
    """Text in the form that it is stored in."""

    def __init__(self, max_length: int = MAX_CHARACTERS, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)

    def to_internal_value(self, data: Any) -> str:
        text = tidy(super().to_internal_value(data))
        if not text and not self.allow_blank:
            self.fail("blank")
        return text


class TextsField(serializers.ListField):
    """As many lines as one request may give a model."""

    def __init__(self) -> None:
        super().__init__(child=TextField(allow_blank=True), max_length=MAX_BATCH)
        self.validators.append(lambda texts: check_batch(sum(map(len, texts))))


class PhraseListField(serializers.ListField):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=TextField(), max_length=MAX_PHRASES, **options)


class LinkField(serializers.ListField):
    """Positions count from 1 in the API, as in the bracket notation, and from 0 inside."""

    def __init__(self, **options: Any) -> None:
        position = serializers.IntegerField(min_value=1, max_value=MAX_PHRASES)
        super().__init__(child=position, min_length=2, max_length=2, **options)

    def to_internal_value(self, data: Any) -> Any:
        return tuple(position - 1 for position in super().to_internal_value(data))

    def to_representation(self, link: Link) -> list[int]:  # type: ignore[override]
        return [position + 1 for position in link]


class LinkListField(serializers.ListField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "`[source, target]` phrase positions, counted from 1.")
        super().__init__(child=LinkField(), **options)


class WorkSerializer(serializers.Serializer[Any]):
    source = PhraseListField()  # type: ignore[assignment]
    target = PhraseListField()
    links = LinkListField()


class TaggedWordSerializer(serializers.Serializer[Any]):
    start = serializers.IntegerField(
        min_value=0, help_text="In characters from 0, in the side's phrases joined by spaces."
    )
    end = serializers.IntegerField(min_value=1)
    text = serializers.CharField(read_only=True)
    tag = serializers.ChoiceField(TAGS)


class StateField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(State.values, **options)


class RoleField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__([role.name.lower() for role in Role], **options)

    def to_internal_value(self, data: Any) -> Any:
        return Role[super().to_internal_value(data).upper()]

    def to_representation(self, value: Any) -> str:
        return Role(value).name.lower()


class ReportSerializer(serializers.Serializer[Any]):
    report = serializers.CharField(help_text="What was stored, in a sentence or two.")


class LanguageField(serializers.CharField):
    """Takes one of the tags of the corpus in the context, and gives its side."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "One of the corpus's two language tags, such as `nan`.")
        super().__init__(**options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        corpus = self.context["corpus"]
        if (side := corpus.side_of(super().run_validation(data))) is not None:
            return side
        tags = {"first": corpus.source_language, "second": corpus.target_language}
        raise serializers.ValidationError(gettext("Use %(first)s or %(second)s.") % tags)
