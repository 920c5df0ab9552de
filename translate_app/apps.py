"""What this app offers `corpus_app`. Methods import late, so that commands start quickly."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.apps import AppConfig
from django.urls import reverse
from django.utils.translation import gettext

from corpus_app import registry

if TYPE_CHECKING:
    from corpus_app.models import Corpus, Document, SentencePair
    from corpus_app.releases.build import Part
    from corpus_app.text.pairs import Pair


class TranslateConfig(AppConfig):
    name = "translate_app"

    def ready(self) -> None:
        registry.trainers.append(self)
        registry.edit_followers.append(self)
        registry.work_keepers.append(self)
        registry.pair_pages.append(self)
        registry.release_contributors.append(self)

    def retrain(self, corpus: Corpus) -> None:
        from translate_app.dictionary.words.linking import link_words
        from translate_app.translator.training import retrain

        retrain(corpus)
        link_words(corpus)

    def follow_edits(self, corpus: Corpus) -> None:
        from translate_app.dictionary.counting import catch_up
        from translate_app.dictionary.words.linking import link_words

        catch_up(corpus)
        link_words(corpus)

    def forget(self, document: Document) -> None:
        from translate_app.deletion import forget

        forget(document)

    def work_on(self, document: Document) -> dict[str, int]:
        from translate_app.deletion import verdicts_on
        from translate_app.dictionary.notes import notes_only_on

        return {
            gettext("Verdicts on translations of its sentences"): len(verdicts_on(document)),
            gettext("Notes on dictionary entries that only it has"): len(notes_only_on(document)),
        }

    def url_of(self, pair: SentencePair) -> str | None:
        if pair.state != "untranslated":
            return None
        return reverse("draft_pair", args=[pair.corpus.slug, pair.pk])

    def release_part(self, corpus: Corpus, pairs: Sequence[Pair]) -> Part:
        from translate_app.dictionary.releases import dictionaries

        return dictionaries(corpus, pairs)
