from typing import NamedTuple

from corpus_app.corpora.languages import language_name
from corpus_app.models import Corpus


class Direction(NamedTuple):
    """One of a corpus's two ways to translate, with its language tags."""

    side: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source_name} → {self.target_name}"

    @property
    def source_name(self) -> str:
        return language_name(self.source)

    @property
    def target_name(self) -> str:
        return language_name(self.target)

    def turned(self) -> "Direction":
        return Direction(1 - self.side, self.target, self.source)


def directions(corpus: Corpus) -> tuple[Direction, Direction]:
    """By the side that is translated from."""
    forward = Direction(0, *corpus.languages)
    return forward, forward.turned()


def direction_from(corpus: Corpus, language: str | None) -> Direction:
    """The corpus's first direction, unless `language` is its second language."""
    return directions(corpus)[corpus.side_of(language or "") or 0]
