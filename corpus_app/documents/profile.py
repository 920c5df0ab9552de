"""A document's keywords, summary and tone, from a bounded sample of it and of the rest."""

import math
from typing import NamedTuple

from django.db.models import QuerySet

from corpus_app.db.bulk import batches
from corpus_app.models import Audience, Document, SentencePair, State
from corpus_app.pairs.states import EXCLUDED
from corpus_app.polarity.lexicons import lexicons_of
from corpus_app.text.keywords import Keyword, keywords, summary
from corpus_app.text.meaning.polarity import ToneWord, tone
from corpus_app.text.phrases import Phrases
from corpus_app.words.meaning import sentences_of
from corpus_app.words.training import segmenter_for

# The most that is read of the document, and again of the rest of the corpus.
MAX_PAIRS, _MAX_CHARACTERS = 5000, 200_000
_KEYWORDS, _SUMMARY_PAIRS, _TONE_WORDS = 25, 5, 12


class Row(NamedTuple):
    id: int
    source: Phrases
    target: Phrases


class LanguageProfile(NamedTuple):
    language: str
    keywords: list[Keyword]
    tone: float | None
    positive: list[ToneWord]
    negative: list[ToneWord]


class DocumentProfile(NamedTuple):
    pairs: int
    pairs_read: int
    other_pairs_read: int
    languages: list[LanguageProfile]
    summary: list[SentencePair]


def document_profile(document: Document, audience: Audience) -> DocumentProfile:
    corpus = document.corpus
    others = corpus.documents.visible_to(audience).exclude(pk=document.pk)
    ids = _ids(SentencePair.objects.filter(document=document))
    own, rest = _sample(ids), _sample(_ids(SentencePair.objects.filter(document__in=others)))
    sides, languages = [], []
    for side, lexicon in enumerate(lexicons_of(corpus, audience)):
        texts = [(row.source, row.target)[side] for row in own + rest]
        read = sentences_of(corpus, side, texts, audience)
        here, elsewhere = read[: len(own)], read[len(own) :]
        found = keywords(here, elsewhere, segmenter_for(corpus, side, audience), _KEYWORDS)
        score, words = tone(here, elsewhere, lexicon)
        positive = [word for word in words if word.weight > 0][:_TONE_WORDS]
        negative = [word for word in words if word.weight < 0][:_TONE_WORDS]
        sides.append(here)
        languages.append(LanguageProfile(corpus.languages[side], found, score, positive, negative))
    best = summary(sides, [language.keywords for language in languages], _SUMMARY_PAIRS)
    chosen = SentencePair.objects.of(corpus).filter(pk__in=[own[number].id for number in best])
    return DocumentProfile(len(ids), len(own), len(rest), languages, list(chosen))


def _ids(pairs: QuerySet[SentencePair]) -> list[int]:
    """From an index alone, which is quick for any corpus."""
    kept = pairs.exclude(state__in=[*EXCLUDED, State.MERGED])
    return sorted(kept.values_list("pk", flat=True))


def _sample(ids: list[int]) -> list[Row]:
    """All the pairs, or every nth. The translator's drafts are not the document's own words."""
    rows: list[Row] = []
    for batch in batches(ids[:: math.ceil(len(ids) / MAX_PAIRS) or 1]):
        pairs = SentencePair.objects.filter(pk__in=batch).written_by_people().order_by("pk")
        rows += map(Row._make, pairs.values_list("pk", "source", "target"))
    size = sum(len(phrase) for row in rows for phrase in (*row.source, *row.target))
    return rows[:: math.ceil(size / _MAX_CHARACTERS) or 1]
