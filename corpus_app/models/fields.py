"""Columns that hold phrases and links as short text, which stays readable in the database."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import models

from corpus_app.text.pairs import Link
from corpus_app.text.phrases import Phrases


def phrases_text(phrases: Phrases) -> str:
    """Joined by tabs, which tidy text never holds."""
    return "\t".join(phrases)


def parse_phrases(text: str) -> Phrases:
    return text.split("\t") if text else []


def links_text(links: Sequence[Link] | None) -> str | None:
    """In Pharaoh form, `0-0 1-2`. None means that no links were given."""
    return None if links is None else " ".join(f"{s}-{t}" for s, t in sorted(links))


class PhrasesField(models.Field[Phrases, Phrases]):
    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *context: Any) -> Phrases:
        return self.to_python(value)

    def to_python(self, value: Any) -> Phrases:
        return parse_phrases(value) if isinstance(value, str) else list(value or ())

    def get_prep_value(self, value: Any) -> str:
        return value if isinstance(value, str) else phrases_text(value)

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))


class LinksField(models.Field[Sequence[Link] | None, Sequence[Link] | None]):
    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *context: Any) -> Sequence[Link] | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Sequence[Link] | None:
        return parse_links(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return links_text(value)

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj)) or ""


# Most pairs share a few patterns of links, so this saves both time and memory.
@lru_cache(maxsize=4096)
def parse_links(text: str) -> tuple[Link, ...]:
    halves = (link.split("-") for link in text.split())
    return tuple((int(source), int(target)) for source, target in halves)
