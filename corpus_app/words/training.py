"""A corpus's converter and segmenters: what they learn from, and who may use them."""

from functools import cache

from django.db.models import F, QuerySet, Value

from corpus_app.formats.records import Spacing
from corpus_app.glossary.terms import listed_words
from corpus_app.models import Audience, Corpus, ReferencePair, SentencePair
from corpus_app.text.languages import TAIWANESE
from corpus_app.text.phrases import Phrases, running_text
from corpus_app.text.readings.converter import Converter
from corpus_app.text.readings.segmenter import Segmenter
from corpus_app.text.readings.writing import has_syllables, usual_writing
from corpus_app.text.words import has_han
from corpus_app.training.store import ModelStore

# Fewer sentences teach a segmenter nothing. The upper limit bounds its time and memory.
_FEWEST_SENTENCES, _MOST_SENTENCES = 500, 30_000
_FEWEST_TREES = 200
_SENTENCES_THAT_TELL_THE_SCRIPT = 2000

converters = ModelStore("converter-1", Converter.from_arrays)
segmenters = [ModelStore(f"segmenter-2-{side}", Segmenter.from_arrays) for side in (0, 1)]

starter_converter = cache(Converter.train)
_starter_segmenter = cache(Segmenter.train)


def converter_for(corpus: Corpus, audience: Audience) -> Converter:
    """The starter one, until one is trained that the audience may use."""
    return converters.visible_to(corpus, audience) or starter_converter()


def segmenter_for(corpus: Corpus, side: int, audience: Audience) -> Segmenter:
    return segmenters[side].visible_to(corpus, audience) or _starter_segmenter()


def converter_input(phrases: Phrases, spacing: str) -> str:
    """A sentence as the converter takes it: with people's spaces, but not the spacer's guesses."""
    return running_text(phrases) if spacing == Spacing.AUTOMATIC else " ".join(phrases)


def retrain(corpus: Corpus) -> None:
    """Does little when the corpus has not changed since the last time."""
    retrain_converter(corpus)
    for side in 0, 1:
        retrain_segmenter(corpus, side)


def retrain_converter(corpus: Corpus) -> None:
    if corpus.profiles[0] is not TAIWANESE:
        converters.clear(corpus)
        return
    columns = "document", "source", "source_spacing", "reading"
    reference = ReferencePair.objects.of(corpus).exclude(reading="")
    # Reference pairs go without their ids, which could be taken for those of corrected pairs.
    rows = list(reference.values_list(Value(0), *columns))
    terms = listed_words(corpus, Audience.MEMBERS).exclude(reading="")
    listed = list(terms.values_list("glossary", "source", "reading"))
    if _is_in_han(corpus):
        # Outside text in Han-lô would teach it to leave syllables in letters.
        rows = [row for row in rows if not has_syllables(" ".join(row[2]))]
        listed = [row for row in listed if not has_syllables(row[1])]
    rows += _pairs(corpus).exclude(reading="").values_list("pk", *columns)
    given = [row for row in rows if has_han("".join(row[2]))]
    if not given and not listed:
        converters.clear(corpus)
        return
    # Corrections go last, where the converter is sure to use them.
    as_imported = corpus.revisions.filter(version=0)
    corrected = set(as_imported.exclude(reading=F("pair__reading")).values_list("pair", flat=True))
    given.sort(key=lambda row: row[0] in corrected)
    converters.update(
        corpus,
        # Without the spacing, so that confirming a pair does not count as new data.
        (((row[1], running_text(row[2]), row[4]) for row in given), listed),
        lambda: Converter.train(
            [
                (converter_input(source, spacing), reading)
                for _, _, source, spacing, reading in given
            ],
            [(word, reading) for _, word, reading in listed],
        ),
        _sources([row[1] for row in given], [row[0] for row in listed]),
    )


def _is_in_han(corpus: Corpus) -> bool:
    first = _pairs(corpus).values_list("source", flat=True)[:_SENTENCES_THAT_TELL_THE_SCRIPT]
    return bool(first) and usual_writing([*map(" ".join, first)]).script == "han"


def retrain_segmenter(corpus: Corpus, side: int) -> None:
    """From the side's text, listed words and trees. In Taiwanese, the converter finds words."""
    store, column = segmenters[side], ("source", "target")[side]
    if corpus.profiles[side] is TAIWANESE:
        store.clear(corpus)
        return
    rows = list(_pairs(corpus).values_list("document", column)[:_MOST_SENTENCES])
    reference = ReferencePair.objects.of(corpus).values_list("document", column)
    rows += reference[: _MOST_SENTENCES - len(rows)]
    texts = [(document, text) for document, own in rows if has_han(text := running_text(own))]
    terms = listed_words(corpus, Audience.MEMBERS).values_list("glossary", column)
    listed = [(glossary, word) for glossary, word in terms if has_han(word)]
    treebanks = corpus.treebanks.filter(side=side, tree_count__gte=_FEWEST_TREES)
    cut = list(treebanks.values_list("content_hash", flat=True))
    if len(texts) < _FEWEST_SENTENCES and not listed and not cut:
        store.clear(corpus)
        return
    store.update(
        corpus,
        (texts, listed, cut),
        lambda: Segmenter.train(
            [text for _, text in texts],
            [word for _, word in listed],
            [words for own in treebanks for words, *_ in own.trees][-_MOST_SENTENCES:],
        ),
        _sources([document for document, _ in texts], [glossary for glossary, _ in listed]),
    )


def _pairs(corpus: Corpus) -> QuerySet[SentencePair]:
    return SentencePair.objects.of(corpus).usable().written_by_people()


def _sources(documents: list[int], glossaries: list[int]) -> dict[str, list[int]]:
    return {"documents": sorted(set(documents)), "glossaries": sorted(set(glossaries))}
