"""What the apps above this one offer it. Each adds itself here in its `AppConfig.ready`.

The lists keep the order of `INSTALLED_APPS`, so the aligner is trained before the translator.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from corpus_app.models import Corpus, Document, SentencePair
    from corpus_app.releases.build import Part
    from corpus_app.text.pairs import Link, Pair


class Trainer(Protocol):
    def retrain(self, corpus: Corpus) -> None:
        """Bring the app's models up to date. Does little if the corpus has not changed."""

    def forget(self, document: Document) -> None:
        """Drop whatever holds text of a hidden document, before its pairs are erased."""


class EditFollower(Protocol):
    def follow_edits(self, corpus: Corpus) -> None:
        """Take in the latest revisions, at a cost that does not grow with the corpus."""


class Proposer(Protocol):
    def proposed_links(self, corpus: Corpus, pairs: Sequence[Pair]) -> list[list[Link]]: ...


class PairPage(Protocol):
    def url_of(self, pair: SentencePair) -> str | None:
        """Where people work on the pair, or None if that is not in this app."""


class ReleaseContributor(Protocol):
    def release_part(self, corpus: Corpus, pairs: Sequence[Pair]) -> Part: ...


class WorkKeeper(Protocol):
    def work_on(self, document: Document) -> dict[str, int]:
        """People's work in the app that would go with the document: how much, by its name."""


trainers: list[Trainer] = []
edit_followers: list[EditFollower] = []
proposers: list[Proposer] = []
pair_pages: list[PairPage] = []
release_contributors: list[ReleaseContributor] = []
work_keepers: list[WorkKeeper] = []
